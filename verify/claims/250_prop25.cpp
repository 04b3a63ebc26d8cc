// Proposition 25: the induction of the bootstrap for the coherence X_n, and what follows from it.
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

/// ‖E‖² ≤ X²(Σℓ̃)², and (Σℓ̃)² ≤ (1 + growth · (k − 1)) Σs², as long as ℓ̃ ≤ ceiling · s.
struct OffDiagonal {
  int growth = 1;
  int ceiling = 1;
};

/// The steps add an entry to a new row of E, that row and its column to E, and a mode to Σℓ̃.
Outcome off_diagonal_steps(const OffDiagonal& form) {
  const auto v = Term::variable;
  const Term x = v("X"), y = v("Y"), level = v("ℓ"), other = v("ℓ_j"), s = v("s"), k = v("k");
  const Term sum = v("Σℓ"), energy = v("Σs²"), row = v("row"), norm = v("‖E‖²");
  const Formula signs = level > 0 && other > 0 && sum >= 0;
  const Formula row_bound = row <= x * x * level * sum;
  const auto cauchy = [&](const Term& modes, const Term& total, const Term& squares) {
    return square(total) <= (1 + form.growth * (modes - 1)) * squares;
  };
  return all_of({prove({signs, within(y, x), row_bound},
                       row + y * y * level * other <= x * x * level * (sum + other)),
                 prove({signs, row_bound, norm <= square(x * sum)},
                       norm + 2 * row <= square(x * (sum + level))),
                 prove({signs, level <= form.ceiling * s}, cauchy(1, level, s * s)),
                 prove({signs, level <= form.ceiling * s, k >= 1, cauchy(k, sum, energy)},
                       cauchy(k + 1, sum + level, energy + s * s))});
}

Findings off_diagonal(const Context&) {
  return examine(
      off_diagonal_steps, OffDiagonal{},
      {{"the constant is free of k", {.growth = 0}}, {"ℓ̃ may reach 2s", {.ceiling = 2}}});
}

/// ‖D − L̃‖² ≤ bound² Σs², as long as ℓ̃ ≤ ceiling · s.
struct Diagonal {
  Term bound = Term::variable("W");
  int ceiling = 1;
};

Outcome diagonal_step(const Diagonal& form) {
  const auto v = Term::variable;
  const Term h = v("h"), level = v("ℓ"), s = v("s"), energy = v("Σs²"), norm = v("‖D − L‖²");
  return prove({level > 0, norm >= 0, energy >= 0, level <= form.ceiling * s,
                within(h / level - 1, v("W")), norm <= square(form.bound) * energy},
               norm + square(h - level) <= square(form.bound) * (energy + s * s));
}

Findings diagonal(const Context&) {
  return examine(
      diagonal_step, Diagonal{},
      {{"W² for W", {.bound = square(Term::variable("W"))}}, {"ℓ̃ may reach 2s", {.ceiling = 2}}});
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
          {.id = "prop25.off_diagonal_norm",
           .ref = "Proposition 25",
           .title = "X_n bounds the Frobenius norm of E_n",
           .statement = "‖E_n‖ ≤ X_n Σℓ̃_i ≤ √k X_n, so X_n ≤ 2Ξ_N gives ‖E_n‖ ≤ CΞ_N with C = 2√k.",
           .hypotheses = "0 < ℓ̃_i ≤ s_i, which Lemma 7 gives for large d, and Σs_i² ≤ 1.",
           .method = "Z3 proves the steps of an induction over the fast modes.",
           .sizes = "every k",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Lemma 7"},
           .run = off_diagonal},
          {.id = "prop25.diagonal_norm",
           .ref = "Proposition 25",
           .title = "W_n bounds the Frobenius norm of D_n − L̃_n",
           .statement = "‖D_n − L̃_n‖ ≤ W_n, so W_n ≤ R_W gives the stated bound with C = 1.",
           .hypotheses = "0 < ℓ̃_i ≤ s_i, which Lemma 7 gives for large d, and Σs_i² ≤ 1.",
           .method = "Z3 proves the step of an induction over the fast modes.",
           .sizes = "every k",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Lemma 7"},
           .run = diagonal}};
}

}  // namespace quadlaw::verify::prop25
