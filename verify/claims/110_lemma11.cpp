// Lemma 11: the maximal inequality (B.16), and the stable convolution.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/certified_law.hpp"
#include "verify/support/exact_laws.hpp"

namespace quadlaw::verify::lemma11 {
namespace {

/// p^`variance_power` times the variance term, and `jumps` times the jump term.
struct Maximal {
  Ball variance_power = Ball(1) / 2;
  long jumps = 1;
};

Findings maximal(const Context& context) {
  struct Norm {
    LazyWalk walk;
    long p;
    Ball value;  ///< ‖max_n |S_n|‖_p
  };
  std::vector<Norm> norms;
  for (const LazyWalk& walk : {LazyWalk{context.by_tier(400, 1000), 1}, LazyWalk{100, Ball(1) / 10},
                               LazyWalk{8, power_of_ten(-6)}, LazyWalk{1, 1}}) {
    const std::vector<Ball> tail = maximum_tail(walk);
    for (const long p : {32, 16, 4, 3, 2}) {
      Ball moment = 0;
      for (long m = 1; m <= walk.steps; ++m) {
        moment =
            moment + (pow(Ball(m), p) - pow(Ball(m - 1), p)) * tail[static_cast<std::size_t>(m)];
      }
      norms.push_back({walk, p, pow(moment, Ball(1) / p)});
    }
  }
  const auto check = [&](const Maximal& form) {
    std::vector<Outcome> parts;
    for (const Norm& norm : norms) {
      const Ball moves = norm.walk.steps * norm.walk.move;  // both Σ E X² and Σ E|X|^p
      parts.push_back(certainly_at_most(
          norm.value,
          pow(Ball(norm.p), form.variance_power) * sqrt(moves) +
              form.jumps * norm.p * pow(moves, Ball(1) / norm.p),
          fmt::format("N = {}, p = {}: the maximum's norm is", norm.walk.steps, norm.p)));
    }
    return all_of(parts);
  };
  return examine(
      check, Maximal{},
      {{"√p is dropped", {.variance_power = 0}}, {"the jump term is dropped", {.jumps = 0}}});
}

/// p_d, at K = 1.
Ball moment_order(const Ball& d, const Ball& steps) { return 120 * (1 + log(d * steps)); }

/// The first term of the bound is √(p_d^`order` / (1 − γ)^`memory`).
struct Convolution {
  long order = 1;
  long memory = 1;
};

Outcome convolution_is_bounded(const Convolution& form) {
  const Ball d = power_of_ten(6);
  const Ball steps = power_of_ten(18);
  const Ball p = moment_order(d, steps);
  std::vector<Outcome> parts;
  for (const long digits : {16, 8, 1}) {
    const Ball gamma = 1 - power_of_ten(-digits);
    // Standard normal steps have v = 1 and A_p ≤ √p. S_n is normal, and widest at n = N.
    const Ball bound = sqrt(pow(p, form.order) / pow(1 - gamma, form.memory)) + p * sqrt(p);
    const Ball last =
        normal_outside(bound / sqrt((1 - pow(gamma, 2 * steps)) / (1 - square(gamma))));
    // The supremum exceeds the bound at least as often as S_N, and at most N times as often.
    const std::string what = fmt::format("1 − γ = 1e-{}: the chance is at ", digits);
    const Outcome least = certainly_at_most(last, 1 / d, what + "least");
    parts.push_back(
        least.truth == Truth::yes ? certainly_at_most(steps * last, 1 / d, what + "most") : least);
  }
  return all_of(parts);
}

Findings convolution(const Context&) {
  return examine(
      convolution_is_bounded, Convolution{},
      {{"1/(1 − γ) is dropped", {.memory = 0}}, {"p_d is dropped from the root", {.order = 0}}});
}

/// The sum has N^power terms, or runs for ever.
struct Terms {
  std::optional<long> power = 1;
};

/// Encloses 1 − e^−x for x ≥ 0, and keeps its digits when x is tiny.
Ball decayed(const Ball& x) { return hull(x - x * x / 2, x); }

/// Σ e^−xj, in closed form.
Ball geometric_sum(const Terms& form, const Ball& x, const Ball& steps) {
  return (form.power ? decayed(x * pow(steps, *form.power)) : Ball(1)) / decayed(x);
}

Outcome weights_are_bounded(const Terms& form) {
  std::vector<Outcome> parts;
  for (const long digits : {2, 6, 18}) {
    const Ball steps = power_of_ten(digits);
    const Ball p = moment_order(100, steps);
    for (const long k : {10, 1}) {
      parts.push_back(certainly_at_most(
          pow(geometric_sum(form, p * exp(-k * p), steps), 1 / p), exp(Ball(1) / 80),
          fmt::format("d = 100, N = 1e{}, −log γ = exp(−{} p_d): the root is", digits, k)));
    }
  }
  return all_of(parts);
}

Findings weights(const Context&) {
  return examine(weights_are_bounded, Terms{},
                 {{"the sum runs over all j, as printed", {.power = std::nullopt}},
                  {"N² terms", {.power = 2}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "lemma11.maximal",
       .ref = "Lemma 11",
       .title = "the maximal inequality (B.16), on random walks",
       .statement = "(B.16) holds with C = 1 for these walks, and needs both of its terms.",
       .hypotheses = "Independent steps, each ±1 with equal chances or else 0.",
       .method = "The exact law of the running maximum, by reflection, in Arb.",
       .sizes = "N = 1 to 400 (paper tier: 1000); a step moves with a chance from 10⁻⁶ to 1; "
                "p = 2, 3, 4, 16 and 32",
       .evidence = Evidence::certified,
       .verdict = Verdict::holds,
       .note = "For general martingales this is the classical Burkholder-Rosenthal "
               "inequality, which is not proved again here. Our copy has the norm on the left "
               "twice; we read the inner one as an absolute value.",
       .run = maximal},
      {.id = "lemma11.convolution",
       .ref = "Lemma 11",
       .title = "the stable convolution, with normal steps",
       .statement = "With C = 1, sup |S_n| exceeds the lemma's bound with a chance of at most "
                    "1/d.",
       .hypotheses = "Independent standard normal steps, and K = 1.",
       .method = "S_n is normal with a known variance. Enclose the chance between that for "
                 "S_N alone and N times as much.",
       .sizes = "d = 10⁶, N = 10¹⁸; 1 − γ = 10⁻¹, 10⁻⁸ and 10⁻¹⁶",
       .evidence = Evidence::certified,
       .verdict = Verdict::holds,
       .note = "Normal steps do not test the term p_d A, which is there for rare large jumps.",
       .run = convolution},
      {.id = "lemma11.weights",
       .ref = "Lemma 11",
       .title = "the proof's sum of weights must stop at N",
       .statement = "Over j < N, (Σ γ^(p_d j))^(1/p_d) ≤ N^(1/p_d) ≤ e^(1/80).",
       .hypotheses = "0 < γ < 1, and K = 1.",
       .method = "Evaluate the geometric sum in closed form in Arb, for γ very near 1.",
       .sizes = "d = 100; N = 10², 10⁶ and 10¹⁸",
       .evidence = Evidence::certified,
       .verdict = Verdict::proof_gap,
       .note =
           "The proof bounds this root by a constant with the sum taken over all j ≥ 0, "
           "but that is about e^k at −log γ = exp(−k p_d), for any k. Only N terms occur, "
           "so the repair is immediate and the lemma stands. The printed step is right whenever 1 "
           "− γ is at least a power of 1/(dN), as it is in the paper's use for Proposition 14.",
       .run = weights}};
}

}  // namespace quadlaw::verify::lemma11
