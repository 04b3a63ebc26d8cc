// Equation (A.2) and the normalisation before it.
#include "quadlaw/logistic.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::eqA_2 {
namespace {

/// With S* = Σ^½TΣ^½/Z: Z²‖S*‖² = ‖TΣ‖², ΣS* = S*Σ = ΣTΣ/Z, and τ_i² ≤ σ₁²s_i² for each mode.
struct Normalisation {
  bool z_has_sigma = true;  ///< Z = ‖TΣ‖, and not ‖T‖
  bool largest = true;      ///< σ₁, and not σ_r

  Outcome check() const {
    const FreeMatrix root = FreeMatrix::symbol("Σ^½", "d", "d", Kind::diagonal);
    const FreeMatrix t = FreeMatrix::symbol("T", "d", "d", Kind::diagonal);
    const FreeScalar z = FreeScalar::symbol("Z");
    const FreeMatrix sigma = root * root;
    const FreeMatrix signal = 1 / z * (root * t * root);

    const Mode<Term> mode{Term::variable("sigma"), Term::variable("s")};
    const Term first = Term::variable("sigma_1");
    const Term last = Term::variable("sigma_r");
    return all_of(
        {same(square(z) * squared_norm(signal), squared_norm(z_has_sigma ? t * sigma : t)),
         same(sigma * signal, signal * sigma), same(sigma * signal, 1 / z * (sigma * t * sigma)),
         prove({0 < last, last <= mode.sigma, mode.sigma <= first},
               square(mode.rate()) <= square((largest ? first : last) * mode.signal))});
  }
};

Findings normalisation(const Context&) {
  return examine([](const Normalisation& form) { return form.check(); }, Normalisation{},
                 {{"Z = ‖T‖", {.z_has_sigma = false}}, {"σ_r for σ₁", {.largest = false}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "eqA_2.normalisation",
           .ref = "Equation (A.2)",
           .title = "‖S*‖ = 1 and ‖T*‖ ≤ σ₁",
           .statement = "With Z = ‖TΣ‖, S* has norm 1, T* = ΣS* = S*Σ = ΣTΣ/Z, and ‖T*‖ ≤ σ₁.",
           .hypotheses = "Σ and T are diagonal, 0 < σ_i ≤ σ₁, and Z is not 0.",
           .method = "The identities in the free algebra. Z3 proves τ_i² ≤ σ₁²s_i² for the "
                     "library's mode, and the bound is the sum of these over i.",
           .sizes = "every d and r",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Assumption 1"},
           .run = normalisation}};
}

}  // namespace quadlaw::verify::eqA_2
