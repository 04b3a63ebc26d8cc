// The routes by which an identity about one SGD step is checked. A form of the identity is written
// once, with a member template `check(const OneStep<Mat>&)`, and serves every route.
#pragma once

#include <vector>

#include "verify/core/claim.hpp"
#include "verify/prover/wick.hpp"
#include "verify/scalars/polynomial.hpp"
#include "verify/support/one_step.hpp"

namespace quadlaw::verify {

/// Every size at once. Σ^½ and S* are any symmetric matrices, and need not commute.
OneStep<FreeMatrix> free_step();

namespace route {
std::vector<OneStep<FreeMatrix>> free_algebra(const Context& context);
/// Every entry a symbol, at small sizes.
std::vector<OneStep<PolynomialMatrix>> symbols(const Context& context);
/// Random rationals. The first instance is the same for every seed.
std::vector<OneStep<RationalMatrix>> rationals(const Context& context);
/// The same instances with g and the noise as symbols, so that means can be taken.
std::vector<OneStep<PolynomialMatrix>> moments(const Context& context);

/// The `sizes` of a claim that takes each route.
inline constexpr const char* kEverySize = "every d and r_s";
inline constexpr const char* kSymbolSizes =
    "(d, r_s) = (1, 2), (2, 1), (3, 1); paper tier also (2, 2), (3, 2). Σ and S* are diagonal at d "
    "= 3";
inline constexpr const char* kRationalSizes = "d = 1 to 5 (paper tier: 8), r_s = 1 to 4";
}  // namespace route

/// The mean over the next sample: over g, and over a centred noise of the step's variance.
FreeScalar mean_over(const OneStep<FreeMatrix>& step, const FreeScalar& a);
FreeMatrix mean_over(const OneStep<FreeMatrix>& step, const FreeMatrix& a);
Polynomial mean_over(const OneStep<PolynomialMatrix>& step, const Polynomial& a);
PolynomialMatrix mean_over(const OneStep<PolynomialMatrix>& step, const PolynomialMatrix& a);

inline Outcome same(const FreeScalar& a, const FreeScalar& b) { return prove_equal(a, b); }
inline Outcome same(const FreeMatrix& a, const FreeMatrix& b) { return prove_equal(a, b); }

template <class T>
Outcome same(const T& a, const T& b) {
  return a == b ? exactly(true, "the sides are exactly equal on every instance")
                : exactly(false, "the sides differ on an instance");
}

/// Sends Form{} and each of Form::wrong() along one route.
template <class Form, auto Route>
Findings along(const Context& context) {
  const auto steps = Route(context);
  const auto check = [&](const Form& form) {
    std::vector<Outcome> parts;
    for (const auto& step : steps) {
      parts.push_back(form.check(step));
      if (parts.back().truth == Truth::no) break;
    }
    return all_of(parts);
  };
  return examine(check, Form{}, Form::wrong());
}

}  // namespace quadlaw::verify
