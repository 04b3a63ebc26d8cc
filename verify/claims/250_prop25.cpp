// Proposition 25: the deterministic steps of the bootstrap for the coherence X_n.
#include "quadlaw/algebra.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::prop25 {
namespace {

/// CNηΞ ≤ `budget` gives X_n ≤ `factor` · Ξ.
struct Bootstrap {
  Term budget = Term(1) / 4;
  Term factor = 2;
};

Outcome induction_step(const Bootstrap& form) {
  const Term x = Term::variable("X_n");
  const Term xi = Term::variable("Ξ");
  const Term gain = Term::variable("Cη");
  const Term sum = Term::variable("ΣX²");
  const Term n = Term::variable("n");
  const Term last = Term::variable("N");
  const Term bound = form.factor * xi;
  return prove({xi > 0, gain > 0, n >= 0, n <= last, gain * last * xi <= form.budget, sum >= 0,
                sum <= n * square(bound), x >= 0, x <= xi + gain * sum},
               x <= bound && sum + square(x) <= (n + 1) * square(bound));
}

Findings induction(const Context&) {
  return examine(induction_step, Bootstrap{},
                 {{"CNηΞ up to 0.6", {.budget = Term(3) / 5}},
                  {"X stays below 1.25Ξ", {.factor = Term(5) / 4}}});
}

/// For Y′ = aY + ξ with `least_factor` ≤ a ≤ 1, Y stays within |Y₀| + `lag` · B of the sum of the
/// ξ.
struct Summation {
  Term lag = 1;
  Term least_factor = 0;
};

Outcome summation_step(const Summation& form) {
  const auto within = [](const Term& value, const Term& r) { return -r <= value && value <= r; };
  const Term y = Term::variable("Y");
  const Term a = Term::variable("a");
  const Term noise = Term::variable("ξ");
  const Term sum = Term::variable("Σξ");
  const Term b = Term::variable("B");
  const Term start = Term::variable("|Y₀|");
  const Term room = start + form.lag * b;
  const Term next = a * y + noise;
  return prove({start >= 0, a >= form.least_factor, a <= 1, within(sum, b), within(sum + noise, b),
                within(y - sum, room)},
               within(next - (sum + noise), room) && within(next, room + b));
}

Findings signed_noise(const Context&) {
  return examine(summation_step, Summation{},
                 {{"the noise adds only B, as the printed step would give", {.lag = 0}},
                  {"the factor may be negative", {.least_factor = -1}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "prop25.induction",
           .ref = "Proposition 25",
           .title = "the quadratic induction under (B.49)",
           .statement = "If X_n ≤ Ξ + Cη Σ_{m < n} X_m² and that sum is at most n(2Ξ)², then "
                        "X_n ≤ 2Ξ, and the next sum is at most (n + 1)(2Ξ)².",
           .hypotheses = "4CNηΞ ≤ 1 and 0 ≤ n ≤ N.",
           .method = "Z3 over the reals.",
           .sizes = "all values",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "Induction on n then gives X_n ≤ 2Ξ up to N. The recursive inequality is taken "
                   "as given.",
           .rests_on = {"Lemma 20", "Lemma 21", "Lemma 23", "Proposition 24"},
           .run = induction},
          {.id = "prop25.signed_noise",
           .ref = "Proposition 25",
           .title = "the noise must be summed before taking |Y|",
           .statement = "Let Y_{n+1} = a_n Y_n + ξ_{n+1}, where every partial sum of the ξ is at "
                        "most B in size. A step keeps Y within |Y₀| + B of that sum, so that "
                        "|Y_n| ≤ |Y₀| + 2B.",
           .hypotheses = "0 ≤ a_n ≤ 1, which is (B.46).",
           .method = "Z3 over the reals, for one step of the induction.",
           .sizes = "all values",
           .evidence = Evidence::proved,
           .verdict = Verdict::proof_gap,
           .note = "The proof bounds |Y_{n+1}| by |Y_n| plus a signed noise term, and then lets "
                   "those terms cancel. Taking absolute values leaves |ξ|, which does not cancel. "
                   "Summing by parts first repairs this at the cost of a factor 2, which C "
                   "absorbs. The drift terms and the factor 1 + Cη|e_n| are left out here.",
           .rests_on = {"Lemma 23", "Proposition 24"},
           .run = signed_noise}};
}

}  // namespace quadlaw::verify::prop25
