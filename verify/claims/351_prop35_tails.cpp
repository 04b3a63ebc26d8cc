// Proposition 35: the probability of the five events. Write m = L/(e(√8 + σ)), so that m ≥ 1.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/scalars/ball.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_moments.hpp"

namespace quadlaw::verify::prop35_tails {
namespace {

using stiefel::NoiseTerm;

/// Rational bounds on the constants below, each of which has to be certified.
constexpr int kThousand = 1000;
constexpr int kEBelow = 2718;
constexpr int kLogTwoAbove = 694;
constexpr int kHalfLogFiveAbove = 805;

/// A Chernoff bound is at most exp(−speed · m).
struct Tail {
  int speed = 1;
};

Outcome check_tails(const Tail& form) {
  const Term e = Term::variable("e");
  const Term m = Term::variable("m");
  const Term root = Term::variable("√8");
  const Term noise = Term::variable("σ");
  const std::vector<Formula> given{kThousand * e >= kEBelow, m >= 1, root > 0, root * root == 8,
                                   noise >= 0};
  const Term level = m * e * (root + noise);
  const Term theta = 1 / (root + noise);
  const Term label = Term(kLogTwoAbove) / kThousand + square(theta) / (1 - 2 * theta) +
                     square(theta * noise) - theta * level;
  const Term form_tail = Term(kHalfLogFiveAbove) / kThousand - Term(2) / 5 * 7 * level / 10;
  return all_of({prove(given, label <= -form.speed * m), prove(given, form_tail <= -form.speed * m),
                 certainly_at_least(kThousand * exp(Ball(1)), kEBelow, "1000e"),
                 certainly_at_most(kThousand * log(Ball(2)), kLogTwoAbove, "1000 log 2"),
                 certainly_at_most(kThousand * log(Ball(5)) / 2, kHalfLogFiveAbove, "500 log 5")});
}

Findings tails(const Context&) {
  return examine(check_tails, Tail{}, {{"these bounds give exp(−2m)", {.speed = 2}}});
}

/// The event holds when |y| ≤ L and Q ≤ (tenths/10) L. Its threshold is L^(2k − lost)/2.
struct Event {
  int tenths = 7;
  unsigned lost = 0;
};

Term raised(const Term& base, unsigned power) {
  return power == 0 ? Term(1) : base * raised(base, power - 1);
}

/// Each squared norm is divided by its mean, or by tr Σ, which is larger. Q is their average, with
/// the weights with which they occur in the term.
Outcome check_event(const NoiseTerm& term, const Event& form) {
  const Term left = Term::variable("a");
  const Term right = Term::variable("b");
  const Term pair = Term::variable("ab");
  const Term outside = Term::variable("‖u‖²");
  const Term inside = Term::variable("‖v‖²");
  const auto& [k, p, n] = term.weight;
  const Term sum = pair + static_cast<int>(p) * outside + static_cast<int>(n) * inside;

  const Term level = Term::variable("L");
  const Term norm = raised(level, k) * raised(form.tenths * level / 10, term.norms() + 1);
  // In the first item the matrix is N, which halves the term and takes off a mean of norm ≤ 1.
  const Term size = term.norms() == 0 ? norm / 2 + 1 : norm;
  return all_of(
      {prove({}, 2 * left * right <= square(left) + square(right)),
       prove({pair >= 0, outside >= 0, inside >= 0, sum <= static_cast<int>(term.norms() + 1)},
             pair * raised(outside, p) * raised(inside, n) <= 1),
       prove({level >= 7}, 2 * size <= raised(level, 2 * k - form.lost))});
}

Claim event_claim(std::size_t item) {
  const NoiseTerm& term = stiefel::noise_terms().at(item - 1);
  return {.id = fmt::format("prop35.event{}", item),
          .ref = "Proposition 35",
          .title = fmt::format("item {}: the event {} is likely", item, term.name),
          .statement = fmt::format(
              "The event {} holds whenever |y| ≤ L and Q ≤ 0.7L, where Q is a nonnegative "
              "quadratic form in x of mean at most 1. By prop35.tails, it holds together with |y| "
              "≤ L with probability at least 1 − 2exp(−L/(e(√8 + σ))).",
              term.name),
          .hypotheses = "WᵀW = I, ‖S*‖ = 1, any K₁ and K₂, and L ≥ e(√8 + σ).",
          .method =
              "By prop35.shapes the norm is a product of powers of |y| and of norms of x. Q is the "
              "average of their normalised squares, and Z3 bounds the product by it.",
          .sizes = "every d and r_s",
          .evidence = Evidence::proved,
          .verdict = Verdict::holds,
          .note = item < 4 ? "" : "The paper has a larger number for √8 here, and so claims less.",
          .rests_on = {"Corollary 40", "Corollary 41"},
          .run = [&term](const Context&) {
            return examine([&](const Event& form) { return check_event(term, form); }, Event{},
                           {{"Q ≤ L is enough", {.tenths = 10}},
                            {"one L fewer in the threshold", {.lost = 1}}});
          }};
}

/// E[1{|y| ≤ L} |yab|^p] ≤ L^p times (E a^2p E b^2p)^½, or times E|a|^p E|b|^p.
struct Product {
  bool as_independent = false;
};

Outcome check_product(const Product& form) {
  constexpr unsigned kPower = 24;
  const stiefel::Moments m({"",
                            {stiefel::diagonal_of({1, Rational(1) / 4, Rational(1) / 9}),
                             stiefel::diagonal_of({1, 0, 0})},
                            stiefel::column_of({0, 3, 4}) / Rational(5)});
  const auto moment = [&](unsigned left, unsigned right) {
    const Polynomial product = m.u(1).power(left) * m.v(1).power(right);
    return Ball(m.mean({0, 0, 0}, PolynomialMatrix::Constant(1, 1, product))(0));
  };
  const Ball stated = form.as_independent ? moment(kPower, 0) * moment(0, kPower)
                                          : sqrt(moment(2 * kPower, 0) * moment(0, 2 * kPower));
  const Ball ratio = moment(kPower, kPower) / stated;
  // y = g₁² − 1 is independent of a and b. With L = 8, E[1{|y| ≤ L} (y/L)^p] is at most 1, and at
  // least what 7.5 ≤ y ≤ 8 contributes.
  const Ball half = Ball(1) / 2;
  const Ball share =
      (gamma_cdf(half, Ball(9) / 2) - gamma_cdf(half, Ball(17) / 4)) * pow(Ball(15) / 16, kPower);
  Outcome not_refuted =
      certainly_at_most(share * ratio, 1,
                        "at σ = (1, 1/16, 1/81), r = 1, W = (0, 3, 4)/5, K₁ = K₂ = e₂, L = 8 and p "
                        "= 24, a lower bound on the left side over the right");
  if (not_refuted.truth != Truth::yes) return not_refuted;

  std::vector<Outcome> parts{
      certainly_at_most(ratio, 1, "an upper bound on the left side over the right")};
  Rational odd_factorial = 1;
  for (int p = 2; p <= 40; ++p) {
    odd_factorial *= 2 * p - 1;
    Rational stated_square = 1;
    for (int k = 0; k < p; ++k) stated_square *= Rational(3 * p * p) / 4;
    parts.push_back(exactly(square(odd_factorial) <= stated_square,
                            fmt::format("the constant of (a) at p = {}", p)));
  }
  return all_of(parts);
}

Findings product(const Context&) {
  return examine_erratum(check_product, Product{}, {.as_independent = true});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop35.tails",
       .ref = "Proposition 35",
       .title = "the tails of the label and of a quadratic form",
       .statement =
           "Let m = L/(e(√8 + σ)). Chernoff's bounds on P[|y| ≥ L], and on P[Q ≥ 0.7L] for a "
           "nonnegative Gaussian quadratic form of mean at most 1, are each at most exp(−m).",
       .hypotheses = "‖S*‖ = 1, m ≥ 1, and independent noise with E exp(θε) ≤ exp(θ²σ²).",
       .method = "Z3 compares the exponents for all L and σ, at θ = 1/(√8 + σ) for y and θ = 2/5 "
                 "for Q. Ball arithmetic certifies the three constants that it is given.",
       .sizes = "every d",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note =
           "We rely on two classical bounds: log E exp(θ(y − ε)) ≤ θ²/(1 − 2|θ|), and E exp(θQ) ≤ "
           "(1 − 2θ)^−½. The paper does not say which of the equivalent ψ₂ norms σ is.",
       .rests_on = {"Corollary 40"},
       .run = tails},
      event_claim(1),
      event_claim(2),
      event_claim(3),
      event_claim(4),
      event_claim(5),
      {.id = "prop35.dependence",
       .ref = "Proposition 35",
       .title = "the proof splits moments of dependent factors",
       .statement = "For a = K₁ᵀ(I − G)x and b = K₂ᵀGx, E[1{|y| ≤ L} |y|^p‖a‖^p‖b‖^p] ≤ L^p "
                    "(E‖a‖^2p E‖b‖^2p)^½. Since (2p − 1)!! ≤ (√3 p/2)^p, the proof's bound (a) "
                    "follows with the same constant.",
       .hypotheses = "Assumption 1, WᵀW = I, no noise, and L = 8, which exceeds e√8.",
       .method = "Exact Gaussian moments of a and b, and an enclosure of the label's share.",
       .sizes = "d = 3 and p = 24; the constant for p = 2 to 40",
       .evidence = Evidence::certified,
       .verdict = Verdict::erratum,
       .erratum =
           Erratum{Severity::proof_step,
                   "In item 1 of the proof, the p-th moment of |y|‖a‖‖b‖ is bounded by L^p E‖a‖^p "
                   "E‖b‖^p, as if a and b were independent. Their covariance K₁ᵀ(I − G)ΣGK₂ need "
                   "not vanish unless Σ = I.",
                   "Hölder's inequality repairs this line and its likes in items 2 to 5. All five "
                   "items pass their checks, with a C that depends on the noise level."},
       .note = "The same constant needs E‖a‖^2p ≤ (2p − 1)!! (E‖a‖²)^p, which is Minkowski's "
               "inequality and is sharper than Corollary 41.",
       .rests_on = {"Corollary 41"},
       .run = product}};
}

}  // namespace quadlaw::verify::prop35_tails
