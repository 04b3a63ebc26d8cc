// Expectations in the free algebra. Every other symbol is held fixed.
#pragma once

#include "verify/prover/free_algebra.hpp"

namespace quadlaw::verify {

/// The mean over a standard normal vector, by Wick's rule. `g` is a general one-column symbol.
FreeScalar gaussian_mean(const FreeScalar& a, const FreeMatrix& g);
FreeMatrix gaussian_mean(const FreeMatrix& a, const FreeMatrix& g);

/// A named scalar of mean zero. Its law is otherwise unknown, so its cube has no mean here.
struct FreeNoise {
  FreeScalar symbol;
  FreeScalar variance;
};

FreeScalar noise_mean(const FreeScalar& a, const FreeNoise& noise);
FreeMatrix noise_mean(const FreeMatrix& a, const FreeNoise& noise);

}  // namespace quadlaw::verify
