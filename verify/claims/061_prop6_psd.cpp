// Proposition 6: M stays positive semidefinite.
#include <fmt/format.h>

#include "verify/support/instances.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::prop6_psd {
namespace {

/// (B.5) as a recursion for M alone: M' = M + ηρ(ΣχM + MχΣ)/2 + share · η²Q. It never sees W, so
/// nothing makes its result a Gram matrix.
struct Recursion {
  Rational share = 1;

  RationalMatrix next(const RationalMatrix& m, const OneStep<RationalMatrix>& step) const {
    const RationalMatrix side = step.rates.eta * step.rho() / 2 * step.sigma() * step.chi();
    return m + side * m + m * side.transpose() + share * side * m * side.transpose();
  }
};

struct Run {
  Index d;
  Index width;  ///< M is singular when this is below d
  Rational eta;
};

Outcome stays_psd(const Recursion& recursion, const Run& run, Instances& draw, int steps) {
  OneStep<RationalMatrix> step{
      draw.teacher(run.d, run.d), draw.student(run.d, run.width), {run.eta, draw.fraction()}};
  RationalMatrix m = step.m();
  for (int n = 1; n <= steps; ++n) {
    step.g = draw.matrix(run.d, 1);
    step.noise = draw.number();
    m = recursion.next(m, step);
    step.student = step.next();
    const std::string where =
        fmt::format("step {} at d = {}, r_s = {}, η = {}", n, run.d, run.width, run.eta.str());
    if (!is_psd(m)) return exactly(false, "M has a negative eigenvalue after " + where);
    if (m != step.m()) return exactly(false, "M is not the library's after " + where);
  }
  return exactly(true, "M is positive semidefinite, and is the library's, after every step");
}

Findings along_rational_steps(const Context& context) {
  const auto check = [&](const Recursion& recursion) {
    Instances fixed(0);
    Instances draw(context.seed);
    std::vector parts{stays_psd(recursion, {3, 2, Rational(1) / 1000}, fixed, 2)};
    for (const Rational& eta : {Rational(1) / 1000, Rational(1), Rational(1'000'000'000)}) {
      for (const Run& run : {Run{1, 1, eta}, {2, 3, eta}, {3, 1, eta}, {4, 2, eta}}) {
        parts.push_back(stays_psd(recursion, run, draw, context.by_tier(3, 4)));
      }
    }
    return all_of(parts);
  };
  return examine(check, Recursion{},
                 {{"the first-order expansion", {0}}, {"99% of Q", {Rational(99) / 100}}});
}

/// vᵀM'v = ‖W'ᵀΣ^½v‖²/r_s for every v, where M' is the right side of (B.5).
struct Square {
  int q_share = 1;

  Outcome check(const OneStep<FreeMatrix>& step) const {
    const FreeMatrix v = FreeMatrix::symbol("v", "d", kOne);
    const FreeScalar& eta = step.rates.eta;
    const FreeMatrix next = step.m() + eta * step.linear() + q_share * square(eta) * step.q();
    return same(
        inner(v, next * v),
        squared_norm(step.next().weights.transpose() * step.teacher.root * v) / step.student.width);
  }

  static std::vector<Wrong<Square>> wrong() { return {{"the first-order expansion", {0}}}; }
};

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "prop6.psd",
           .ref = "Proposition 6",
           .title = "M stays positive semidefinite",
           .statement = "The right side of (B.5) is positive semidefinite, whatever η is.",
           .hypotheses = "Any symmetric Σ^½ and S*, any W, b, η and sample.",
           .method = "In the free algebra, its quadratic form at any v is ‖W′ᵀΣ^½v‖²/r_s, where W′ "
                     "comes from the library's step.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .run = along<Square, route::free_algebra>},
          {.id = "prop6.psd_rational",
           .ref = "Proposition 6",
           .title = "M stays positive semidefinite, on rational steps",
           .statement = "The recursion (B.5) keeps M positive semidefinite.",
           .hypotheses = "η = 1/1000, 1 and 10⁹; M singular or not.",
           .method = "Iterate the recursion for M itself on rationals. After each step, decide "
                     "semidefiniteness by exact elimination, and compare with the library's M.",
           .sizes = "(d, r_s) = (1, 1), (2, 3), (3, 1), (4, 2); 3 steps (paper tier: 4)",
           .evidence = Evidence::exact,
           .verdict = Verdict::holds,
           .note = "The digits of M about triple with each step, which keeps the runs short.",
           .run = along_rational_steps}};
}

}  // namespace quadlaw::verify::prop6_psd
