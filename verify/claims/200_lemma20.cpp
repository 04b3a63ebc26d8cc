// Lemma 20: sums of 1/ℓ and 1/ℓ² along a logistic sequence.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::lemma20 {
namespace {

/// c/z^k ≤ `drop` · (1/z^k − 1/z′^k) + `floor` · c, where z = ℓ/s and c = ητ.
struct Telescope {
  Term drop = 1;
  Term floor = 1;
};

template <int kOrder>
Findings telescopes(const Context&) {
  const Term z = Term::variable("z");
  const Term c = Term::variable("c");
  const auto power = [](const Term& value) { return kOrder == 1 ? value : square(value); };
  const Term now = power(z);
  const Term next = power(logistic_step(z, c));
  const auto check = [&](const Telescope& form) {
    // Both sides are multiplied by z^k z′^k.
    return prove({z > 0, z <= 1, c > 0, 2 * c <= 1},
                 next > 0 && c * next <= form.drop * (next - now) + form.floor * c * now * next);
  };
  return examine(check, Telescope{},
                 {{"the constant of the continuous flow", {.drop = Term(1) / (2 * kOrder)}},
                  {"the term in ηN is dropped", {.floor = 0}}});
}

/// The order in d of the sum of ℓ^−k.
using Growth = Ball (*)(const Ball& d, long k);

Outcome sums_grow_as(Growth growth) {
  const CertifiedLaw law({35, 35}, 64);
  const Mode<Ball> mode = law.mode(2);
  const Ball eta = Ball(1) / 10;
  std::vector<Outcome> parts;
  for (const long digits : {12, 9, 6, 3}) {
    const Ball d = power_of_ten(digits);
    const auto steps = static_cast<long>(midpoint(3 * law.time_unit(d) / eta));
    for (const long k : {2, 1}) {
      Ball sum = 0;
      Ball level = mode.sigma / d;
      for (long n = 0; n < steps; ++n, level = ideal_step(level, mode, eta)) {
        sum = sum + eta / pow(level, k);
      }
      parts.push_back(certainly_between(
          sum * mode.rate() * pow(mode.sigma, k) / growth(d, k), Ball(1) / (2 * k), 1,
          fmt::format("d = 1e{}, k = {}: τσ^k times the sum, over its order, is", digits, k)));
    }
  }
  return all_of(parts);
}

Findings scaling(const Context&) {
  return examine<Growth>(
      sums_grow_as, [](const Ball& d, long k) { return pow(d, k); },
      {{"both sums are of order d", [](const Ball& d, long) { return d; }},
       {"a further factor log d", [](const Ball& d, long k) { return pow(d, k) * log(d); }}});
}

Claim sum_bound(const std::string& id, const std::string& title, const std::string& statement,
                Findings (*run)(const Context&)) {
  return {.id = "lemma20." + id,
          .ref = "Lemma 20",
          .title = title,
          .statement = statement,
          .hypotheses = "0 < ℓ₀ ≤ s and 0 < ητ ≤ ½.",
          .method = "Z3 bounds one term by a difference that telescopes, on the library's step.",
          .sizes = "all values",
          .evidence = Evidence::proved,
          .verdict = Verdict::holds,
          .note =
              "Left to the reader: adding the steps up. The lemma's form follows from "
              "ℓ₀ ≥ c/d, which is (B.12), and ηN = O(log d).",
          .rests_on = {"Lemma 7", "Lemma 9"},
          .run = run};
}

}  // namespace

std::vector<Claim> claims() {
  return {sum_bound("reciprocals", "the sum of reciprocals (B.36)",
                    "η Σ_{n < N} 1/ℓ_n ≤ 1/(τℓ₀) + ηN/s.", telescopes<1>),
          sum_bound("squares", "the sum of squared reciprocals (B.37)",
                    "η Σ_{n < N} 1/ℓ_n² ≤ 1/(τℓ₀²) + ηN/s².", telescopes<2>),
          {.id = "lemma20.scaling",
           .ref = "Lemma 20",
           .title = "ours: the orders d and d² are sharp",
           .statement = "Our statement, not the paper's. For k = 1 and 2, η Σ ℓ_n^−k lies between "
                        "1/(2k) and 1 times d^k/(τσ^k).",
           .hypotheses = "ℓ₀ = σ/d, η = 0.1 and t̄ = 3.",
           .method = "Iterate the library's ideal step in Arb.",
           .sizes = "mode 2 of α = β = 0.35, r = 64; d = 10³, 10⁶, 10⁹ and 10¹²",
           .evidence = Evidence::certified,
           .verdict = Verdict::holds,
           .rests_on = {"Lemma 7", "Lemma 9"},
           .run = scaling}};
}

}  // namespace quadlaw::verify::lemma20
