// The normal form itself: a sum of distinct terms with rational coefficients. Internal.
#pragma once

#include <map>
#include <string>

#include "verify/prover/word.hpp"
#include "verify/scalars/rational.hpp"

namespace quadlaw::verify::prover {

/// A commuting factor: a named scalar, or else the trace of `cycle`. A cycle passes through size 1
/// at most once, and then it begins there, so that it reads uᵀ A v.
struct Factor {
  std::string name;
  Word cycle;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>
  std::strong_ordering operator<=>(const Factor&) const = default;
};

/// Factors with non-zero exponents, times a reduced word that has no 1 × 1 part.
struct Term {
  std::map<Factor, int> factors;
  Word word;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>
  std::strong_ordering operator<=>(const Term&) const = default;
  void multiply(const Factor& factor, int exponent);
};

/// No coefficient is zero.
struct Terms {
  std::map<Term, Rational> sum;

  void add(const Term& term, const Rational& coefficient);
  /// Adds coefficient · term after putting its word, which may be any, in normal form.
  void add_product(Term term, const Rational& coefficient);
};

/// Multiplies a term by the trace of a word of this size. False if that trace is zero.
[[nodiscard]] bool multiply_by_trace(Term& term, const Word& word, const Size& size);

std::string to_string(const Term& term);

}  // namespace quadlaw::verify::prover
