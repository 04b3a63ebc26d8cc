// Appendix D.4: alignment as a linear regression. Its sample count is under Theorem 4.
#include "verify/core/claim.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::appendixD_alignment {
namespace {

struct Reduction {
  bool frobenius = false;   ///< the penalty is ‖A‖², not tr A
  bool transposed = false;  ///< A = ΩᵀΩ
};

Outcome check_reduction(const Reduction& form) {
  const auto step = stiefel::free_step();
  const FreeMatrix omega = FreeMatrix::symbol("Ω", "r_s", "r_s");
  const FreeMatrix a = stiefel::outer(form.transposed ? omega.transpose() : omega);
  const Student<FreeMatrix> student{step.weights * omega, FreeScalar::symbol("b"),
                                    FreeScalar::symbol("r_s")};
  const FreeMatrix feature = stiefel::outer(step.weights.transpose() * step.sample.x);
  return all_of({prove_equal(squared_norm(omega), form.frobenius ? squared_norm(a) : a.trace()),
                 prove_equal(prediction(student, step.sample.x),
                             inner(a, feature) / student.width - student.bias)});
}

Findings reduction(const Context&) {
  return examine(check_reduction, Reduction{},
                 {{"‖A‖² for tr A", {.frobenius = true}}, {"A = ΩᵀΩ", {.transposed = true}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "appendixD.nuclear_norm",
           .ref = "Appendix D",
           .title = "alignment is regression with a trace penalty",
           .statement = "With A = ΩΩᵀ, the prediction is ⟨A, WᵀxxᵀW⟩/r_s − b, which is linear in "
                        "A, and ‖Ω‖² = tr A, which is the nuclear norm of A.",
           .hypotheses = "WᵀW = I, and any Ω, b and x.",
           .method = "Normal forms in the free algebra, on the library's prediction.",
           .sizes = "every d and r_s",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "A ranges over positive semidefinite matrices, not over all symmetric ones.",
           .run = reduction},
          {.id = "appendixD.bernstein",
           .ref = "Appendix D",
           .title = "the closing step, by matrix Bernstein",
           .statement = "The matrix Bernstein inequality, with the quadratic variations of "
                        "Corollary 37, completes the analysis of Phase 1.",
           .evidence = Evidence::none,
           .verdict = Verdict::unchecked,
           .note = "No bound or probability is stated. The paper refers to a like argument in "
                   "another work, which we have not checked.",
           .rests_on = {"Corollary 37"}},
          {.id = "appendixD.alignment_cost",
           .ref = "Appendix D",
           .title = "alignment costs O(r_s² polylog d)",
           .statement = "The alignment problem can be solved to within O(1/log d) in O(r_s² "
                        "polylog d) operations.",
           .evidence = Evidence::none,
           .verdict = Verdict::unchecked,
           .note = "No algorithm is named, nor what the tolerance measures. The count also assumes "
                   "polylog d samples; see theorem4.alignment_samples."}};
}

}  // namespace quadlaw::verify::appendixD_alignment
