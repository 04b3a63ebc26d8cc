#include "verify/support/localised_state.hpp"

#include <map>

#include "verify/prover/evaluate.hpp"
#include "verify/scalars/polynomial.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"

namespace quadlaw::verify {
namespace {

using stiefel::diagonal_of;

/// The mean over `length`, the length of a standard normal vector of n entries, with a random sign.
Polynomial radial_mean(const Polynomial& a, const Polynomial& length, const Rational& n) {
  Polynomial mean;
  Rational even_moment = 1;  // n (n + 2) ⋯ (n + k − 2)
  const int degree = a.degree(length);
  for (int k = 0; k <= degree; k += 2) {
    mean += even_moment * a.coefficient(length, static_cast<unsigned>(k));
    even_moment *= n + k;
  }
  return mean;
}

/// The quantity as a polynomial in `normals`, which holds g and then the standardised noise.
Polynomial at_state(const LocalisedState& state, const FreeScalar& quantity,
                    const PolynomialMatrix& normals) {
  const Index d = state.root.rows();
  const PolynomialMatrix identity = PolynomialMatrix::Identity(d, d);
  const std::map<std::string, PolynomialMatrix> matrices{{"Σ^½", as_polynomials(state.root)},
                                                         {"S*", as_polynomials(state.signal)},
                                                         {"W", as_polynomials(state.weights)},
                                                         {"P", as_polynomials(state.projector)},
                                                         {"e_i", identity.col(0)},
                                                         {"e_j", identity.col(1)},
                                                         {"g", normals.topRows(d)}};
  const auto weighted_trace = [&](const PolynomialMatrix& a) {
    return a.trace() + (state.copies - 1) * a(a.rows() - 1, a.rows() - 1);
  };
  const PolynomialMatrix v = matrices.at("Σ^½") * matrices.at("W");
  const std::map<std::string, Polynomial> scalars{
      {"b", state.e + weighted_trace(v * v.transpose()) / state.width},
      {"r_s", state.width},
      {"δ", state.delta},
      {"ε", state.deviation * normals(d, 0)},
      {"Eε²", square(state.deviation)}};
  const auto matrix_of = [&](const prover::Letter& letter) {
    const PolynomialMatrix& a = matrices.at(letter.name);
    return letter.transposed ? PolynomialMatrix(a.transpose()) : a;
  };
  return evaluate<Polynomial>(quantity, [&](const prover::Factor& factor) {
    if (factor.cycle.empty()) return scalars.at(factor.name);
    PolynomialMatrix product = matrix_of(factor.cycle.front());
    for (std::size_t k = 1; k < factor.cycle.size(); ++k) product *= matrix_of(factor.cycle[k]);
    return factor.cycle.front().rows == kOne ? product(0, 0) : weighted_trace(product);
  });
}

/// tr M < 4d/9 ≤ 2, so the state is localised.
LocalisedState dense_state(Instances& draw, Index d) {
  const Index width = draw.integer(1, 3);
  RationalMatrix projector = RationalMatrix::Identity(d, d);
  projector(d - 1, d - 1) = 0;
  return {.name = "a random state with d = " + std::to_string(d),
          .root = draw.falling_diagonal(d),
          .signal = draw.orthonormal(d, 1).col(0).cwiseAbs().asDiagonal(),
          .weights = draw.matrix(d, width) / 3,
          .projector = projector,
          .width = width,
          .e = 2 * draw.number(),
          .deviation = draw.fraction(),
          .delta = draw.fraction()};
}

}  // namespace

Rational moment(const LocalisedState& state, const FreeScalar& quantity, unsigned p,
                const Rational& centre) {
  const Index d = state.root.rows();
  const PolynomialMatrix normals = Symbols().matrix(d + 1, 1);
  const Polynomial power = (at_state(state, quantity, normals) - centre).power(p);
  return gaussian_mean(radial_mean(power, normals(d - 1, 0), state.copies), normals).constant();
}

LocalisedState flat_state(unsigned level) {
  const Rational root = 1 / Rational(boost::multiprecision::mpz_int(1) << level);
  const Rational n = 1 / square(square(square(root)));
  return {.name = "the flat state with r_s = 256^" + std::to_string(level),
          .root = diagonal_of({1, 1, root}),
          .signal = diagonal_of({1, 0, 0}),
          .weights = diagonal_of({0, 0, 1 / (root * square(root))}),
          .projector = diagonal_of({0, 0, 1}),
          .width = n,
          .delta = Rational(1) / (31 * level * level),
          .copies = n};
}

LocalisedState spiked_state() {
  return {.name = "the spiked state",
          .root = diagonal_of({1, Rational(1) / 2}),
          .signal = diagonal_of({1, 0}),
          .weights = 2 * RationalMatrix::Identity(2, 1),
          .projector = diagonal_of({1, 0})};
}

std::vector<LocalisedState> localised_states(const Context& context) {
  LocalisedState faint = spiked_state();
  faint.name = "the faint state";
  faint.delta = Rational(1) / 1'000'000;
  faint.weights << faint.delta, 2;

  LocalisedState narrow = flat_state(16);
  narrow.name += " and P of rank 1";
  narrow.projector = diagonal_of({1, 0, 0});

  std::vector states{spiked_state(), faint, flat_state(1), flat_state(4), flat_state(16), narrow};
  Instances draw(context.seed);
  for (int k = 0; k < context.by_tier(1, 4); ++k) states.push_back(dense_state(draw, 2));
  if (context.tier == Tier::paper) states.push_back(dense_state(draw, 3));
  return states;
}

}  // namespace quadlaw::verify
