// Equation (B.1): the prediction error.
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::eqB_1 {
namespace {

/// y − ŷ = ⟨Δ, ξ⟩ + e + ε.
struct Residual {
  int bias_sign = 1;
  bool centred = true;  ///< ξ, and not χ

  Outcome check(const OneStep<FreeMatrix>& step) const {
    return all_of({same(prediction(step.student, step.sample().x),
                        inner(step.m(), step.chi()) - step.student.bias),
                   same(step.rho(), inner(step.delta(), centred ? step.xi() : step.chi()) +
                                        bias_sign * step.e() + step.noise)});
  }

  static std::vector<Wrong<Residual>> wrong() {
    return {{"−e for e", {.bias_sign = -1}}, {"χ for ξ", {.centred = false}}};
  }
};

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "eqB_1.residual",
           .ref = "Equation (B.1)",
           .title = "the prediction error",
           .statement = "ŷ = ⟨M, χ⟩ − b, and y − ŷ = ⟨S* − M, χ − I⟩ + e + ε with e = b − tr M.",
           .hypotheses = "Any symmetric Σ^½ and S*, any W, b and sample.",
           .method = "Run the library's label and prediction in the free algebra.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Equation (1.1)"},
           .run = along<Residual, route::free_algebra>}};
}

}  // namespace quadlaw::verify::eqB_1
