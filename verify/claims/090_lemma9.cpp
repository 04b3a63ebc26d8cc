// Lemma 9: the initial state. Row i of W₀ is normal, so (M₀)_ii is (σ_i/d) χ²/r_s with r_s degrees
// of freedom, and the coherence of two rows is the cosine of a uniform angle.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/certified_law.hpp"
#include "verify/support/exact_laws.hpp"

namespace quadlaw::verify::lemma9 {
namespace {

/// The chance that one entry is out of bounds, given u and a width.
using Chance = std::function<Ball(const Ball& u, long width)>;

/// Is that chance at most 2e^−u = 2d^−(K+1), for widths of 16u and more?
Outcome rare(const Chance& chance) {
  std::vector<Outcome> parts;
  for (const long digits : {9, 4, 2}) {
    for (const long k : {2, 1}) {
      const Ball u = (k + 1) * log(power_of_ten(digits));
      for (const long multiple : {64, 16}) {
        const long width = static_cast<long>(midpoint(multiple * u)) + 1;
        parts.push_back(certainly_at_most(
            chance(u, width), 2 * exp(-u),
            fmt::format("d = 1e{}, K = {}, r_s = {}: probability", digits, k, width)));
      }
    }
  }
  return all_of(parts);
}

Findings trace_and_norms(const Context&) {
  const auto at_width = [](long fixed) -> Chance {
    return [=](const Ball&, long) { return chi_squared_outside(fixed, fixed); };
  };
  return examine<Chance>(rare,
                         [](const Ball&, long width) { return chi_squared_outside(width, width); },
                         {{"r_s = 1", at_width(1)}, {"r_s = 100, whatever d is", at_width(100)}});
}

/// The bound is `constant` · (u/r_s)^`power`.
struct Rate {
  Ball constant;
  Ball power = Ball(1) / 2;

  Ball at(const Ball& u, long width) const { return constant * pow(u / width, power); }
};

Findings rate_of(const Ball& constant, Ball (*tail)(long width, const Ball& bound)) {
  const auto check = [&](const Rate& rate) {
    return rare([&](const Ball& u, long width) { return tail(width, rate.at(u, width)); });
  };
  return examine(check, Rate{constant},
                 {{"the rate is u/r_s", {constant, 1}}, {"half the constant", {constant / 2}}});
}

Findings diagonal(const Context&) {
  return rate_of(Ball(5) / 2, [](long width, const Ball& bound) {
    return chi_squared_outside(width, width * bound);
  });
}

Findings coherence(const Context&) {
  return rate_of(sqrt(Ball(2)), [](long width, const Ball& bound) {
    return squared_cosine_tail(width, square(bound));
  });
}

Findings random_bias(const Context&) {
  using Bound = Ball (*)(const Ball& u);
  const auto check = [](Bound bound) {
    return rare([&](const Ball& u, long) { return normal_outside(bound(u)); });
  };
  return examine<Bound>(check, [](const Ball& u) { return sqrt(2 * u); },
                        {{"the lemma's bound of 2", [](const Ball&) { return Ball(2); }},
                         {"√u", [](const Ball& u) { return sqrt(u); }}});
}

Claim part(Claim claim) {
  claim.ref = "Lemma 9";
  claim.hypotheses =
      "W₀ has independent N(0, 1/d) entries, u = (K + 1) log d ≤ p_d, and r_s ≥ 16u.";
  claim.sizes = "d = 10², 10⁴ and 10⁹; K = 1 and 2; r_s = 16u and 64u, rounded up";
  claim.evidence = Evidence::certified;
  return claim;
}

}  // namespace

std::vector<Claim> claims() {
  return {
      part({.id = "lemma9.trace",
            .title = "the initial traces (B.11) and norms",
            .statement = "(M₀)_ii ≤ 2σ_i/d for all i, but for a chance of 2d^−K. Adding these up "
                         "gives (B.11) with C = 2 for every P at once. With σ₁ ≤ 1 and b₀ = 0 it "
                         "also gives ‖M₀‖ ≤ tr M₀ = |e₀| ≤ 2.",
            .method = "Enclose the exact χ² probability for one entry, and multiply by d.",
            .verdict = Verdict::holds,
            .note = "The lemma does not repeat the paper's standing assumption that r_s is well "
                    "above log d. It needs it: at a fixed width the chance does not fall with d.",
            .run = trace_and_norms}),
      part({.id = "lemma9.diagonal",
            .title = "the initial diagonal (B.12)",
            .statement = "(M₀)_ii is σ_i/d to within a share 2.5√(u/r_s), and so at least "
                         "3σ_i/(8d), but for a chance of 2d^−(K+1).",
            .method = "Enclose the exact χ² probability.",
            .verdict = Verdict::holds,
            .run = diagonal}),
      part({.id = "lemma9.coherence",
            .title = "the initial coherence (B.13)",
            .statement = "The coherence of two modes is at most √(2u/r_s), but for a chance of "
                         "2d^−(K+1). The fast block has O(1) pairs.",
            .method = "Its square has the law Beta(½, (r_s − 1)/2). Enclose that law's tail.",
            .verdict = Verdict::holds,
            .run = coherence}),
      part({.id = "lemma9.initial_bias",
            .title = "the lemma has b₀ = 0, but Theorem 1 draws b₀",
            .statement = "For b₀ ~ N(0, 1) and u = (K + 1) log d, |b₀| ≤ √(2u) but for a chance of "
                         "2d^−(K+1). So |e₀| ≤ 2 + √(2u) can take the place of |e₀| ≤ 2.",
            .method = "Enclose the exact normal tail.",
            .verdict = Verdict::proof_gap,
            .note = "The lemma is right for b₀ = 0, as it says. But Section 3.1 starts from b₀ ~ "
                    "N(0, 1), and then |e₀| > 2 has a chance of at least 4.5% at every d, so the "
                    "lemma does not supply Theorem 1's starting event. Either start from b₀ = 0, "
                    "as this library does, or carry |e₀| = O(√log d) through the localisation, "
                    "which we have not done. So Theorem 1's \"almost surely\" is not reached from "
                    "that start; for b₀ = 0 see cor28.almost_surely.",
            .run = random_bias})};
}

}  // namespace quadlaw::verify::lemma9
