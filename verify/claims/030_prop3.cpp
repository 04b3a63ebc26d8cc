// Proposition 3 and its proof in Appendix C.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::prop3 {
namespace {

using stiefel::outer;

/// With Π the projector on the span of T whitened samples, the risk is at least ‖S*‖² − ‖ΠS*‖².
struct SpanBound {
  bool estimate_in_span = true;    ///< whether the fitted matrix is made of the samples
  int projections = 1;             ///< the bound subtracts this many ‖ΠS*‖²
  bool squared_dimension = false;  ///< E Π = (T/d²) I, in place of (T/d) I
};

Findings span_bound(const Context& context) {
  const auto check = [&](const SpanBound& form) {
    const FreeMatrix basis = FreeMatrix::symbol("Q", "d", "T", Kind::orthonormal);
    const FreeMatrix pi = outer(basis);
    const FreeMatrix signal = FreeMatrix::symbol("S*", "d", "d", Kind::symmetric);
    const FreeMatrix any = FreeMatrix::symbol("A", "d", "d", Kind::symmetric);
    const FreeMatrix estimate = form.estimate_in_span ? pi * any * pi : any;
    const FreeMatrix m = outer(FreeMatrix::symbol("V", "d", "r_s"));
    const FreeMatrix kept = pi * m * pi;
    std::vector<Outcome> steps{
        prove_equal(squared_norm(m - estimate),
                    squared_norm(kept - estimate) + squared_norm(m - kept)),
        prove_equal(squared_norm(kept - signal), squared_norm(signal) -
                                                     form.projections * squared_norm(pi * signal) +
                                                     squared_norm(kept - pi * signal))};

    Instances draw(context.seed);
    for (Index d = 2; d <= context.by_tier(3, 4); ++d) {
      for (Index samples = 1; samples < d; ++samples) {
        const RationalMatrix mean = stiefel::symmetrised(outer(draw.orthonormal(d, samples)));
        const Rational share = Rational(samples) / (form.squared_dimension ? d * d : d);
        steps.push_back(exactly(
            mean == share * RationalMatrix::Identity(d, d),
            fmt::format("E Π has diagonal {} at d = {}, T = {}", mean(0, 0).str(), d, samples)));
      }
    }
    return all_of(steps);
  };
  return examine(check, SpanBound{},
                 {{"any estimator stays in the samples' span", {.estimate_in_span = false}},
                  {"2‖ΠS*‖² for ‖ΠS*‖²", {.projections = 2}},
                  {"T/d² for T/d", {.squared_dimension = true}}});
}

/// The minimiser at r_s = 1 lies along the top eigenvector of Ŝ, or of Σ^−½ŜΣ^−½.
struct Minimiser {
  bool whitened = false;
};

Term as_term(const Rational& value) {
  return Term(numerator(value).convert_to<int>()) / denominator(value).convert_to<int>();
}

Outcome check_minimiser(const Minimiser& form) {
  const Teacher<RationalMatrix> teacher{
      stiefel::diagonal_of({1, Rational(4) / 5}),
      stiefel::diagonal_of({Rational(12) / 13, Rational(5) / 13})};
  RationalMatrix estimate = RationalMatrix::Zero(2, 2);
  for (const RationalMatrix& g : {stiefel::column_of({3, 0}), stiefel::column_of({0, 4})}) {
    const auto sample = make_sample(teacher, g, 0);
    estimate += sample.y / 2 * outer(sample.x);
  }
  const RationalMatrix whitening = stiefel::inverse_of(teacher.root);
  const RationalMatrix ranked = form.whitened ? whitening * estimate * whitening : estimate;
  const Index top = ranked(0, 0) > ranked(1, 1) ? 0 : 1;

  // Ŝ is diagonal, so the best fit along one axis leaves the other entry as its error.
  const Rational error = square(estimate(1 - top, 1 - top));
  const Term a = Term::variable("v₁");
  const Term b = Term::variable("v₂");
  const Term objective = square(a * a - as_term(estimate(0, 0))) + 2 * square(a * b) +
                         square(b * b - as_term(estimate(1, 1)));
  Outcome outcome = prove({}, objective >= as_term(error));
  outcome.detail = fmt::format(
      "σ = (1, 16/25), s = (12/13, 5/13), samples (3, 0) and (0, 16/5), so Ŝ = diag({}, {}). The "
      "claim that v = Σ^½W fits best along axis {} is {}",
      estimate(0, 0).str(), estimate(1, 1).str(), top + 1, outcome.detail);
  return outcome;
}

Findings minimiser(const Context&) {
  return examine_erratum(check_minimiser, Minimiser{}, {.whitened = true});
}

/// As T grows, M̂ tends to E Ŝ, at a squared distance Σ s_i² (factor · σ_i − 1)² from S*.
struct Bias {
  int factor = 2;
};

Findings limiting_bias(const Context& context) {
  const auto check = [&](const Bias& form) {
    std::vector<Outcome> parts;
    for (Index d = 2; d <= context.by_tier(4, 8); ++d) {
      Symbols symbols;
      const Teacher<PolynomialMatrix> teacher{symbols.diagonal(d), symbols.diagonal(d)};
      const PolynomialMatrix g = symbols.matrix(d, 1);
      const auto sample = make_sample(teacher, g, 0);
      const PolynomialMatrix bias = gaussian_mean(sample.y * outer(sample.x), g) - teacher.signal;
      Polynomial stated;
      for (Index i = 0; i < d; ++i) {
        stated += square(teacher.signal(i, i) * (form.factor * square(teacher.root(i, i)) - 1));
      }
      const Polynomial difference = squared_norm(bias) - stated;
      parts.push_back(exactly(difference == 0, fmt::format("the difference has {} terms at d = {}",
                                                           difference.terms(), d)));
    }
    return all_of(parts);
  };
  return examine(check, Bias{}, {{"σ_i − 1 for 2σ_i − 1", {.factor = 1}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop3.lower_bound",
       .ref = "Proposition 3",
       .title = "the unbiased offline fit needs Ω(d) samples",
       .statement =
           "Put the unbiased ½Σ^−½ŜΣ^−½ in (3.2). Every minimiser M̂ then lies in the span of the T "
           "whitened samples, so ‖M̂ − S*‖² ≥ 1 − ‖ΠS*‖², where Π projects on that span and has "
           "mean (T/d) I. By Markov's inequality, P[‖M̂ − S*‖² ≤ 1 − u] ≤ T/(du).",
       .hypotheses = "Any invertible Σ, r and r_s; ‖S*‖ = 1; T ≤ d; u > 0.",
       .method = "Two sums of squares in the free algebra: projecting on the span lowers the "
                 "objective, and a matrix inside it misses the rest of S*. Rotations do not change "
                 "the law of Π, and its average over signed permutations is computed exactly.",
       .sizes = "the identities in every dimension; the average at d = 2, 3 (4 in the paper tier)",
       .evidence = Evidence::exact,
       .verdict = Verdict::proof_gap,
       .note = "Appendix C reduces the problem to a spectral estimator on the whitened matrix, "
               "which is not what (3.2) computes (prop3.minimiser), and it treats strong "
               "anisotropy only. We know no counterexample to the proposition for r ≫ 1. The "
               "repair bounds one estimator, and says nothing of SGD.",
       .rests_on = {"Equation (3.2)"},
       .run = span_bound},
      {.id = "prop3.minimiser",
       .ref = "Proposition 3",
       .title = "(3.2) follows Ŝ, not the whitened Ŝ",
       .statement = "On the witness, the minimiser Σ^½W of (3.2) lies along the top eigenvector of "
                    "Ŝ itself.",
       .hypotheses = "d = r = 2, r_s = 1, Assumption 1, and two noise-free samples.",
       .method = "Form Ŝ from the library's samples. Z3 compares the best fit along the named "
                 "eigenvector with every W.",
       .sizes = "one witness",
       .evidence = Evidence::exact,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::proof_step,
                          "Section 3.1 has the optimal weights follow the top eigenspace of "
                          "Σ^−½ŜΣ^−½, and Appendix C starts from a low-rank approximation of it.",
                          "The fit to that matrix is weighted by Σ, so it is no truncation, and "
                          "the cited bound on spectral estimators does not apply directly. "
                          "Proposition 3 itself is not refuted; see prop3.lower_bound."},
       .note = "In general M̂ is the positive part of Ŝ cut to rank r_s, by the Eckart–Young "
               "theorem. The witness is small, while Section 3.1 takes r and r_s large: it refutes "
               "the step as a general fact about (3.2), and says nothing of that limit.",
       .rests_on = {"Equation (3.2)"},
       .run = minimiser},
      {.id = "prop3.bias",
       .ref = "Proposition 3",
       .title = "ours: with Ŝ as printed, more samples leave a bias",
       .statement = "Our statement, not the paper's. ‖E Ŝ − S*‖² = Σ s_i² (2σ_i − 1)², which is "
                    "positive as soon as two of the teacher's σ_i differ.",
       .hypotheses = "Assumption 1's alignment.",
       .method = "Exact Gaussian means of the library's sample, with symbolic σ_i and s_i.",
       .sizes = "d = 2 to 4 (8 in the paper tier)",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "For r_s ≥ r the minimiser tends to E Ŝ as T grows, so the distance in Proposition "
               "3 stays positive with unlimited samples too, and does not measure their cost.",
       .rests_on = {"Equation (3.2)"},
       .run = limiting_bias}};
}

}  // namespace quadlaw::verify::prop3
