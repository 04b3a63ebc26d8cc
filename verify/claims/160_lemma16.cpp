// Lemma 16: the trace of M over a set of coordinates.
#include "verify/scalars/term.hpp"
#include "verify/support/direct_sum.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::lemma16 {
namespace {

/// What the diagonal entry i of the drift depends on.
template <class T>
struct Entry {
  T sigma;
  T tau;
  T level;   ///< M_ii
  T column;  ///< ‖M e_i‖²

  T drift(const T& e) const { return (2 * tau + sigma * e) * level - 2 * sigma * column; }
};

/// tr PM' = tr PM + η tr P𝓕♯ + η tr PZ + η² tr PQ, and Entry::drift is the entry of 𝓕♯.
Outcome reduces_to_entries() {
  const OneStep<FreeMatrix> step = free_step();
  const FreeMatrix p = FreeMatrix::symbol("P", "d", "d", Kind::diagonal_projector);
  const auto part = [&](const FreeMatrix& a) { return (p * a).trace(); };
  const FreeScalar& eta = step.rates.eta;

  const FreeMatrix axis = axes("e_i", kOne);
  const FreeMatrix rest = axes("V", "d − 1");
  const FreeScalar sigma = FreeScalar::symbol("σ");
  const FreeScalar tau = FreeScalar::symbol("τ");
  const Landscape<FreeMatrix> at{direct_sum("Σ", {{sigma, axis}}, {rest}),
                                 direct_sum("S*", {{tau / sigma, axis}}, {rest}),
                                 FreeMatrix::symbol("M", "d", "d", Kind::symmetric)};
  const Entry<FreeScalar> entry{sigma, tau, inner(axis, at.m * axis), squared_norm(at.m * axis)};
  const FreeScalar e = FreeScalar::symbol("e");
  return all_of(
      {same(part(step.next_m()), part(step.m()) + eta * part(step.landscape().drift(step.e())) +
                                     eta * part(step.z()) + square(eta) * part(step.q())),
       same(inner(axis, at.drift(e) * axis), entry.drift(e))});
}

/// Each entry of 𝓕♯ in P is at most (2τ(P) + σ(P)|e|) M_ii.
struct Growth {
  int tau_factor = 2;
  bool absolute = true;
};

Findings trace_recursion(const Context&) {
  const Outcome reduction = reduces_to_entries();
  const auto check = [&](const Growth& form) {
    const auto real = Term::variable;
    const Entry<Term> entry{real("sigma"), real("tau"), real("M_ii"), real("column")};
    const Term sigma = real("sigma_P");
    const Term tau = real("tau_P");
    const Term e = real("e");
    const Term size = real("abs_e");
    const Term rate = form.tau_factor * tau + sigma * (form.absolute ? size : e);
    return each_of(
        {reduction, prove({0 < entry.sigma, entry.sigma <= sigma, 0 <= entry.tau, entry.tau <= tau,
                           0 <= entry.level, square(entry.level) <= entry.column, 0 <= size,
                           square(size) == square(e)},
                          entry.drift(e) <= rate * entry.level)});
  };
  return examine(check, Growth{},
                 {{"τ for 2τ", {.tau_factor = 1}}, {"e for |e|", {.absolute = false}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "lemma16.trace",
           .ref = "Lemma 16",
           .title = "the projector trace recursion (B.30)",
           .statement = "For a diagonal projector P, one step takes u = tr PM to at most "
                        "(1 + 2ητ(P) + ησ(P)|e|) u + η tr PZ + η² tr PQ.",
           .hypotheses = "Σ and S* diagonal and not negative, M positive semidefinite, η ≥ 0.",
           .method = "The free algebra takes the trace of the library's step and finds each "
                     "diagonal entry of the drift. Z3 bounds that entry, and (B.30) is the sum of "
                     "these bounds over P.",
           .sizes = route::kEverySize,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Proposition 6"},
           .run = trace_recursion}};
}

}  // namespace quadlaw::verify::lemma16
