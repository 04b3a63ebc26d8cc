// Proposition 33: its hypothesis cannot be met when β > 0.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/scalars/ball.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::prop33 {
namespace {

struct Ratio {
  int sigma_power = 1;  ///< entry i of Λ_ℓ1Λ_ℓ2⁻¹ is at most σ_i^power
  int beta_percent = 35;
};

Outcome check_ratio(const Ratio& form) {
  const Term lambda = Term::variable("λ_i");
  const Term sigma = Term::variable("σ_i");
  const Term tail = Term::variable("‖Σ₁₂‖‖Λ₂‖");
  std::vector<Outcome> parts{
      prove({lambda > 0, sigma > 0, tail >= 0},
            (lambda * sigma - tail) / lambda <= (form.sigma_power == 1 ? sigma : sigma * sigma))};

  const Ball alpha = Ball(35) / 100;
  const Ball beta = Ball(form.beta_percent) / 100;
  for (const long constant : {1, 100, 10'000}) {
    const Ball log_d = 20 * constant;
    const Ball count = pow(log_d, 1 / (alpha + beta)) - 1;  // r_u, however it is rounded
    parts.push_back(certainly_at_most(
        pow(count, -beta), 1 - constant / log_d,
        fmt::format("for C = {} and log d = 20C, the last entry's bound", constant)));
  }
  return each_of(parts);
}

Findings unmet_hypothesis(const Context&) {
  return examine(check_ratio, Ratio{},
                 {{"σ_i² for σ_i", {.sigma_power = 2}},
                  {"σ_i alone rules out β = 0 too", {.beta_percent = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop33.hypothesis",
       .ref = "Proposition 33",
       .title = "no η meets the hypothesis when β > 0",
       .statement = "Entry i of Λ_ℓ1Λ_ℓ2⁻¹ is at most σ_i, whatever η is. At i = r_u this tends to "
                    "0, and so lies below the required 1 − C/log d.",
       .hypotheses = "σ_i = i^−β, and r_u = (log d)^(1/(α+β)) as in D.3.1.",
       .method = "Z3 bounds the entry, and ball arithmetic compares σ at r_u with 1 − C/log d.",
       .sizes = "every mode; α = β = 0.35 with C = 1, 10², 10⁴",
       .evidence = Evidence::certified,
       .verdict = Verdict::proof_gap,
       .note = "The proposition is vacuous for β > 0 and large d, not false, so the proof of "
               "Theorem 4 cannot use it as it stands. Its proof is cited from the isotropic case. "
               "Even at β = 0 the last entry is 1 − λ_(r_u+1)/λ_(r_u), which is small for a power "
               "law with r > r_u. In prop33.sandwich the induction step passes without the "
               "hypothesis, on our instances, once R has Λ_u2 in its quadratic term.",
       .rests_on = {"Proposition 31", "Lemma 32"},
       .run = unmet_hypothesis}};
}

}  // namespace quadlaw::verify::prop33
