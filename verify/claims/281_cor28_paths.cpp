// Corollary 28 (i) and (iii): the risk of SGD at a fixed reduced time.
#include <cmath>

#include "quadlaw/risk.hpp"
#include "verify/core/claim.hpp"
#include "verify/prover/free_algebra.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::cor28_paths {
namespace {

/// ‖S* − M‖² = ‖S* − L‖² − cross · ⟨S* − L, M − L⟩ + ‖M − L‖².
Findings transfer(const Context&) {
  const auto check = [](int cross) {
    const auto symmetric = [](const char* name) {
      return FreeMatrix::symbol(name, "d", "d", Kind::symmetric);
    };
    const Teacher<FreeMatrix> teacher{symmetric("Σ^½"), symmetric("S")};
    const Student<FreeMatrix> student{FreeMatrix::symbol("W", "d", "r_s"), 0,
                                      FreeScalar::symbol("r_s")};
    const FreeMatrix unlearned = teacher.signal - symmetric("L");
    const FreeMatrix gap = student_matrix(teacher, student) - symmetric("L");
    return prove_equal(matrix_error(overlaps(teacher, student.weights), student.width),
                       squared_norm(unlearned) - cross * inner(unlearned, gap) + squared_norm(gap));
  };
  return examine(check, 2, {{"the cross term is dropped", 0}, {"its sign is flipped", -2}});
}

/// 4R_N, by (B.55).
double scaled_risk(const Path& path) { return path.matrix_error.end + square(path.bias.end) / 2; }

/// Mode i is learned when clock · t̄ · σ_i^sigma_power λ_i > 1.
struct Threshold {
  double clock = 1;
  double sigma_power = 2;

  double unlearned(const Regime& regime) const {
    const PowerLaw& law = regime.law;
    const double boundary =
        std::pow(clock * regime.reduced_time, 1 / (law.alpha + sigma_power * law.beta));
    return power_law_spectrum(law).signal.tail(law.d - static_cast<Index>(boundary)).squaredNorm();
  }
};

Findings staircase(const Context& context) {
  const PathLadder in_d =
      climb(context, "d", {{32, 64}, {256, 8}}, [](double d) { return theorem_regime(d, 3); });
  const PathLadder in_time = climb(context, "t̄", {{0.3, 1}, {3, 1}, {8.5, 1}},
                                   [](double t) { return theorem_regime(256, t); });
  const auto check = [&](const Threshold& form) {
    const auto gap = [&](const Path& path) {
      return std::abs(scaled_risk(path) - form.unlearned(path.regime));
    };
    const auto share_of_step = [&](const Path& path) {
      const Regime& r = path.regime;
      return gap(path) / square(power_law_spectrum(r.law).signal[r.fast_modes()]);
    };
    return each_of(
        {in_time.always_at_most(share_of_step, 0.5, "the gap over the next step's height is"),
         in_d.vanishes(gap, 0.1, "the gap")});
  };
  return examine(check, Threshold{},
                 {{"the clock runs twice as fast", {.clock = 2}},
                  {"the clock runs half as fast", {.clock = 0.5}},
                  {"κ = σλ for σ²λ", {.sigma_power = 1}}});
}

/// R ≍ t̄^−time + r_s^−width, here with α = ¼ and β = ¾.
struct TwoTerms {
  double time = 1 / 1.75;
  double width = 1;
};

Findings two_terms(const Context& context) {
  const auto regime = [](double width, double t) {
    return Regime{{.alpha = 0.25, .beta = 0.75, .d = 128, .r = 128},
                  static_cast<Index>(width),
                  {0.002, 0.05},
                  t};
  };
  const PathLadder in_time =
      climb(context, "t̄", {{5, 2}, {9, 2}, {14, 2}, {20, 2}, {34, 1}, {51, 1}},
            [&](double t) { return regime(32, t); });
  const PathLadder in_width = climb(context, "r_s", {{3, 1}, {6, 1}, {12, 1}},
                                    [&](double width) { return regime(width, 160); });
  const auto check = [&](const TwoTerms& form) {
    const auto bound = [&](const Path& path) {
      return std::max(std::pow(path.regime.reduced_time, -form.time),
                      std::pow(static_cast<double>(path.regime.width), -form.width));
    };
    return each_of({in_time.attains(scaled_risk, bound, 0.15, "4R"),
                    in_width.attains(scaled_risk, bound, 0.2, "4R")});
  };
  return examine(check, TwoTerms{},
                 {{"α + β for α + 2β", {.time = 1}},
                  {"the width term is dropped", {.width = HUGE_VAL}},
                  {"the width exponent is halved", {.width = 0.5}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "cor28.transfer",
       .ref = "Corollary 28",
       .title = "(i): the flow's risk carries over to SGD",
       .statement =
           "‖S* − M‖² = ‖S* − L‖² − 2⟨S* − L, M − L⟩ + ‖M − L‖², so the two risks agree in "
           "the limit when ‖M − L‖ → 0.",
       .hypotheses = "Any weights and any symmetric L.",
       .method = "Run the library's risk in the free algebra, and compare normal forms.",
       .sizes = "every dimension and width",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "The last step is Cauchy–Schwarz, with ‖S* − L‖ bounded.",
       .rests_on = {"Theorem 27"},
       .run = transfer},
      {.id = "cor28.staircase",
       .ref = "Corollary 28",
       .title = "(i): the risk is the tail beyond m*(t̄)",
       .statement = "4R_N is near Σ s_i² over i > m*(t̄), and nearer as d grows.",
       .hypotheses = "α = ½, β = 1, the paper's start, η = d^(−5/4)/4, δ = d^−½/4 and r_s = 2√d.",
       .method = "At times with m* = 0, 1 and 2, the gap must be under half of the next s_i². At "
                 "t̄ = 3 it must fall at least as d^−0.1.",
       .sizes = "d = r = 32 and 256; t̄ = 0.3, 3 and 8.5",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note = "The hypotheses of Theorem 27 are met as d → ∞, and not in figures at these sizes.",
       .rests_on = {"Lemma 8", "Theorem 27", "Equation (B.55)"},
       .false_alarm = std::nullopt,
       .run = staircase},
      {.id = "cor28.two_terms",
       .ref = "Corollary 28",
       .title = "(iii): a power of time plus a power of width",
       .statement = "R_N follows the larger of t̄^(−(2(α+β)−1)/(α+2β)) and r_s^−(2(α+β)−1).",
       .hypotheses = "α = ¼, β = ¾, the paper's start, η = 0.002, δ = 0.05, t̄ ≥ 1, and a teacher "
                     "much wider than both m*(t̄) and r_s.",
       .method = "Plain log-log slopes, within 0.15 in t̄ and 0.2 in r_s. That is enough to tell "
                 "α + 2β from α + β, but finite r and d bias such slopes; Theorem 1's claims "
                 "measure the exponent finely.",
       .sizes = "d = r = 128; t̄ from 5 to 51 at r_s = 32, and r_s from 3 to 12 at t̄ = 160",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note =
           "The width term leads only when r_s ≤ m*(t̄). Theorem 27 fixes t̄ and lets r_s grow, so "
           "it excludes that case, and the paper's proof gives the width term as a lower bound "
           "only. These runs are outside its hypotheses there, and dη = 0.26 is not small.",
       .rests_on = {"Lemma 5", "Theorem 27"},
       .false_alarm = std::nullopt,
       .run = two_terms}};
}

}  // namespace quadlaw::verify::cor28_paths
