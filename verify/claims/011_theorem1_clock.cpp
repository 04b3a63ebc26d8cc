// Theorem 1 is stated for (SGD) and proved for (B.2)-(B.3). Their η and δ are not the same.
#include <fmt/format.h>

#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::theorem1_clock {
namespace {

/// (SGD) at (η, δ) is (B.2)-(B.3) at (4η/r_s, δ/r_s).
struct Conversion {
  int factor = 4;
  bool eta_over_width = true;
  bool delta_over_width = true;

  template <class T>
  Rates<T> operator()(const Rates<T>& main, const T& width) const {
    return {T(factor) * main.eta / (eta_over_width ? width : T(1)),
            main.delta / (delta_over_width ? width : T(1))};
  }
};

/// The derivative of the loss ½(y − ŷ)² along (V, c). The loss is a quartic on that line, so the
/// five-point difference is exact.
template <class Mat>
ScalarOf<Mat> slope(const OneStep<Mat>& step, const Mat& v, const ScalarOf<Mat>& c) {
  using T = ScalarOf<Mat>;
  const auto loss = [&](int t) {
    OneStep<Mat> moved = step;
    moved.student.weights = step.student.weights + T(t) * v;
    moved.student.bias = step.student.bias + T(t) * c;
    return square(moved.rho()) / T(2);
  };
  return (T(8) * (loss(1) - loss(-1)) - loss(2) + loss(-2)) / T(12);
}

/// How far one step moves ⟨W, V⟩ + cb under each rule.
template <class T>
struct Moves {
  T main_text;
  T appendix;
};

template <class Mat>
Moves<ScalarOf<Mat>> moves(const Conversion& convert, const OneStep<Mat>& step, const Mat& v,
                           const ScalarOf<Mat>& c) {
  const Student<Mat> next =
      sgd_step(step.student, step.sample(), convert(step.rates, step.student.width));
  return {-step.rates.eta * slope(step, v, c / step.rates.delta),
          inner(v, next.weights - step.student.weights) + c * (next.bias - step.student.bias)};
}

Outcome on_the_witness(const Conversion& convert) {
  const RationalMatrix one = RationalMatrix::Ones(1, 1);
  const OneStep<RationalMatrix> step{
      {one, one}, {RationalMatrix::Ones(1, 16), 0, 16}, {1, 1}, one, 0, 0, one};
  const auto move = moves<RationalMatrix>(convert, step, RationalMatrix::Identity(1, 16), 0);
  return exactly(move.main_text == move.appendix,
                 fmt::format("at d = 1, r_s = 16, b = 0 and x = σ = λ = η = δ = every weight = 1, "
                             "(SGD) moves a weight by {} and (B.2) by {}",
                             move.main_text.str(), move.appendix.str()));
}

Findings clocks(const Context&) {
  const auto check = [](const Conversion& convert) {
    const auto move =
        moves(convert, free_step(), FreeMatrix::symbol("V", "d", "r_s"), FreeScalar::symbol("c"));
    return each_of({on_the_witness(convert), same(move.main_text, move.appendix)});
  };
  return examine_erratum(check, Conversion{}, {1, false, false},
                         {{"2η/r_s", {.factor = 2}}, {"δ is kept", {.delta_over_width = false}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "theorem1.clock",
           .ref = "Theorem 1",
           .title = "the η of (3.1) is Appendix B's, not that of (SGD)",
           .statement = "(SGD) with step η and time scale δ is exactly (B.2)-(B.3) with 4η/r_s and "
                        "δ/r_s. So, for the η of (SGD), time in (3.1) is ηt/r_s.",
           .hypotheses = "Any W, b and sample.",
           .method = "Differentiate the library's loss exactly along an arbitrary direction in the "
                     "free algebra, and compare with the library's step. One rational instance "
                     "separates the two rules at equal η.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::erratum,
           .erratum = Erratum{Severity::typo,
                              "The theorem is stated for (SGD) and its proof treats (B.2)-(B.3), "
                              "with the same η and δ for both.",
                              "The exponents are untouched. The factor r_s/4 grows with d, so ≍ "
                              "does not absorb it; read η in Theorem 1 as Appendix B's. For δ, see "
                              "theorem1.delta and lemma12.bias_noise."},
           .rests_on = {"Corollary 28"},
           .run = clocks}};
}

}  // namespace quadlaw::verify::theorem1_clock
