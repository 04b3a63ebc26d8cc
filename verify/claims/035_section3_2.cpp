// Section 3.2: the student's variance, the sign of Phase 1, and the closing remark.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/prover/wick.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::section3_2 {
namespace {

/// E ŷ² = 2‖M‖² at b = centring · tr M.
struct Variance {
  int centring = 1;
};

Outcome check_variance(const Variance& form) {
  const FreeMatrix root = FreeMatrix::symbol("Σ^½", "d", "d", Kind::symmetric);
  const FreeMatrix g = FreeMatrix::symbol("g", "d", kOne);
  Student<FreeMatrix> student{FreeMatrix::symbol("W", "d", "r_s"), 0, FreeScalar::symbol("r_s")};
  const FreeMatrix m = student_matrix(Teacher<FreeMatrix>{root, root}, student);
  student.bias = form.centring * m.trace();
  return prove_equal(gaussian_mean(square(prediction(student, root * g)), g), 2 * squared_norm(m));
}

Findings variance(const Context&) {
  return examine(check_variance, Variance{}, {{"b = 0", {.centring = 0}}});
}

/// The Riemannian gradient of −yŷ is (factor/r_s) (I − G) y xxᵀW.
struct Gradient {
  int factor = -2;
};

/// To first order in η, the mean change of G₁₁ under W − η∇, with r_s = 1.
Rational mean_gain_in_overlap(const Gradient& form) {
  const PolynomialMatrix g = Symbols().matrix(3, 1);
  const stiefel::Step<PolynomialMatrix> step{as_polynomials(stiefel::small_weights()),
                                             stiefel::symbolic_sample(stiefel::small_teacher(), g),
                                             0};
  return gaussian_mean(-2 * form.factor * step.gradient()(0) * step.weights(0), g).constant();
}

Outcome check_gradient(const Gradient& form) {
  const Rational gain = mean_gain_in_overlap(form);
  const Outcome learns = exactly(
      gain > 0, fmt::format("at σ = (1, 1/4, 1/9), λ = (40/41, 36/41) and W = (2, 3, 6)/7, the "
                            "overlap with θ₁ moves by {} η + O(η²) on average",
                            gain.str()));

  const auto step = stiefel::free_step();
  const FreeScalar width = FreeScalar::symbol("r_s");
  const FreeMatrix any = FreeMatrix::symbol("D", "d", "r_s");
  const FreeMatrix direction = any - step.projector() * any;
  return each_of({learns, prove_equal(stiefel::loss_slope(step, width, direction),
                                      form.factor / width * inner(step.gradient(), any))});
}

Findings phase_one_sign(const Context&) {
  return examine_erratum(check_gradient, Gradient{}, {.factor = 1},
                         {{"the 2 is lost", {.factor = -1}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "section3_2.variance",
       .ref = "Section 3.2",
       .title = "the student's variance is 2‖M‖²",
       .statement = "E ŷ² = 2‖Σ^½WWᵀΣ^½‖²/r_s².",
       .hypotheses = "Any W and Σ, with the bias that centres the prediction.",
       .method = "Wick's rule in the free algebra, on the library's prediction.",
       .sizes = "every d and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .run = variance},
      {.id = "section3_2.sign",
       .ref = "Section 3.2",
       .title = "Phase 1 must add (I − WWᵀ) y xxᵀW",
       .statement = "The Riemannian gradient of −yŷ is −(2/r_s)(I − WWᵀ) y xxᵀW, so descent adds "
                    "a positive multiple of (I − WWᵀ) y xxᵀW.",
       .hypotheses = "WᵀW = I, and any sample.",
       .method = "Differentiate the library's prediction along any direction out of the span "
                 "of W, in the free algebra, and compare with the library's step. The witness "
                 "is an exact Gaussian mean.",
       .sizes = "every d and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::typo,
                          "The gradient is +(I − WWᵀ) y xxᵀW, and Phase 1 subtracts it, which "
                          "moves W away from the teacher.",
                          "Appendix D analyses the step with the right sign, so no conclusion "
                          "changes. The factor 2/r_s only rescales η."},
       .run = phase_one_sign},
      {.id = "section3_2.optimal",
       .ref = "Section 3.2",
       .title = "Õ(r_eff) is information-theoretically optimal",
       .statement = "No estimator needs fewer than r_eff samples, up to logarithms.",
       .evidence = Evidence::none,
       .verdict = Verdict::unchecked,
       .note = "The paper states no lower bound, and names neither a class of teachers nor an "
               "accuracy. The answer turns on them: an estimator that is told Σ and Assumption 1 "
               "knows every θ_j without a sample."}};
}

}  // namespace quadlaw::verify::section3_2
