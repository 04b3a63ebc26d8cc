// Proposition 14: the steps that lead from the bias recursion (B.24) to (B.27) and (B.28).
#include "quadlaw/sgd.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/polynomial.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::prop14 {
namespace {

/// Iterating (B.24) weighs the first step's noise by the second step's factor. Lemma 11 needs the
/// product to have mean 0. Here d = r_s = σ = s = 1 and M₀ = b₀ = ¼.
Outcome weighted_noise_has_a_mean() {
  Symbols symbols;
  const PolynomialMatrix normal = symbols.matrix(1, 1);
  const Polynomial chi = square(normal(0, 0));
  const Rates<Polynomial> rates{Rational(1) / 10, Rational(1) / 4};
  const Polynomial start = Rational(1) / 4;
  const Polynomial rho = chi - 1 - prediction<Polynomial>(start * chi, 1, start);
  const auto step = sgd_coefficients(rho, start, rates);
  const Polynomial m = start * square(1 + step.gain * chi);
  const Polynomial noise = step.bias - m - gaussian_mean(step.bias - m, normal);
  const Polynomial factor = 1 - rates.eta / (4 * rates.delta) - rates.eta * m;
  const Rational mean = gaussian_mean(factor * noise, normal).constant();
  return exactly(mean != 0, "at d = 1, η = 1/10, δ = M₀ = b₀ = ¼ the weighted noise has mean " +
                                mean.str() + ", not 0");
}

/// e′ = (1 − κ − h) e + f + x, with κ = η/4δ, h = ηs_n, a drift |f| ≤ κD and noise x. Its
/// convolution with fixed weights, S′ = (1 − κ) S + x, stays within ±A. The invariant is
/// |e − S| ≤ g + room · A + D, where g′ = (1 − κ) g.
struct Iteration {
  int room = 1;
  int step_limit = 1;  ///< on κ + h
  int decay = 1;       ///< g′ = (1 − decay · κ) g
};

Findings iteration(const Context&) {
  const auto check = [](const Iteration& form) {
    const auto v = Term::variable;
    const Term kappa = v("κ"), h = v("h"), e = v("e"), f = v("f"), x = v("x");
    const Term s = v("S"), a = v("A"), d = v("D"), g = v("g");
    const Term gap = (1 - kappa - h) * e + f + x - ((1 - kappa) * s + x);
    return prove({kappa > 0, h >= 0, kappa + h <= form.step_limit, g >= 0, within(f, kappa * d),
                  within(s, a), within(e - s, g + form.room * a + d)},
                 within(gap, (1 - form.decay * kappa) * g + form.room * a + d));
  };
  Findings findings = examine(check, Iteration{},
                              {{"the random factor costs nothing", {.room = 0}},
                               {"η/4δ may reach 3", {.step_limit = 3}},
                               {"the start is forgotten at rate η/2δ", {.decay = 2}}});
  findings.check = each_of({weighted_noise_has_a_mean(), findings.check});
  return findings;
}

/// With |e_n| ≤ g_n + ε and g′ = (1 − η/8δ) g, a step adds at most ηε to η Σ|e| + constant · δ g.
struct Summation {
  int constant = 8;
  int floors = 1;
};

Findings summation(const Context&) {
  const auto check = [](const Summation& form) {
    const auto v = Term::variable;
    const Term eta = v("η"), delta = v("δ"), size = v("|e|"), g = v("g"), floor = v("ε");
    const Term next = (1 - eta / (8 * delta)) * g;
    return prove({eta > 0, eta <= delta, g >= 0, floor >= 0, size <= g + floor},
                 eta * size + form.constant * delta * (next - g) <= form.floors * eta * floor);
  };
  return examine(check, Summation{},
                 {{"4δ|e₀| for 8δ|e₀|", {.constant = 4}}, {"ε_N is not summed", {.floors = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop14.iteration",
       .ref = "Proposition 14",
       .title = "iterating (B.24), whose factor is random",
       .statement = "|e_n| ≤ (1 − η/4δ)ⁿ|e₀| + 2A + D, where A bounds the noise convolved with the "
                    "fixed factor 1 − η/4δ, and D is 4δ times the largest drift.",
       .hypotheses = "s_n ≥ 0 and η/4δ + ηs_n ≤ 1.",
       .method = "Exact Gaussian moments of one library step show the gap. Z3 proves the induction "
                 "step of the repair.",
       .sizes = "every dimension; the witness has d = 1",
       .evidence = Evidence::proved,
       .verdict = Verdict::proof_gap,
       .note =
           "The proof applies Lemma 11, which is for fixed weights, to noise weighted by later "
           "factors 1 − η/4δ − ηs_m. These depend on that noise, so the sum is no martingale. "
           "The repair costs a factor 2 and changes no term of (B.27). The proof also uses Lemma "
           "12, which needs |e_n| ≤ 4, up to a time τ_Δ that does not stop on e_n; stopping on "
           "both mends that once ε_N is small. Its bound s_n ≤ C needs β > ½ or a bounded "
           "width; this step needs only ηs_n ≤ ¾, and (B.22) is treated under Lemma 12.",
       .rests_on = {"Lemma 11", "Lemma 12", "Lemma 13"},
       .run = iteration},
      {.id = "prop14.summation",
       .ref = "Proposition 14",
       .title = "from the pointwise bound to its sum",
       .statement = "If |e_m| ≤ (1 − η/8δ)^m |e₀| + ε, then η Σ_{m<n} |e_m| ≤ 8δ|e₀| + nηε.",
       .hypotheses = "(B.26).",
       .method = "Z3 proves the step of the induction on n.",
       .sizes = "every dimension",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "With Nη ≤ CΛ_d this is (B.28).",
       .run = summation}};
}

}  // namespace quadlaw::verify::prop14
