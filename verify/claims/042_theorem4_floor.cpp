// Theorem 4: our floor under the risk of Phase 2, against actual samples.
#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <cmath>

#include "quadlaw/random.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/exact_laws.hpp"
#include "verify/support/few_samples.hpp"
#include "verify/support/statistics.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::theorem4_floor {
namespace {

constexpr double kStandardErrors = 6;
constexpr double kCountAlarm = 1e-7;

struct Draw {
  double trace;  ///< tr K⁻¹
  double tau;
};

/// The teacher is the first coordinate. W spans the last r_s, where Σ is within 0.1% of σ_d.
std::vector<Draw> worst_w_draws(const PowerLaw& law, Index width, Index count,
                                const Context& context) {
  const Vector<double> root = power_law_spectrum(law).sigma.tail(width).cwiseSqrt();
  std::vector<Draw> draws;
  for (Index n = 0; n < context.by_tier(2000, 8000); ++n) {
    const Matrix<double> g = normals({.seed = context.run_seed(0)}, width + 1, {n * count, count});
    const Matrix<double> z = root.asDiagonal() * g.bottomRows(width);
    const Matrix<double> k = z.transpose() * z;
    const Matrix<double> inverse = k.llt().solve(Matrix<double>::Identity(count, count));
    const Vector<double> labels = g.row(0).transpose().array().square() - 1;
    const double least = labels.minCoeff<Eigen::PropagateNaN>();
    draws.push_back({inverse.trace(), inverse.diagonal().dot(labels) - least * inverse.trace()});
  }
  return draws;
}

Findings bound(const Context& context) {
  constexpr Index kD = 1 << 16;
  constexpr Index kColumns = 40;
  constexpr Index kSamples = 16;
  const FewSamples at{log(Ball(kD)), Ball(9) / 10, kSamples, kColumns};
  const auto draws = worst_w_draws({0.6, 0.9, kD, 1}, kColumns, kSamples, context);
  SampleMean trace;
  for (const Draw& draw : draws) trace.add(draw.trace);

  const auto check = [&](const TauBound& form) {
    const auto seldom_exceeds = [&](double Draw::*reading, const Ball& level, long chances,
                                    const std::string& what) {
      EventCount count{0, std::ssize(draws)};
      const double limit = midpoint(level);
      for (const Draw& draw : draws) count.events += draw.*reading <= limit ? 0 : 1;
      return probability_at_most(count, midpoint(chances / at.log_d), kCountAlarm, what);
    };
    std::vector<Outcome> labels;
    for (const long log_d : {10, 100, 10'000}) {
      const FewSamples large{log_d, at.beta, log_d * log_d, exp(Ball(log_d))};
      labels.push_back(certainly_at_most(
          large.count * log_d * chi_squared_outside(1, form.label(large)), 1,
          fmt::format("at log d = {}, the chance of a large label over its allowance", log_d)));
    }
    const Term y = Term::variable("y_j");
    const Term least = Term::variable("min y");
    const Term size = Term::variable("B");
    // The bound as theorem4.alignment_samples states it, in plain floating point. It is held
    // against the right form alone: any variant would fail it, whatever the other parts found.
    const double log_d = std::log(kD);
    const double u = std::sqrt(std::log(2 * kSamples * log_d));
    const double stated =
        4 * (u + u * u) * kSamples * std::pow(kD, 0.9) * log_d / (kColumns - kSamples - 1);
    return each_of(
        {seldom_exceeds(&Draw::tau, form.tau(at), 2, "τ exceeds its bound"),
         seldom_exceeds(&Draw::trace, form.trace(at), 1, "tr K⁻¹ exceeds its bound"),
         mean_is(trace, midpoint(form.mean_trace(at)), kStandardErrors, "the mean of tr K⁻¹"),
         all_of(labels), prove({y <= size, least >= 0 - size}, y - least <= form.spread * size),
         near(midpoint(TauBound{}.tau(at)) / stated, 1, 1e-12,
              "the product of the factors over the stated bound")});
  };
  return examine(check, TauBound{},
                 {{"d^β is dropped", {.sigma_power = 0}},
                  {"r_s − T + 1 for r_s − T − 1", {.lost_degrees = -1}},
                  {"Markov's factor log d is dropped", {.markov_logs = 0}},
                  {"u + u² bounds the labels", {.label_factor = 1}},
                  {"y_j − min y is no larger than a label", {.spread = 1}}});
}

constexpr Index kWidth = 5909;  // ⌊d/log d⌋ at d = 2¹⁶
constexpr Index kCount = 123;   // ⌈log² d⌉
constexpr Index kRank = 32;
constexpr long kGrid = 1024;

/// A proved lower bound on the least eigenvalue of an integer matrix, or 0. If K − mI − LLᵀ is
/// diagonally dominant then K ⪰ mI. Every sum here is an integer below 2⁵³, and so exact.
long least_eigenvalue_bound(const Matrix<double>& k) {
  const double m = std::floor(k.trace() / kCount * 2 / 3);
  const Matrix<double> shift = m * Matrix<double>::Identity(kCount, kCount);
  const Matrix<double> factor = Matrix<double>(k - 1.02 * shift).llt().matrixL();
  const Matrix<double> rest = k - shift - stiefel::outer(Matrix<double>(factor.array().round()));
  const bool dominant = (2 * rest.diagonal().array() >= rest.array().abs().rowwise().sum()).all();
  return dominant ? static_cast<long>(m) : 0;
}

/// An upper bound on τ for one fixed draw at α = 0.6, where W spans the first r_s coordinates.
Ball witness_tau(int beta_tenths) {
  const Vector<double> root =
      power_law_spectrum({0.6, beta_tenths / 10.0, kWidth, kRank}).sigma.cwiseSqrt();
  const Matrix<double> z =
      (root.asDiagonal() * normals({.seed = 1}, kWidth, {0, kCount}) * kGrid).array().round();

  std::vector<Ball> labels(kCount);
  Ball energy;
  for (Index i = 0; i < kRank; ++i) {
    const Mode<Ball> mode = power_law_mode<Ball>(i + 1, Ball(6) / 10, Ball(beta_tenths) / 10, 1);
    energy = energy + square(mode.signal);
    for (Index j = 0; j < kCount; ++j) {
      const Ball x = Ball(static_cast<long>(z(i, j))) / kGrid;
      labels[j] = labels[j] + mode.signal * (x * x / mode.sigma - 1);
    }
  }
  Ball least = labels[0];
  Ball sum;
  for (const Ball& label : labels) {
    least = min(least, label);
    sum = sum + label;
  }
  return (sum - kCount * least) / sqrt(energy) * kGrid * kGrid /
         least_eigenvalue_bound(z.transpose() * z);
}

Findings witness(const Context&) {
  const auto check = [](int beta_tenths) {
    return certainly_at_least(risk_floor(witness_tau(beta_tenths)), Ball(1) / 2,
                              "for every λ, the floor under the risk");
  };
  return examine(check, 1, {{"the same normals give that floor at β = 0.3", 3}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "theorem4.alignment_bound",
           .ref = "Theorem 4",
           .title = "ours: the bound on τ, against samples",
           .statement =
               "Our statement, not the paper's. The bound on τ in theorem4.alignment_samples fails "
               "no more often than it says, and nor do its factors for the labels and for tr K⁻¹. "
               "At the worst W, the mean of tr K⁻¹ is the T d^β/(r_s − T − 1) that it uses.",
           .hypotheses = "β = 0.9, a teacher of rank 1, no noise, and W the last r_s coordinates.",
           .method =
               "Form K and τ from Gaussian samples. The mean of tr K⁻¹ must lie within 6 standard "
               "errors of the formula, and each count of failures must pass an exact binomial "
               "test. The labels' tail is that of a χ², in Arb, and Z3 proves their spread.",
           .sizes = "d = 2¹⁶, r_s = 40, T_align = 16, 2,000 draws (8,000 in the paper tier); the "
                    "labels at log d = 10, 10², 10⁴ with T_align = log² d",
           .evidence = Evidence::sampled,
           .verdict = Verdict::holds,
           .note = "The whole bound has room to spare, so it is the tests of its factors that "
                   "would catch a small error.",
           // The spread of σ within W shifts the mean by less than one standard error.
           .false_alarm = nominal_false_alarm(kStandardErrors - 1) + 2 * kCountAlarm,
           .run = bound},
          {.id = "theorem4.alignment_witness",
           .ref = "Theorem 4",
           .title = "ours: a perfect W is not enough, on one draw",
           .statement = "Our statement, not the paper's. On one fixed set of samples, Phase 2 ends "
                        "with a risk of at least ½ for every λ > 0, although W contains the "
                        "teacher, so that ideal alignment has risk 0.",
           .hypotheses = "α = 0.6, β = 0.1, no noise, and W the first r_s coordinates. The inputs "
                         "are rounded to multiples of 2⁻¹⁰ before they are labelled.",
           .method = "K is formed without rounding, an integer Cholesky certificate bounds its "
                     "least eigenvalue, and the labels are enclosed in balls.",
           .sizes = "d = 2¹⁶, r = 32, r_s = ⌊d/log d⌋ = 5909, T_align = ⌈log² d⌉ = 123",
           .evidence = Evidence::certified,
           .verdict = Verdict::holds,
           .note = "One draw cannot refute an asymptotic statement. It shows that the effect of "
                   "theorem4.alignment_samples is present at a size that can be run.",
           .run = witness}};
}

}  // namespace quadlaw::verify::theorem4_floor
