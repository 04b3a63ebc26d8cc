// Proposition 25: the induction of the bootstrap for the coherence X_n.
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
           .run = induction}};
}

}  // namespace quadlaw::verify::prop25
