// Lemma 8: the inequalities behind the threshold.
#include "quadlaw/logistic.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::lemma8_steps {
namespace {

Findings margin(const Context&) {
  const Term delta = Term::variable("δ");
  const Term gamma = 1 - delta / (2 * (1 + delta));
  const auto check = [&](const Term& epsilon) {
    return prove({delta > 0, delta < 1},
                 (1 - epsilon) * gamma * (1 + delta) > 1 && gamma > 0 && gamma < 1);
  };
  return examine(check, delta / 4, {{"ε = δ/2", delta / 2}, {"ε = 0.34δ", 17 * delta / 50}});
}

struct Growth {
  Term least;
  Term most;
};

Findings odds(const Context&) {
  const Term a = Term::variable("a");
  const Term c = Term::variable("c");
  const Term next = logistic_step(a, c);
  const auto check = [&](const Growth& form) {
    return prove({a > 0, a<1, c> 0, 2 * c < 1}, next < 1 &&
                                                    form.least * a * (1 - next) <= next * (1 - a) &&
                                                    next * (1 - a) <= form.most * a * (1 - next));
  };
  const Growth right{square(1 + c), 1 / (1 - 2 * c)};
  return examine(check, right,
                 {{"the factor is always (1 + c)²", {right.least, right.least}},
                  {"the factor is always 1/(1 − 2c)", {right.most, right.most}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "lemma8.margin",
           .ref = "Lemma 8",
           .title = "the margin in the proof of (ii)",
           .statement = "With ε = δ/4 and γ = 1 − δ/(2(1 + δ)), 0 < γ < 1 and (1 − ε)γ(1 + δ) > 1.",
           .hypotheses = "0 < δ < 1.",
           .method = "Z3 over the reals.",
           .sizes = "all values",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .run = margin},
          {.id = "lemma8.odds",
           .ref = "Lemma 8",
           .title = "ours: the odds a/(1 − a) grow by about e^2c a step",
           .statement = "Our statement, not the paper's. A step of (B.8) keeps a below 1, and "
                        "multiplies a/(1 − a) by between (1 + c)² and 1/(1 − 2c).",
           .hypotheses = "0 < a < 1 and 0 < c < ½.",
           .method = "Z3 over the reals, on the library's logistic step.",
           .sizes = "all values",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "This is our own route to the lemma. Under (B.10) it makes the odds at step "
                   "⌊t̄ N_eff⌋ of the order (d/Z_r)^(t̄κ − 1), which gives both (i) and (ii).",
           .run = odds}};
}

}  // namespace quadlaw::verify::lemma8_steps
