// Exact Gaussian moments of a step of Stiefel SGD, in dimensions of any size.
//
// A state has a head of a few coordinates, which carries the teacher and is integrated term by
// term, and a bulk of further coordinates of variance 1/16. Some of these lie in the span of W and
// the rest are orthogonal to it, so they enter only through two χ² variables.
#pragma once

#include <string>
#include <vector>

#include "quadlaw/model.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/polynomial.hpp"

namespace quadlaw::verify::stiefel {

struct State {
  std::string name;
  Teacher<RationalMatrix> teacher;  ///< on the head, with ‖S*‖ = 1
  RationalMatrix weights;           ///< on the head
  Rational bulk_inside = 0;         ///< how many coordinates
  Rational bulk_outside = 0;
  Rational noise = 0;  ///< the standard deviation of Gaussian label noise
};

/// Noise-free states: a small one, one where Σ nearly has rank one, three with a bulk, and some
/// random ones.
std::vector<State> states(const Context& context);

inline constexpr const char* kStateSizes =
    "exact moments on 3 coordinates (also 4 in the paper tier), with up to 2·10³⁰ more in χ² form";

/// The weight y^label · (‖u‖²)^outside · (‖v‖²)^inside, where v = Gx and u = x − v.
struct Powers {
  unsigned label;
  unsigned outside;
  unsigned inside;
};

class Moments {
 public:
  explicit Moments(const State& state);

  /// E[weight · a], for a matrix of polynomials in u and v.
  RationalMatrix mean(const Powers& weight, const PolynomialMatrix& a) const;

  Sample<PolynomialMatrix> sample;  ///< like the four below, on the head alone
  PolynomialMatrix u;
  PolynomialMatrix v;
  RationalMatrix outside_covariance;  ///< (I − G)Σ(I − G)
  RationalMatrix inside_covariance;   ///< GΣG
  Rational trace;                     ///< tr Σ
  Rational inside_trace;              ///< tr GΣ

 private:
  PolynomialMatrix normals_;
  Rational bulk_inside_;
  Rational bulk_outside_;
};

/// E[y^label g^(2 squares)] for y = g² − 1 + noise · ε, with g and ε standard normal.
///
/// For an even `label` it bounds E[y^label ℓ₁² ⋯ ℓ_squares²] in every dimension, for ‖S*‖ = 1 and
/// linear forms of variance 1: each Wick pairing is a product of traces and chains of size at most
/// 1, and in one dimension every pairing equals 1.
Rational pairing_bound(unsigned label, unsigned squares, const Rational& noise = 0);

/// One of the five matrices of Proposition 35: weight · a bᵀ, where a and b are u or v.
struct NoiseTerm {
  std::string name;
  Powers weight;
  bool left_outside;
  bool right_outside;

  unsigned norms() const { return weight.outside + weight.inside; }
};

/// A, B, C, D and F, in the order of the items.
const std::vector<NoiseTerm>& noise_terms();

/// E[sym(K₁ᵀ X K₂)²] for that term X.
RationalMatrix second_moment(const Moments& moments, const NoiseTerm& term,
                             const RationalMatrix& left, const RationalMatrix& right);

/// The constant of the term's variance bound in Proposition 35.
Rational variance_constant(const NoiseTerm& term, const Rational& noise = 0);

}  // namespace quadlaw::verify::stiefel
