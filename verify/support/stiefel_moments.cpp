#include "verify/support/stiefel_moments.hpp"

#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::stiefel {
namespace {

constexpr int kBulkPrecision = 16;

/// The mean of (head + X/16)^power over X ~ χ²(count), whose moments are count (count + 2) ⋯.
Polynomial with_bulk(const Polynomial& head, unsigned power, const Rational& count) {
  Polynomial sum;
  Rational factor = 1;
  for (unsigned k = 0; k <= power; ++k) {
    sum += factor * head.power(power - k);
    factor *= (count + 2 * k) / kBulkPrecision * (power - k) / (k + 1);
  }
  return sum;
}

}  // namespace

std::vector<State> states(const Context& context) {
  const Rational huge("1000000000000000000000000000000");
  const Teacher<RationalMatrix> spiked{diagonal_of({1, Rational(1) / 100, Rational(1) / 1000}),
                                       diagonal_of({1, 0, 0})};
  std::vector<State> all{{"d = 3", small_teacher(), small_weights()},
                         {"d = 3, Σ nearly of rank one", spiked, small_weights()},
                         {"d = 1003, r_s = 101", small_teacher(), small_weights(), 100, 900},
                         {"d ≈ 10³⁰, r_s = 1", small_teacher(), small_weights(), 0, huge},
                         {"d ≈ 2·10³⁰, r_s ≈ d/2", small_teacher(), small_weights(), huge, huge}};
  Instances draw(context.seed);
  for (int k = 0; k < context.by_tier(1, 6); ++k) {
    const Index d = k == 5 ? 4 : 3;
    Teacher<RationalMatrix> teacher = draw.teacher(d, d);
    teacher.signal.diagonal() = draw.orthonormal(d, 1).cwiseAbs();
    all.push_back({"a random state", teacher, draw.orthonormal(d, 2 - k % 2)});
  }
  return all;
}

Moments::Moments(const State& state)
    : bulk_inside_(state.bulk_inside), bulk_outside_(state.bulk_outside) {
  const Index d = state.weights.rows();
  normals_ = Symbols().matrix(d + 1, 1);
  sample = symbolic_sample(state.teacher, normals_.topRows(d), state.noise * normals_(d));
  const Step<PolynomialMatrix> step{as_polynomials(state.weights), sample, 0};
  u = step.outside();
  v = step.inside();

  const RationalMatrix inside_root = outer(state.weights) * state.teacher.root;
  inside_covariance = outer(inside_root);
  outside_covariance = outer(RationalMatrix(state.teacher.root - inside_root));
  inside_trace = inside_covariance.trace() + bulk_inside_ / kBulkPrecision;
  trace = inside_trace + outside_covariance.trace() + bulk_outside_ / kBulkPrecision;
}

RationalMatrix Moments::mean(const Powers& weight, const PolynomialMatrix& a) const {
  const Polynomial label = gaussian_mean(sample.y.power(weight.label), normals_.bottomRows(1));
  const Polynomial factor = label * (with_bulk(squared_norm(u), weight.outside, bulk_outside_) *
                                     with_bulk(squared_norm(v), weight.inside, bulk_inside_));
  return as_rationals(gaussian_mean(factor * a, normals_));
}

Rational pairing_bound(unsigned label, unsigned squares, const Rational& noise) {
  const PolynomialMatrix g = Symbols().matrix(2, 1);
  const Polynomial y = g(0) * g(0) - 1 + noise * g(1);
  return gaussian_mean(y.power(label) * g(0).power(2 * squares), g).constant();
}

const std::vector<NoiseTerm>& noise_terms() {
  static const std::vector<NoiseTerm> terms{{"A", {1, 0, 0}, true, false},
                                            {"B", {2, 1, 0}, false, false},
                                            {"C", {2, 0, 1}, true, true},
                                            {"D", {3, 1, 1}, true, false},
                                            {"F", {4, 1, 2}, true, true}};
  return terms;
}

RationalMatrix second_moment(const Moments& moments, const NoiseTerm& term,
                             const RationalMatrix& left, const RationalMatrix& right) {
  const auto side = [&](const RationalMatrix& k, bool outside) -> PolynomialMatrix {
    return as_polynomials(k).transpose() * (outside ? moments.u : moments.v);
  };
  const PolynomialMatrix x =
      side(left, term.left_outside) * side(right, term.right_outside).transpose();
  return moments.mean({2 * term.weight.label, 2 * term.weight.outside, 2 * term.weight.inside},
                      outer(sym(x)));
}

// sym(abᵀ)² ⪯ (‖b‖² aaᵀ + ‖a‖² bbᵀ)/2, and each part has two squares besides the weight's.
Rational variance_constant(const NoiseTerm& term, const Rational& noise) {
  return pairing_bound(2 * term.weight.label, 2 * term.norms() + 2, noise) / 2;
}

}  // namespace quadlaw::verify::stiefel
