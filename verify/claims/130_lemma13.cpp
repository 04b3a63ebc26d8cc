// Lemma 13: the recursion for the bias error.
#include "quadlaw/risk.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::lemma13 {
namespace {

/// (B.24): e' = (1 − η/(4δ) − ηs) e + ηa + ηζ − η² tr Q, with a = 2 tr ΣM² − 2 tr T*M.
struct BiasRecursion {
  int s_factor = 1;
  int a_sign = 1;
  int q_sign = -1;

  Outcome check(const OneStep<FreeMatrix>& step) const {
    const FreeScalar& eta = step.rates.eta;
    const FreeMatrix m = step.m();
    const FreeScalar a =
        2 * (step.sigma() * m * m).trace() - 2 * (step.sigma() * step.teacher.signal * m).trace();
    const FreeScalar zeta = step.zeta(mean_over(step, step.rho() * step.u()));
    const Student<FreeMatrix> next = step.next();
    return same(bias_error(overlaps(step.teacher, next.weights), next.width, next.bias),
                (1 - eta / (4 * step.rates.delta) - s_factor * eta * step.s()) * step.e() +
                    a_sign * eta * a + eta * zeta + q_sign * square(eta) * step.q().trace());
  }

  static std::vector<Wrong<BiasRecursion>> wrong() {
    return {{"s is dropped", {.s_factor = 0}},
            {"−a for a", {.a_sign = -1}},
            {"+η² tr Q", {.q_sign = 1}}};
  }
};

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "lemma13.recursion",
           .ref = "Lemma 13",
           .title = "the bias recursion (B.24)",
           .statement = "One step maps e to (1 − η/(4δ) − ηs) e + ηa + ηζ − η² tr Q, where "
                        "s = tr ΣM, a = 2 tr ΣM² − 2 tr T*M, and ζ is (B.21).",
           .hypotheses = "Any symmetric Σ^½ and S*, any W, b, η and δ ≠ 0; centred noise.",
           .method = "In the free algebra, take the library's step and its bias error. The mean "
                     "inside ζ comes from Wick's rule, not from the paper's formula for it.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Proposition 6"},
           .run = along<BiasRecursion, route::free_algebra>}};
}

}  // namespace quadlaw::verify::lemma13
