#include "verify/support/step_routes.hpp"

#include <stdexcept>

#include "verify/support/instances.hpp"

namespace quadlaw::verify {

OneStep<FreeMatrix> free_step() {
  const auto number = FreeScalar::symbol;
  return {{FreeMatrix::symbol("Σ^½", "d", "d", Kind::symmetric),
           FreeMatrix::symbol("S*", "d", "d", Kind::symmetric)},
          {FreeMatrix::symbol("W", "d", "r_s"), number("b"), number("r_s")},
          {number("η"), number("δ")},
          FreeMatrix::symbol("g", "d", kOne),
          number("ε"),
          number("Eε²"),
          FreeMatrix::identity("d")};
}

namespace route {
namespace {

OneStep<PolynomialMatrix> symbolic_step(Index d, Index width) {
  Symbols fresh;
  const auto square_matrix = [&] { return d < 3 ? fresh.symmetric(d) : fresh.diagonal(d); };
  return {{square_matrix(), square_matrix()},
          {fresh.matrix(d, width), fresh.scalar(), width},
          {fresh.scalar(), Rational(1) / 7},  // a polynomial cannot be divided by a symbol
          fresh.matrix(d, 1),
          fresh.scalar(),
          fresh.scalar(),
          PolynomialMatrix::Identity(d, d)};
}

OneStep<RationalMatrix> rational_step(Instances& draw, Index d) {
  return {{draw.symmetric(d), draw.symmetric(d)},
          draw.student(d, draw.integer(1, 4)),
          {draw.fraction(), draw.fraction()},
          draw.matrix(d, 1),
          draw.number(),
          draw.fraction(),
          RationalMatrix::Identity(d, d)};
}

}  // namespace

std::vector<OneStep<FreeMatrix>> free_algebra(const Context&) { return {free_step()}; }

std::vector<OneStep<PolynomialMatrix>> symbols(const Context& context) {
  std::vector steps{symbolic_step(1, 2), symbolic_step(2, 1), symbolic_step(3, 1)};
  if (context.tier == Tier::paper)
    steps.insert(steps.end(), {symbolic_step(2, 2), symbolic_step(3, 2)});
  return steps;
}

std::vector<OneStep<RationalMatrix>> rationals(const Context& context) {
  Instances fixed(0);
  Instances draw(context.seed);
  std::vector steps{rational_step(fixed, 3)};
  for (Index d = 1; d <= context.by_tier(5, 8); ++d) steps.push_back(rational_step(draw, d));
  return steps;
}

std::vector<OneStep<PolynomialMatrix>> moments(const Context& context) {
  std::vector<OneStep<PolynomialMatrix>> steps;
  for (const auto& step : rationals(context)) {
    Symbols fresh;
    steps.push_back({{as_polynomials(step.teacher.root), as_polynomials(step.teacher.signal)},
                     {as_polynomials(step.student.weights), step.student.bias, step.student.width},
                     {step.rates.eta, step.rates.delta},
                     fresh.matrix(step.g.rows(), 1),
                     fresh.scalar(),
                     step.variance,
                     as_polynomials(step.identity)});
  }
  return steps;
}

}  // namespace route

FreeScalar mean_over(const OneStep<FreeMatrix>& step, const FreeScalar& a) {
  return gaussian_mean(noise_mean(a, {step.noise, step.variance}), step.g);
}

FreeMatrix mean_over(const OneStep<FreeMatrix>& step, const FreeMatrix& a) {
  return gaussian_mean(noise_mean(a, {step.noise, step.variance}), step.g);
}

Polynomial mean_over(const OneStep<PolynomialMatrix>& step, const Polynomial& a) {
  if (a.degree(step.noise) > 2) throw std::invalid_argument("noise has two known moments");
  return gaussian_mean(a.coefficient(step.noise, 0) + step.variance * a.coefficient(step.noise, 2),
                       step.g);
}

PolynomialMatrix mean_over(const OneStep<PolynomialMatrix>& step, const PolynomialMatrix& a) {
  return a.unaryExpr([&](const Polynomial& entry) { return mean_over(step, entry); });
}

}  // namespace quadlaw::verify
