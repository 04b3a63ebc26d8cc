// Theorem 1 bounds δ from above only. Its proof also bounds it from below, in (B.26).
#include "quadlaw/sgd.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/certified_law.hpp"
#include "verify/support/exact_laws.hpp"

namespace quadlaw::verify::theorem1_delta {
namespace {

/// b after a step of (SGD), whose η and δ are r_s/4 and r_s times those of Appendix B.
template <class T>
T next_bias(const T& label, const T& activity, const T& bias, const T& width,
            const Rates<T>& main) {
  const Rates<T> rates{T(4) * main.eta / width, main.delta / width};
  return sgd_coefficients<T>(label - prediction(activity, width, bias), bias, rates).bias;
}

/// With W held fixed, does the mean of e = b − tr M shrink whenever η/δ ≤ `largest_ratio`?
Outcome bias_settles(const Term& largest_ratio) {
  const Term e = Term::variable("e");
  const Term mass = Term::variable("tr M");
  const Term width = Term::variable("r_s");
  const Rates<Term> rates{Term::variable("η"), Term::variable("δ")};
  // The update is affine in y and ‖Wᵀx‖², whose means are 0 and r_s tr M.
  const Term next = next_bias<Term>(0, width * mass, mass + e, width, rates) - mass;
  return prove({width >= 1, mass >= 0, rates.eta > 0, rates.delta > 0, !(e == 0),
                rates.eta <= largest_ratio * rates.delta},
               next == (1 - rates.eta / rates.delta) * e && square(next) < square(e));
}

/// Theorem 1 keeps the risk bounded, so it is below log d with a probability that tends to 1.
/// With δ = η/d, r_s ≤ d and N(0, 1) label noise, that probability is O(√(log d / d)) at every
/// step.
Outcome risk_stays_bounded() {
  const Ball d = power_of_ten(12);
  const Ball risk = log(d);
  // Such a risk forces tr M ≤ √r_s (1 + √risk) and |e| ≤ √(2 risk), and so confines b.
  const Ball room = sqrt(d) * (1 + sqrt(risk)) + sqrt(2 * risk);
  // Given all else, b is normal through the last label's noise, and does best if centred.
  const Ball spread = abs(next_bias<Ball>(1, 0, 0, d, {small_step(d), small_step(d) / d}));
  return certainly_at_least(1 - normal_outside(room / spread), Ball(1) / 2,
                            "with δ = η/d, d = 10¹² and unit label noise, at every step the "
                            "chance of an excess risk below log d is at most");
}

Findings lower_bound(const Context&) {
  Findings findings = examine(bias_settles, Term(1) / 4,
                              {{"δ may be η/3, where the factor is −2", 3}, {"δ may be η/2", 2}});
  findings.printed = risk_stays_bounded();
  return findings;
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "theorem1.delta",
       .ref = "Theorem 1",
       .title = "δ needs the lower bound that the proof assumes",
       .statement = "With W held fixed, a step of (SGD) multiplies the mean bias error by "
                    "1 − η/δ. Under (B.26), which reads η/δ ≤ ¼ in the main text's units, that "
                    "error shrinks at every step. At δ = η/3 the factor is −2.",
       .hypotheses = "η, δ > 0 and η/δ ≤ ¼.",
       .method = "Z3 proves the factor and the contraction from the library's bias update. The "
                 "witness takes δ = η/d, r_s ≤ d and standard normal label noise. An excess risk "
                 "below log d confines b to an interval of length O(√(d log d)), while the last "
                 "label's noise alone spreads b by d. So, however W moves, that event has "
                 "probability O(√(log d / d)) at every step, which Arb encloses.",
       .sizes = "all values; the witness is evaluated at d = 10¹²",
       .evidence = Evidence::certified,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::hypothesis,
                          "The only condition on δ is δ = o(1/log d), which lets η/δ be as large "
                          "as one likes.",
                          "The conclusions survive. The condition is omitted from Theorem 1 only: "
                          "Theorem 27, from which it is derived, assumes (B.26) and (B.51)."},
       .note = "(B.26) is what keeps the bias stable. For the risk law itself Theorem 27 asks "
               "more, including η/δ → 0 with logarithmic room.",
       .rests_on = {"Theorem 27", "Corollary 28"},
       .run = lower_bound}};
}

}  // namespace quadlaw::verify::theorem1_delta
