// Proposition 15: the two identities in its proof.
#include "quadlaw/flow.hpp"
#include "quadlaw/risk.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::prop15 {
namespace {

/// ⟨Δ, 𝓕(M)⟩ = 2‖Σ^½ΔM^½‖².
struct Monotonicity {
  int factor = 2;
  bool swapped = false;  ///< ΔΣ^½ in place of Σ^½Δ

  Outcome check(const OneStep<FreeMatrix>& step) const {
    const FreeMatrix& root = step.teacher.root;
    const FreeMatrix m_root = FreeMatrix::symbol("M^½", "d", "d", Kind::symmetric);
    const Landscape<FreeMatrix> at{step.sigma(), step.teacher.signal, m_root * m_root};
    const FreeMatrix weighted = swapped ? at.delta() * root : root * at.delta();
    const FreeMatrix velocity =
        population_drift(step.teacher, step.student.weights, step.student.width);
    return all_of({same(inner(at.delta(), at.f()), factor * squared_norm(weighted * m_root)),
                   same(inner(step.delta(), step.landscape().f()),
                        factor * squared_norm(velocity) / step.student.width)});
  }

  static std::vector<Wrong<Monotonicity>> wrong() {
    return {{"the 2 is lost", {.factor = 1}}, {"ΔΣ^½ for Σ^½Δ", {.swapped = true}}};
  }
};

struct NamedTerm {
  std::string name;
  FreeScalar value;
};

/// The three first-order terms of ‖Δ'‖² − ‖Δ‖², then the six of the remainder.
std::vector<NamedTerm> expansion_terms(const OneStep<FreeMatrix>& step) {
  const FreeScalar& eta = step.rates.eta;
  const Landscape<FreeMatrix> at = step.landscape();
  const FreeMatrix delta = step.delta();
  const FreeMatrix d = at.drift(step.e());
  const FreeMatrix z = step.z();
  const FreeMatrix q = step.q();
  return {{"⟨Δ, 𝓕⟩", -2 * eta * inner(delta, at.f())},
          {"⟨Δ, 𝓑⟩", -2 * eta * step.e() * inner(delta, at.b())},
          {"⟨Δ, Z⟩", -2 * eta * inner(delta, z)},
          {"‖𝓓‖²", square(eta) * squared_norm(d)},
          {"⟨𝓓, Z⟩", 2 * square(eta) * inner(d, z)},
          {"‖Z‖²", square(eta) * squared_norm(z)},
          {"⟨Δ, Q⟩", -2 * square(eta) * inner(delta, q)},
          {"⟨𝓓 + Z, Q⟩", 2 * eta * square(eta) * inner(d + z, q)},
          {"‖Q‖²", square(square(eta)) * squared_norm(q)}};
}

Findings energy_expansion(const Context&) {
  const OneStep<FreeMatrix> step = free_step();
  const auto energy = [&](const Student<FreeMatrix>& student) {
    return matrix_error(overlaps(step.teacher, student.weights), student.width);
  };
  const FreeScalar change = energy(step.next()) - energy(step.student);
  const std::vector<NamedTerm> terms = expansion_terms(step);
  FreeScalar sum;
  for (const NamedTerm& term : terms) sum = sum + term.value;
  std::vector<Wrong<FreeScalar>> wrong;
  wrong.reserve(terms.size());
  for (const NamedTerm& term : terms) wrong.push_back({"without " + term.name, sum - term.value});
  return examine([&](const FreeScalar& form) { return same(change, form); }, sum, wrong);
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "prop15.monotonicity",
           .ref = "Proposition 15",
           .title = "the drift never raises ‖S* − M‖²",
           .statement = "⟨Δ, 𝓕(M)⟩ = 2‖Σ^½ΔM^½‖², which is not negative.",
           .hypotheses = "Any symmetric Σ^½ and S*, and M positive semidefinite.",
           .method = "In the free algebra, with M as the square of a symmetric symbol; and again "
                     "with the library's M, as 2/r_s times the squared norm of its drift of W.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "The reference for this identity is “??” in our copy, and 𝓕 is not defined "
                   "there. We take 𝓕(M) = ΣΔM + MΔΣ, as Proposition 6 requires.",
           .rests_on = {"Proposition 6"},
           .run = along<Monotonicity, route::free_algebra>},
          {.id = "prop15.expansion",
           .ref = "Proposition 15",
           .title = "the change of ‖S* − M‖² in one step",
           .statement = "One step changes ‖Δ‖² by −2η⟨Δ, 𝓕⟩ − 2ηe⟨Δ, 𝓑⟩ − 2η⟨Δ, Z⟩ plus the "
                        "printed remainder of six terms.",
           .hypotheses = "Any symmetric Σ^½ and S*, any W, b, η and sample.",
           .method = "In the free algebra, evaluate the library's matrix error before and after "
                     "the library's step, and compare with the nine terms.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Proposition 6"},
           .run = energy_expansion}};
}

}  // namespace quadlaw::verify::prop15
