// Proposition 30: the recursion for M = Σ₁^½ΘᵀGΘΣ₁^½.
#include "verify/core/claim.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::prop30 {
namespace {

using stiefel::outer;

/// The drift is AM + MA − 2MBM, with A = ΛΣ₁^linear and B = ΛΣ₁^quadratic.
struct Drift {
  int linear = 2;
  int quadratic = 1;

  template <class Mat>
  Mat of(const Mat& lambda, const Mat& sigma, const Mat& m) const {
    const auto weighted = [&](int power) {
      Mat result = lambda;
      for (int k = 0; k < power; ++k) result = Mat(result * sigma);
      return result;
    };
    return stiefel::riccati(weighted(linear), weighted(quadratic), m);
  }
};

/// Assumption 1 in every dimension: Σ is Σ₁ on the span of Θ, and anything outside it.
struct Aligned {
  FreeMatrix theta = FreeMatrix::symbol("Θ", "d", "r", Kind::orthonormal);
  FreeMatrix root = FreeMatrix::symbol("Σ₁^½", "r", "r", Kind::diagonal);
  FreeMatrix beyond = FreeMatrix::identity("d") - outer(theta);
  FreeMatrix tail = beyond * FreeMatrix::symbol("A", "d", "d", Kind::symmetric) * beyond;
  FreeMatrix sigma = outer(theta * root) + tail;

  FreeMatrix reduce(const FreeMatrix& a) const {
    return root * theta.transpose() * a * theta * root;
  }
};

Outcome drift_on_witness(const Drift& form) {
  const auto teacher = stiefel::small_teacher();
  const RationalMatrix w = stiefel::small_weights();
  const PolynomialMatrix g = Symbols().matrix(3, 1);
  const stiefel::Step<PolynomialMatrix> step{as_polynomials(w),
                                             stiefel::symbolic_sample(teacher, g), 1};
  const RationalMatrix drift =
      teacher.root * as_rationals(gaussian_mean(step.first_order(), g)) * teacher.root;
  const RationalMatrix sigma = outer(teacher.root);
  const RationalMatrix lambda = teacher.signal * stiefel::inverse_of(sigma);
  return stiefel::agrees(
      drift(1, 1), form.of(lambda, sigma, outer(RationalMatrix(teacher.root * w)))(1, 1),
      "at σ = (1, 1/4, 1/9), λ = (40/41, 36/41) and W = (2, 3, 6)/7, the drift of M₂₂");
}

Outcome check_drift(const Drift& form) {
  const Aligned model;
  const auto step = stiefel::free_step();
  const FreeMatrix lambda = FreeMatrix::symbol("Λ", "r", "r", Kind::diagonal);
  const FreeMatrix target =
      model.sigma * model.theta * lambda * model.theta.transpose() * model.sigma;
  return each_of({drift_on_witness(form),
                  prove_equal(model.reduce(step.tangential(target)),
                              form.of(lambda, outer(model.root), model.reduce(step.projector())))});
}

Findings drift(const Context&) {
  return examine_erratum(check_drift, Drift{}, {.linear = 1, .quadratic = 0},
                         {{"Σ₁ is restored in the linear terms only", {.quadratic = 0}}});
}

/// The multiple of the term that comes from Σ outside the teacher's span.
struct SecondOrder {
  int cross = 1;
};

Outcome check_second_order(const SecondOrder& form) {
  const Aligned model;
  const FreeMatrix g = stiefel::free_step().projector();
  const FreeMatrix across = FreeMatrix::identity("d") - g;
  return prove_equal(model.reduce(across * model.sigma * across),
                     square(outer(model.root) - model.reduce(g)) +
                         FreeScalar(form.cross) * model.reduce(g * model.tail * g));
}

Findings second_order(const Context&) {
  return examine(check_second_order, SecondOrder{}, {{"(Σ₁ − M)² alone", {.cross = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "prop30.drift",
           .ref = "Proposition 30",
           .title = "the drift of M needs ΛΣ₁ in place of Λ",
           .statement = "For M = Σ₁^½ΘᵀGΘΣ₁^½, the drift is ΛΣ₁²M + MΣ₁²Λ − 2MΛΣ₁M.",
           .hypotheses = "Assumption 1's alignment, and WᵀW = I.",
           .method = "Reduce the drift of G in the free algebra. The witness integrates the "
                     "first-order step over the library's sample.",
           .sizes = "every d, r and r_s",
           .evidence = Evidence::proved,
           .verdict = Verdict::erratum,
           .erratum =
               Erratum{Severity::typo, "The drift is ΛΣ₁M + MΣ₁Λ − 2MΛM.",
                       "Reading ΛΣ₁ for Λ repairs the recursion. Mode i then grows at the rate "
                       "λ_iσ_i², which gives the α + 2β of (3.1). Under that reading prop36.ratio "
                       "still passes at α = β = ½, and so does Lemma 32 at our pairs with β ≤ α + "
                       "1. For larger β Lemma 32 can fail, as at α = 2, β = 12, unless its event "
                       "has α + 2β for α + β too; see lemma32.corrected_drift."},
           .note = "Our copy writes M without Θ, which the sizes require. Proposition 33 and "
                   "Corollary 37 are not checked again under the new reading.",
           .rests_on = {"Proposition 29"},
           .run = drift},
          {.id = "prop30.second_order",
           .ref = "Proposition 30",
           .title = "the second-order term has a cross part",
           .statement = "Σ₁^½Θᵀ(I − G)Σ(I − G)ΘΣ₁^½ = (Σ₁ − M)² + Σ₁^½ΘᵀGΣ⊥GΘΣ₁^½, where Σ⊥ is the "
                        "part of Σ outside the teacher's span.",
           .hypotheses = "Assumption 1's alignment, and WᵀW = I.",
           .method = "Normal forms in the free algebra.",
           .sizes = "every d, r and r_s",
           .evidence = Evidence::proved,
           .verdict = Verdict::proof_gap,
           .note = "The cross part is positive semidefinite, so the lower bound may drop it, but "
                   "for r < d the upper bound does not follow from (D.3) without it. It is at most "
                   "‖Σ⊥‖₂ M, like the terms that Proposition 31 absorbs. The lower bound also "
                   "leaves out the GΣG term of (D.4), as its proof says.",
           .rests_on = {"Proposition 29"},
           .run = second_order}};
}

}  // namespace quadlaw::verify::prop30
