// Equation (B.7): the ideal flow, as a matrix recursion and mode by mode.
#include "quadlaw/logistic.hpp"
#include "verify/support/direct_sum.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::eqB_7 {
namespace {

/// L' = L + η(T*L + LT* − 2LΣL) + η²(T* − ΣL) L (T* − LΣ).
struct Flow {
  int saturation = 2;
  int second_order = 1;

  Outcome check(const OneStep<FreeMatrix>& step) const {
    const Mode<FreeScalar> mode{FreeScalar::symbol("σ"), FreeScalar::symbol("s")};
    const FreeScalar level = FreeScalar::symbol("ℓ");
    const FreeMatrix axis = axes("e_i", kOne);
    const auto with_entry = [&](const std::string& name, const FreeScalar& entry) {
      return direct_sum(name, {{entry, axis}}, {axes("V", "d − 1")});
    };
    const FreeMatrix sigma = with_entry("Σ", mode.sigma);
    const FreeMatrix t = sigma * with_entry("S*", mode.signal);
    const FreeMatrix l = with_entry("L", level);
    const FreeScalar& eta = step.rates.eta;
    const FreeMatrix next = l + eta * (t * l + l * t - saturation * (l * sigma * l)) +
                            second_order * square(eta) * ((t - sigma * l) * l * (t - l * sigma));
    return same(next * axis, ideal_step(level, mode, eta) * axis);
  }

  static std::vector<Wrong<Flow>> wrong() {
    return {{"LΣL for 2LΣL", {.saturation = 1}}, {"the η² term is dropped", {.second_order = 0}}};
  }
};

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "eqB_7.modes",
           .ref = "Equation (B.7)",
           .title = "the ideal flow acts mode by mode",
           .statement = "The matrix recursion keeps L diagonal and maps each entry ℓ to "
                        "ℓ(1 + η(τ − σℓ))². Beyond the teacher's rank, τ = 0.",
           .hypotheses = "Σ, S* and L share the eigenvector in question; any η.",
           .method = "In the free algebra, apply the matrix recursion to that eigenvector, and "
                     "compare with the library's scalar step.",
           .sizes = "every d",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .run = along<Flow, route::free_algebra>}};
}

}  // namespace quadlaw::verify::eqB_7
