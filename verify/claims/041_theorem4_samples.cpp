// Theorem 4: how many samples Phase 2 needs. support/few_samples.hpp gives the argument.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "quadlaw/risk.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/few_samples.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::theorem4_samples {
namespace {

using stiefel::inverse_of;
using stiefel::outer;

struct Argument {
  int bias_sign = -1;          ///< the fit uses b = sign · min y
  bool smallest_sigma = true;  ///< K⁻¹ is bounded through σ_d, or through σ₁
  int penalty_floor = 0;       ///< λ is above this
};

/// The steps that concern matrices, on one instance with r_s = 4, so that √r_s = 2.
std::vector<Outcome> matrix_steps(const Argument& form, Instances& draw, Index d, Index count) {
  const auto teacher = draw.teacher(d, d);
  const RationalMatrix w = draw.orthonormal(d, 4);
  const RationalMatrix x = teacher.root * draw.matrix(d, count);
  const RationalMatrix z = x.transpose() * w;
  const RationalMatrix k_inverse = inverse_of(outer(z));

  // Symbols stand for min y and the √c_j, so the labels are arbitrary.
  Symbols symbols;
  const Polynomial least = symbols.scalar();
  const PolynomialMatrix root_c = symbols.diagonal(count);
  PolynomialMatrix omega = PolynomialMatrix::Zero(4, 4);
  omega.leftCols(count) = as_polynomials(Rational(2) * z.transpose() * k_inverse) * root_c;
  const Student<PolynomialMatrix> fit{as_polynomials(w) * omega, form.bias_sign * least, 4};
  bool fits = true;
  Polynomial tau;
  for (Index j = 0; j < count; ++j) {
    fits = fits && prediction(fit, as_polynomials(x.col(j))) == least + square(root_c(j, j));
    tau += square(root_c(j, j)) * k_inverse(j, j);
  }

  const RationalMatrix c = overlaps(teacher, w).covariance;
  const Index index = form.smallest_sigma ? d - 1 : 0;
  const RationalMatrix white = z * inverse_of(c) * z.transpose();
  const RationalMatrix white_inverse = inverse_of(white);
  const Index rest = count - 1;
  const RationalMatrix cross = white.bottomLeftCorner(rest, 1);
  const Rational distance =
      white(0, 0) - inner(cross, inverse_of(white.bottomRightCorner(rest, rest)) * cross);

  const RationalMatrix any = draw.matrix(4, 4);
  const RationalMatrix m = student_matrix(teacher, Student<RationalMatrix>{w * any, 0, 4});
  return {exactly(fits, fits ? "Ω fits every label" : "Ω misses a label"),
          exactly(squared_norm(omega) == 4 * tau, "‖Ω‖²/r_s against τ"),
          stiefel::ordered(square(teacher.root(index, index)) * k_inverse, white_inverse,
                           "the bound on K⁻¹ by the whitened samples"),
          stiefel::agrees(white_inverse(0, 0) * distance, 1, "(K⁻¹)₁₁ times the squared distance"),
          exactly(squared_norm(m) <= square(m.trace()) &&
                      m.trace() <= square(teacher.root(0, 0)) * squared_norm(any) / 4,
                  "‖M‖ ≤ tr M ≤ σ₁‖Ω‖²/r_s")};
}

Findings argument(const Context& context) {
  const auto check = [&](const Argument& form) {
    Instances draw(context.seed);
    std::vector<Outcome> steps;
    for (Index d = 5; d <= context.by_tier(6, 9); ++d) {
      std::ranges::move(matrix_steps(form, draw, d, 2 + d % 2), std::back_inserter(steps));
    }
    const Term lambda = Term::variable("λ");
    const Term loss = Term::variable("loss");
    const Term size = Term::variable("‖Ω‖²/r_s");
    const Term tau = Term::variable("τ");
    const Term norm = Term::variable("‖M‖");
    const Term overlap = Term::variable("⟨S*, M⟩");
    steps.push_back(
        prove({lambda > form.penalty_floor, loss >= 0, loss + lambda * size <= lambda * tau},
              size <= tau));
    steps.push_back(prove({overlap <= norm, norm <= tau, tau <= 1},
                          1 - 2 * overlap + norm * norm >= square(1 - tau)));
    return all_of(steps);
  };
  return examine(check, Argument{},
                 {{"b = +min y", {.bias_sign = 1}},
                  {"σ₁ for σ_d", {.smallest_sigma = false}},
                  {"λ need not be positive", {.penalty_floor = -1}}});
}

/// T = (log d)^samples and r_s = d/(log d)^narrowing.
struct Family {
  int beta_percent;
  int samples;
  int narrowing;
  long digits;  ///< d = 10^digits
};

/// Where the floor is said to reach: the families as they are, or with β or T replaced.
struct Reach {
  std::optional<int> beta_percent{};
  bool enough_samples = false;  ///< T = r_s d^−β
};

using FloorTest = Outcome (*)(const Ball& floor, const Ball& log_d, const std::string& what);

Outcome along_families(const Reach& form, FloorTest test) {
  std::vector<Outcome> parts;
  for (const Family& family : {Family{35, 2, 1, 16}, {10, 5, 2, 32}, {90, 10, 5, 1000}}) {
    for (const long power : {1, 4, 16}) {
      const int percent = form.beta_percent.value_or(family.beta_percent);
      const Ball beta = Ball(percent) / 100;
      const Ball log_d = power * family.digits * log(Ball(10));
      const Ball width = exp(log_d) / pow(log_d, family.narrowing);
      const Ball count =
          form.enough_samples ? width * exp(-beta * log_d) : pow(log_d, family.samples);
      parts.push_back(test(
          risk_floor(TauBound{}.tau({log_d, beta, count, width})), log_d,
          fmt::format("for every W and λ at β = {}, d = 10^{}, T = {:.3g} and r_s = d/(log d)^{}, "
                      "with probability 1 − 2/log d, the floor under the risk is",
                      percent / 100.0, power * family.digits, midpoint(count), family.narrowing)));
    }
  }
  return all_of(parts);
}

Findings limit(const Context&) {
  const auto check = [](const Reach& form) {
    return along_families(form, [](const Ball& floor, const Ball& log_d, const std::string& what) {
      return certainly_at_least(floor, 1 - 1 / log_d, what);
    });
  };
  Findings findings = examine(check, Reach{},
                              {{"the floor covers β = 1 too", {.beta_percent = 100}},
                               {"the floor covers T = r_s d^−β too", {.enough_samples = true}}});
  // A risk that tends to 0 must leave room for the floor below ½.
  findings.printed =
      along_families({}, [](const Ball& floor, const Ball&, const std::string& what) {
        return certainly_at_most(floor, Ball(1) / 2,
                                 "a risk that tends to 0 must get below ½, but " + what);
      });
  return findings;
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "theorem4.alignment_samples",
       .ref = "Theorem 4",
       .title = "for β < 1, polylog d samples cannot align",
       .statement = "With probability 1 − 2/log d, for every λ > 0, the excess risk after Phase 2 "
                    "is at least (1 − τ)₊², where τ = 4(u + u²) T d^β log d/(r_s − T − 1), u² = "
                    "log(2T log d) and T = T_align < r_s − 1. So T_align must reach r_s d^−β, up "
                    "to logarithms. For β < 1 and any polylogarithmic T_align, the excess risk is "
                    "at least 1 − o(1), and 1 is that of predicting zero.",
       .hypotheses = "Theorem 4's own: σ_i = i^−β, r_s ≥ d/polylog d, any α and r, and T_align any "
                     "power of log d. No label noise. W is any matrix with orthonormal columns "
                     "that does not depend on Phase 2's samples, so any η and any length of Phase "
                     "1 are covered. λ may depend on the samples.",
       .method = "theorem4.alignment_argument checks the deterministic steps. Lemma 39 bounds the "
                 "labels, and Markov's inequality with the mean of 1/χ² bounds tr K⁻¹; "
                 "theorem4.alignment_bound tests both. Ball arithmetic then certifies a risk of at "
                 "least 1 − 1/log d along three families.",
       .sizes = "β = 0.1, 0.35, 0.9; T_align up to (log d)¹⁰; d = 10¹⁶ to 10¹⁶⁰⁰⁰",
       .evidence = Evidence::certified,
       .verdict = Verdict::erratum,
       .erratum =
           Erratum{Severity::result,
                   "Theorem 4 gives the rate (3.1) for T_align ≫ polylog d and a suitable λ. "
                   "Appendix D.4 says that T_align = polylog d brings the risk down to O(1/log d).",
                   "This sample count fails for β < 1. Nothing here refutes the analysis of Phase "
                   "1, the case β ≥ 1, or the total of Õ(r_eff) samples: r_s d^−β is itself of "
                   "order r_eff, up to logarithms."},
       .note = "We read T_align ≫ polylog d as D.4 does: some fixed power of log d is enough. The "
               "limit follows from the formula, since τ is a power of log d times d^(β−1). If ≫ "
               "means beyond every power of log d, then T_align = d^((1−β)/2) meets it and τ still "
               "tends to 0. The formula for all sizes is derived on paper: its matrix steps are "
               "machine-checked at r_s = 4 only, and its probability steps are tested at a few "
               "sizes. The corrected count is shown to be necessary, and not to be sufficient. The "
               "variants show where the floor stops, and not that the risk is small there.",
       .rests_on = {"Appendix D"},
       .run = limit},
      {.id = "theorem4.alignment_argument",
       .ref = "Theorem 4",
       .title = "ours: few samples force a small Ω, whatever λ is",
       .statement = "Our statement, not the paper's. Let K be the Gram matrix of the Wᵀx_j, and τ "
                    "= Σ (y_j − min y)(K⁻¹)_jj. Some Ω fits every label with ‖Ω‖²/r_s = τ, so "
                    "Phase 2's risk is at least (1 − σ₁τ)₊². Also σ_d (K⁻¹)_jj is at most 1 over "
                    "the squared distance of the whitened sample j from the span of the others.",
       .hypotheses = "WᵀW = I, ‖S*‖ = 1, λ > 0, and T_align ≤ r_s samples in general position.",
       .method = "The fit through the library's prediction, with symbolic labels; the matrix "
                 "inequalities on rationals; the two scalar steps by Z3.",
       .sizes = "d = 5, 6 (to 9 in the paper tier), r_s = 4, T_align = 2, 3",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "These are the steps of our argument for theorem4.alignment_samples. The paper does "
               "not state them.",
       .run = argument}};
}

}  // namespace quadlaw::verify::theorem4_samples
