#include "verify/support/borel_cantelli.hpp"

#include "verify/scalars/term.hpp"

namespace quadlaw::verify {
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

}  // namespace

Claim borel_cantelli(Claim claim) {
  claim.statement =
      "If the estimate at dimension d fails with chance at most Cd^−K, then the chance that it "
      "fails at any d ≥ D is at most C/(D − 1). So almost surely it fails for only finitely many "
      "d.";
  claim.hypotheses =
      "(B.53) with K ≥ 2, b₀ = 0, and one run for each d. The runs may depend on each other in any "
      "way.";
  claim.method = "Z3 proves the step of the induction that bounds the sum of the chances.";
  claim.sizes = "every C, and every D ≥ 2";
  claim.evidence = Evidence::proved;
  claim.verdict = Verdict::holds;
  claim.run = [](const Context&) {
    return examine(failures_telescope, FailureSum{},
                   {{"K = 1 is enough", {.power = 1}}, {"C/D for C/(D − 1)", {.shift = 0}}});
  };
  return claim;
}

}  // namespace quadlaw::verify
