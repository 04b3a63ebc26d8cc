// Corollary 28 (iii): its "almost surely".
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::cor28_surely {
namespace {

/// Failures of chance C d^−power, from d = D on, add up to at most C/(D − shift).
struct FailureSum {
  int power = 2;
  int shift = 1;
};

/// The sum over D, …, d − 1 is at most C/(D − shift) − C/(d − shift), and stays so with d added.
Outcome failures_telescope(const FailureSum& form) {
  const auto v = Term::variable;
  const Term c = v("C"), first = v("D"), d = v("d"), sum = v("Σ"), chance = v("P");
  const auto beyond = [&](const Term& from) { return c / (from - form.shift); };
  Term bound = c;
  for (int k = 0; k < form.power; ++k) bound = bound / d;
  return prove({c > 0, first >= 2, d >= first, chance >= 0, chance <= bound, sum >= 0,
                sum <= beyond(first) - beyond(d)},
               sum + chance <= beyond(first) - beyond(d + 1));
}

Findings telescopes(const Context&) {
  return examine(failures_telescope, FailureSum{},
                 {{"K = 1 is enough", {.power = 1}}, {"C/D for C/(D − 1)", {.shift = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "cor28.almost_surely",
           .ref = "Corollary 28",
           .title = "(iii): the Borel–Cantelli step",
           .statement = "If the estimate at dimension d fails with chance at most Cd^−K, then the "
                        "chance that it fails at any d ≥ D is at most C/(D − 1). So almost surely "
                        "it fails for only finitely many d.",
           .hypotheses = "(B.53) with K ≥ 2, b₀ = 0, and one run for each d. The runs may depend "
                         "on each other in any way.",
           .method = "Z3 proves the step of the induction that bounds the sum of the chances.",
           .sizes = "every C, and every D ≥ 2",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "Only this step is checked, and (B.53) is taken as given. The paper lets K be "
                   "any fixed number, so K = 2 is allowed. The conclusion is about the sequence d "
                   "→ ∞ at a fixed reduced time, and not about one d.",
           .rests_on = {"Theorem 27"},
           .run = telescopes}};
}

}  // namespace quadlaw::verify::cor28_surely
