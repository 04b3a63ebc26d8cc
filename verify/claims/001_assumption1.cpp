// The teacher (1.1) and Assumption 1: the label, its mean and its variance.
#include "verify/support/direct_sum.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::assumption1 {
namespace {

/// y = xᵀTx − tr TΣ + ε with T = ΘΛΘᵀ, and Ey = 0.
struct Label {
  bool centred_by_sigma = true;  ///< tr TΣ, and not tr T

  Outcome check(OneStep<FreeMatrix> step) const {
    const FreeMatrix theta = FreeMatrix::symbol("Θ", "d", "r");
    const FreeMatrix t =
        theta * FreeMatrix::symbol("Λ", "r", "r", Kind::diagonal) * theta.transpose();
    step.teacher.signal = step.teacher.root * t * step.teacher.root;
    const Sample<FreeMatrix> sample = step.sample();
    const FreeScalar y = inner(sample.x, t * sample.x) -
                         (centred_by_sigma ? t * step.sigma() : t).trace() + step.noise;
    return all_of({same(mean_over(step, y), 0), same(sample.y, y),
                   same(mean_over(step, sample.x * sample.x.transpose()), step.sigma())});
  }

  static std::vector<Wrong<Label>> wrong() { return {{"centred as if Σ = I", {false}}}; }
};

/// Ey² = 2 Σ σ_j²λ_j² + Eε², where the θ_j are eigenvectors of Σ.
struct Variance {
  int factor = 2;
  bool sigma_squared = true;

  Outcome check(OneStep<FreeMatrix> step) const {
    const FreeMatrix theta = axes("Θ", "r");
    const FreeMatrix root = FreeMatrix::symbol("√σ", "r", "r", Kind::diagonal);
    const FreeMatrix lambda = FreeMatrix::symbol("Λ", "r", "r", Kind::diagonal);
    step.teacher.root =
        theta * root * theta.transpose() + direct_sum("Σ^½", {}, {axes("V", "d − r")});
    step.teacher.signal =
        step.teacher.root * theta * lambda * theta.transpose() * step.teacher.root;
    const FreeScalar energy = squared_norm((sigma_squared ? root * root : root) * lambda);
    return same(mean_over(step, square(step.sample().y)), factor * energy + step.variance);
  }

  static std::vector<Wrong<Variance>> wrong() {
    return {{"the 2 is lost", {.factor = 1}}, {"σλ² for σ²λ²", {.sigma_squared = false}}};
  }
};

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "eq1_1.label",
       .ref = "Equation (1.1)",
       .title = "the labels are centred",
       .statement = "The label (1.1) has mean 0. It is the label that the library draws, with "
                    "S* = Σ^½ΘΛΘᵀΣ^½, and the library's input has covariance Σ.",
       .hypotheses = "Any Σ, Θ and Λ; centred noise, independent of x.",
       .method = "Write (1.1) in the free algebra, take its mean by Wick's rule, and compare it "
                 "with the library's sample.",
       .sizes = "every d and r",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .run = along<Label, route::free_algebra>},
      {.id = "assumption1.variance",
       .ref = "Assumption 1",
       .title = "the normalisation fixes the labels' variance",
       .statement = "Ey² = 2 Σ σ_j²λ_j² + Eε², which the normalisation makes 2 + Eε².",
       .hypotheses = "The θ_j are orthonormal eigenvectors of Σ; centred noise, independent of x.",
       .method = "Square the library's label in the free algebra and apply Wick's rule.",
       .sizes = "every d and r",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .rests_on = {"Equation (1.1)"},
       .run = along<Variance, route::free_algebra>}};
}

}  // namespace quadlaw::verify::assumption1
