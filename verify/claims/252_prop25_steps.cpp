// Proposition 25: how its two recursions carry their errors.
#include <fmt/format.h>

#include <cstdlib>

#include "quadlaw/logistic.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::prop25_steps {
namespace {

/// Y′ = aY + x from Y = 0, with a in [0, 1] as (B.46) gives. If the signed noise x could stand
/// outside the absolute value, |Y| would never pass the largest partial sum of the x.
Outcome signed_noise_escapes() {
  int y = 0;
  int partial = 0;
  int largest = 0;
  for (const auto& [a, x] : {std::pair{1, 1}, {0, 0}, {1, -2}}) {
    y = a * y + x;
    partial += x;
    largest = std::max(largest, std::abs(partial));
  }
  return exactly(std::abs(y) > largest,
                 fmt::format("factors 1, 0, 1 and noise 1, 0, −2 give |Y| = {} with partial sums "
                             "within ±{}",
                             std::abs(y), largest));
}

/// Y′ = aY + f + x with 0 ≤ a ≤ 1 + c, and the partial sums P of the x within ±𝔐. The invariant is
/// |Y − P| ≤ G − 𝔐, with G′ = (1 + c) G + |f| and G ≥ factor · 𝔐.
struct ByParts {
  int factor = 2;
  int least_a = 0;
};

Findings signed_noise(const Context&) {
  const auto check = [](const ByParts& form) {
    const auto v = Term::variable;
    const Term a = v("a"), c = v("c"), y = v("Y"), p = v("P"), x = v("x");
    const Term f = v("f"), size = v("|f|"), m = v("M"), g = v("G");
    return prove({c >= 0, form.least_a <= a, a <= 1 + c, within(p, m), within(f, size),
                  g >= form.factor * m, within(y - p, g - m)},
                 within(a * y + f + x - (p + x), (1 + c) * g + size - m));
  };
  Findings findings =
      examine(check, ByParts{},
              {{"𝔐 for 2𝔐", {.factor = 1}}, {"the factor may be negative", {.least_a = -1}}});
  findings.check = each_of({signed_noise_escapes(), findings.check});
  return findings;
}

/// One ideal step takes w = h/ℓ̃ − 1 to w′, between 0 and (1 − gain · c) w, for c = ητ ≤ limit.
struct Contraction {
  Term limit = Term(1) / 4;
  int gain = 0;
};

Findings contraction(const Context&) {
  const auto check = [](const Contraction& form) {
    const Term a = Term::variable("ℓ/s"), c = Term::variable("c"), w = Term::variable("w");
    const Term next = logistic_step(a * (1 + w), c) / logistic_step(a, c) - 1;
    return prove({a > 0, a <= 1, c > 0, c <= form.limit, -1 <= 4 * w, 4 * w <= 1},
                 0 <= next * w && next * w <= (1 - form.gain * c) * w * w);
  };
  return examine(
      check, Contraction{},
      {{"ητ up to 1", {.limit = 1}}, {"it contracts by 1 − ητ throughout", {.gain = 1}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop25.signed_noise",
       .ref = "Proposition 25",
       .title = "carrying signed noise through the recursion",
       .statement =
           "If Y′ = aY + f + x with 0 ≤ a ≤ 1 + c, and the partial sums of the x stay within "
           "±𝔐, then |Y_n| ≤ Π(1 + c) (|Y₀| + 2𝔐 + Σ|f|).",
       .hypotheses = "c ≥ 0, which is Cη|e_n| in the paper.",
       .method =
           "Three steps in integers show the gap. Z3 proves the induction step of the repair, "
           "a summation by parts.",
       .sizes = "every dimension",
       .evidence = Evidence::proved,
       .verdict = Verdict::proof_gap,
       .note =
           "The proof bounds |Y′| by (1 + Cη|e|)|Y| + … + ξ and takes the partial sums of ξ from "
           "Proposition 24. That proposition bounds sums of signed noise, and the inequality is "
           "false for signed noise: take Y = 0 and ξ < 0. The repair doubles 𝔐_h and 𝔅_h, which "
           "C absorbs, so the statement stands.",
       .rests_on = {"Lemma 21", "Lemma 23", "Proposition 24"},
       .run = signed_noise},
      {.id = "prop25.contraction",
       .ref = "Proposition 25",
       .title = "the logistic step does not enlarge h/ℓ̃ − 1",
       .statement =
           "One step of (B.35), applied to both h and ℓ̃, multiplies h/ℓ̃ − 1 by a factor in "
           "[0, 1].",
       .hypotheses = "ητ ≤ ¼, 0 < ℓ̃ ≤ s and |h/ℓ̃ − 1| ≤ ¼.",
       .method = "Z3, on the library's logistic step.",
       .sizes = "every dimension",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "(B.38) lacks this step's term in η², which adds O(Nη²) to W_n, within dη.",
       .rests_on = {"Lemma 7", "Lemma 21"},
       .run = contraction}};
}

}  // namespace quadlaw::verify::prop25_steps
