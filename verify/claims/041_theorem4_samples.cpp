// Theorem 4: how many samples Phase 2 needs.
//
// Let Z hold the T < r_s rows Wᵀx_j, K = ZZᵀ and c_j = y_j − min y. Some Ω fits every label with
// ‖Ω‖²/r_s = τ = Σ c_j (K⁻¹)_jj. Whatever λ > 0 is, the minimiser's penalty is no larger, so its M
// has trace at most σ₁τ, and its risk is at least (1 − σ₁τ)². Here σ₁ = 1.
#include <fmt/format.h>

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <iterator>

#include "quadlaw/random.hpp"
#include "quadlaw/risk.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/ball.hpp"
#include "verify/scalars/term.hpp"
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

/// A statement that the risk is at least, or at most, some level.
struct Risk {
  bool small = false;
};

/// A floor under the risk can prove that it is large, and can refute that it is small.
Outcome by_floor(const Risk& form, const Ball& tau, const Ball& level, const std::string& where) {
  const Ball floor = square(max(0, 1 - tau));
  const Outcome above = certainly_at_least(floor, level, where + ", the floor under the risk");
  if (above.truth != Truth::yes) return {Truth::undecided, above.detail};
  return exactly(!form.small, above.detail);
}

/// T ≤ (log d)^samples and r_s ≥ d/(log d)^narrowing.
struct Family {
  int beta_percent;
  int samples;
  int narrowing;
  long digits;  ///< d = 10^digits
};

/// A bound on τ that fails with probability at most 2/log d.
Ball tau_bound(const Family& family) {
  const Ball log_d = family.digits * log(Ball(10));
  const Ball count = pow(log_d, family.samples);
  const Ball width = exp(log_d) / pow(log_d, family.narrowing);
  const Ball sigma_d = exp(-log_d * family.beta_percent / 100);
  // Lemma 39 and a union bound: every |y_j| is below 2u + 2u², but with probability 1/log d.
  const Ball u = sqrt(log(2 * count * log_d));
  // A whitened sample's squared distance from the others is χ² with k = r_s − T + 1 degrees, and
  // E 1/χ² = 1/(k − 2). Markov's inequality then costs a factor log d.
  return 4 * (u + u * u) * log_d * count / (sigma_d * max(0, width - count - 1));
}

Outcome check_limit(const Risk& form) {
  std::vector<Outcome> parts;
  for (const Family& first : {Family{35, 2, 1, 16}, {10, 5, 2, 32}, {90, 10, 5, 1000}}) {
    for (const long power : {1, 4, 16}) {
      Family family = first;
      family.digits *= power;
      parts.push_back(by_floor(
          form, tau_bound(family), 1 - 1 / (family.digits * log(Ball(10))),
          fmt::format("for every W and λ at β = 0.{}, d = 10^{}, T = (log d)^{} and r_s = d/(log "
                      "d)^{}, with probability 1 − 2/log d",
                      family.beta_percent, family.digits, family.samples, family.narrowing)));
    }
  }
  return all_of(parts);
}

Findings limit(const Context&) { return examine_erratum(check_limit, Risk{}, {.small = true}); }

constexpr Index kWidth = 5909;  // ⌊d/log d⌋ at d = 2¹⁶
constexpr Index kCount = 123;   // ⌈log² d⌉
constexpr Index kRank = 32;
constexpr long kGrid = 1024;

/// A proved lower bound on the least eigenvalue of an integer matrix, or 0. If K − mI − LLᵀ is
/// diagonally dominant then K ⪰ mI. Every sum here is an integer below 2⁵³, and so exact.
long least_eigenvalue_bound(const Matrix<double>& k) {
  const double m = std::floor(k.trace() / kCount * 2 / 3);
  const Matrix<double> shift = m * Matrix<double>::Identity(kCount, kCount);
  const Matrix<double> factor = Matrix<double>(k - 1.02 * shift).llt().matrixL();
  const Matrix<double> rest = k - shift - outer(Matrix<double>(factor.array().round()));
  const bool dominant = (2 * rest.diagonal().array() >= rest.array().abs().rowwise().sum()).all();
  return dominant ? static_cast<long>(m) : 0;
}

/// τ for one fixed draw at α = 0.6 and β = 0.1, where W spans the first r_s coordinates.
Ball witness_tau() {
  const Vector<double> root = power_law_spectrum({0.6, 0.1, kWidth, kRank}).sigma.cwiseSqrt();
  const Matrix<double> z =
      (root.asDiagonal() * normals({.seed = 1}, kWidth, {0, kCount}) * kGrid).array().round();

  std::vector<Ball> labels(kCount);
  Ball energy;
  for (Index i = 0; i < kRank; ++i) {
    const Mode<Ball> mode = power_law_mode<Ball>(i + 1, Ball(6) / 10, Ball(1) / 10, 1);
    energy = energy + square(mode.signal);
    for (Index j = 0; j < kCount; ++j) {
      const Ball x = Ball(static_cast<long>(z(i, j))) / kGrid;
      labels[j] = labels[j] + mode.signal * (x * x / mode.sigma - 1);
    }
  }
  Ball least = labels[0];
  Ball sum;
  for (const Ball& label : labels) {
    least = min(least, label);
    sum = sum + label;
  }
  return (sum - kCount * least) / sqrt(energy) * kGrid * kGrid /
         least_eigenvalue_bound(z.transpose() * z);
}

