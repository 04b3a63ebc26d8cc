// The value of a normal form at given matrices and numbers.
#pragma once

#include <cstdlib>

#include "verify/prover/free_algebra.hpp"
#include "verify/prover/terms.hpp"

namespace quadlaw::verify {

/// `value_of` gives the value of a prover::Factor: a named scalar, or the trace of a word.
template <class T, class Valuation>
T evaluate(const FreeScalar& a, const Valuation& value_of) {
  T sum(0);
  for (const auto& [term, coefficient] : a.terms().sum) {
    T product(coefficient);
    for (const auto& [factor, exponent] : term.factors) {
      const T base = exponent > 0 ? value_of(factor) : T(1) / value_of(factor);
      for (int k = 0; k < std::abs(exponent); ++k) product *= base;
    }
    sum += product;
  }
  return sum;
}

}  // namespace quadlaw::verify