Findings witness(const Context&) {
  const Ball tau = witness_tau();
  const auto check = [&](const Risk& form) {
    return by_floor(form, tau, Ball(1) / 2, "for every λ");
  };
  return examine(check, Risk{}, {{"the risk is below ½", {.small = true}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "theorem4.alignment_samples",
       .ref = "Theorem 4",
       .title = "for β < 1, polylog d samples cannot align",
       .statement =
           "With probability 1 − 2/log d, for every λ > 0, the excess risk after Phase 2 is at "
           "least (1 − τ)₊², where τ = 4(u + u²) T d^β log d/(r_s − T − 1), u² = log(2T log "
           "d) and T = T_align < r_s − 1. So T_align must reach r_s d^−β, up to logarithms. For β "
           "< 1 "
           "and any polylogarithmic T_align, the excess risk is at least 1 − o(1), and 1 is that "
           "of predicting zero.",
       .hypotheses =
           "Theorem 4's own: σ_i = i^−β, r_s ≥ d/polylog d, any α and r, and T_align any "
           "power of log d. No label noise. W is any matrix with orthonormal columns that "
           "does not depend on Phase 2's samples, so any η and any length of Phase 1 are "
           "covered. λ may depend on the samples.",
       .method = "theorem4.alignment_argument checks the deterministic steps. Lemma 39 bounds the "
                 "labels, and Markov's inequality with the mean of 1/χ² bounds tr K⁻¹. Ball "
                 "arithmetic then certifies a risk of at least 1 − 1/log d along three families.",
       .sizes = "β = 0.1, 0.35, 0.9; T_align up to (log d)¹⁰; d = 10¹⁶ to 10¹⁶⁰⁰⁰",
       .evidence = Evidence::certified,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::result,
                          "With a suitable λ, T_align = polylog d samples give the rate (3.1); "
                          "Appendix D.4 adds that they bring the risk down to O(1/log d).",
                          "This sample count fails for β < 1. Nothing here refutes the analysis of "
                          "Phase 1, the case β ≥ 1, or the total of Õ(r_eff) samples: r_s d^−β is "
                          "itself of order r_eff, up to logarithms."},
       .note = "We read T_align ≫ polylog d as D.4 does: some fixed power of log d is enough. The "
               "limit follows from the formula, since τ is a power of log d times d^(β−1). If ≫ "
               "means beyond every power of log d, then T_align = d^((1−β)/2) meets it and τ still "
               "tends to 0. The formula for all sizes is derived on paper: its matrix steps are "
               "machine-checked at r_s = 4 only, and its probability steps are not. The "
               "corrected count is shown to be necessary, and not to be sufficient.",
       .rests_on = {"Appendix D"},
       .run = limit},
      {.id = "theorem4.alignment_argument",
       .ref = "Theorem 4",
       .title = "few samples force a small Ω, whatever λ is",
       .statement =
           "Let K be the Gram matrix of the Wᵀx_j, and τ = Σ (y_j − min y)(K⁻¹)_jj. Some Ω "
           "fits every label with ‖Ω‖²/r_s = τ, so Phase 2's risk is at least (1 − σ₁τ)₊². "
           "Also σ_d (K⁻¹)_jj is at most 1 over the squared distance of the whitened "
           "sample j from the span of the others.",
       .hypotheses = "WᵀW = I, ‖S*‖ = 1, λ > 0, and T_align ≤ r_s samples in general position.",
       .method = "The fit through the library's prediction, with symbolic labels; the matrix "
                 "inequalities on rationals; the two scalar steps by Z3.",
       .sizes = "d = 5, 6 (to 9 in the paper tier), r_s = 4, T_align = 2, 3",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "These are the steps of our argument for theorem4.alignment_samples. The paper does "
               "not state them.",
       .run = argument},
      {.id = "theorem4.alignment_witness",
       .ref = "Theorem 4",
       .title = "a perfect W is not enough, on one draw",
       .statement =
           "On one fixed set of samples, Phase 2 ends with a risk of at least ½ for every λ > "
           "0, although W contains the teacher, so that ideal alignment has risk 0.",
       .hypotheses = "α = 0.6, β = 0.1, no noise, and W the first r_s coordinates. The inputs are "
                     "rounded to multiples of 2⁻¹⁰ before they are labelled.",
       .method = "K is formed without rounding, an integer Cholesky certificate bounds its least "
                 "eigenvalue, and the labels are enclosed in balls.",
       .sizes = "d = 2¹⁶, r = 32, r_s = ⌊d/log d⌋ = 5909, T_align = ⌈log² d⌉ = 123",
       .evidence = Evidence::certified,
       .verdict = Verdict::holds,
       .note = "One draw cannot refute an asymptotic statement. It shows that the effect of "
               "theorem4.alignment_samples is present at a size that can be run.",
       .run = witness}};
}

}  // namespace quadlaw::verify::theorem4_samples
