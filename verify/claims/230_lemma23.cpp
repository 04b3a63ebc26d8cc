// Lemma 23: the bounds (B.42) to (B.45) on the fast block.
//
// Each left side is a sum over coordinates, so each proof is the step that adds one coordinate.
// They use M_ij² ≤ M_ii M_jj, which Corollary 19's first claim proves.
#include "quadlaw/algebra.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::lemma23 {
namespace {

/// What is known of a fast coordinate i, and of its entries in a further column of E and of R.
struct Row {
  explicit Row(const std::string& i)
      : root(Term::variable("√ℓ_" + i)),
        h(Term::variable("h_" + i)),
        e(Term::variable("E_" + i + "a")),
        r(Term::variable("R_" + i + "b")) {}

  Term root;
  Term h;
  Term e;
  Term r;
  Term root_a = Term::variable("√ℓ_a");
  Term rest = Term::variable("J_bb");  ///< what column b adds to θ
  Term x = Term::variable("X");
  Term half = Term::variable("ε/2");

  Term level() const { return square(root); }
  Formula matched() const { return root > 0 && 4 * half < 1 && within(h / level() - 1, half); }
  Formula coherent() const {
    return root > 0 && root_a > 0 && x >= 0 && within(e, x * root * root_a);
  }
  Formula positive() const { return rest >= 0 && square(r) <= h * rest; }
};

/// (B.42), with share · ε/2 on either side.
Findings sandwich(const Context&) {
  const auto check = [](const Term& share) {
    const Row i("i");
    return prove({i.root > 0, i.matched()}, (1 - share * i.half) * i.level() <= i.h &&
                                                i.h <= (1 + share * i.half) * i.level());
  };
  return examine(check, Term(1), {{"ε/4 for ε/2", Term(1) / 2}});
}

/// The terms X² Σℓ̃_a and (1 + ε/2)θ that (B.43) to (B.45) are made of.
struct Bounds {
  int extra_x = 0;      ///< 1 for X³
  int extra_theta = 0;  ///< 1 for θ²
  int coherence = 1;
  int rest = 1;
  int slack = 1;  ///< of ε/2

  Term from_fast(const Row& i) const {
    return coherence * (extra_x == 1 ? i.x : 1) * square(i.x * i.root_a);
  }
  Term from_rest(const Row& i) const {
    return rest * (extra_theta == 1 ? i.rest : 1) * (1 + slack * i.half) * i.rest;
  }
};

Findings leak(const Context&) {
  const auto check = [](const Bounds& form) {
    const Row i("i");
    return prove({i.root > 0, i.matched(), i.coherent(), i.positive()},
                 square(i.e) <= i.level() * form.from_fast(i) &&
                     square(i.r) <= i.level() * form.from_rest(i));
  };
  return examine(check, Bounds{},
                 {{"θ is dropped", {.rest = 0}}, {"X² is dropped", {.coherence = 0}}});
}

Findings squared_coherence(const Context&) {
  const auto check = [](const Bounds& form) {
    const Row i("i");
    const Row j("j");
    return prove({i.coherent(), j.coherent()},
                 within(i.e * j.e, i.root * j.root * form.from_fast(i)));
  };
  return examine(check, Bounds{}, {{"X³ for X²", {.extra_x = 1}}});
}

/// Nothing keeps the rows apart, so this covers Γ_ii too.
Findings cross_gram(const Context&) {
  const auto check = [](const Bounds& form) {
    const Row i("i");
    const Row j("j");
    return prove({i.root > 0, j.root > 0, i.matched(), j.matched(), i.positive(), j.positive()},
                 within(i.r * j.r, i.root * j.root * form.from_rest(i)));
  };
  return examine(check, Bounds{},
                 {{"θ² for θ", {.extra_theta = 1}}, {"h_i is taken to be ℓ̃_i", {.slack = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  const std::string hypotheses = "W_n ≤ ε⋆/2 < ¼, ℓ̃ > 0 and M ⪰ 0.";
  const std::string method = "Z3 proves the bound on each term of the sum over coordinates.";
  const std::string sizes = "every dimension and every k";
  return {{.id = "lemma23.sandwich",
           .ref = "Lemma 23",
           .title = "(B.42): the diagonal is near its logistic",
           .statement = "(1 − ε⋆/2) ℓ̃_i ≤ h_i ≤ (1 + ε⋆/2) ℓ̃_i.",
           .hypotheses = hypotheses,
           .method = "Z3 proves it from the definition of W_n.",
           .sizes = sizes,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .run = sandwich},
          {.id = "lemma23.leak",
           .ref = "Lemma 23",
           .title = "(B.43): what leaks from a fast mode",
           .statement = "q_i^f / ℓ̃_i ≤ 2σ_i (X² Σ_a ℓ̃_a + (1 + ε⋆/2) θ).",
           .hypotheses = hypotheses,
           .method = method,
           .sizes = sizes,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "Σℓ̃_a ≤ √k, since ℓ̃_a ≤ s_a by Lemma 7, so C depends on k and σ₁ alone.",
           .rests_on = {"Lemma 21"},
           .run = leak},
          {.id = "lemma23.squared_coherence",
           .ref = "Lemma 23",
           .title = "(B.44): E² is second order in the coherence",
           .statement = "|(E²)_ij| / √(ℓ̃_i ℓ̃_j) ≤ X² Σ_a ℓ̃_a.",
           .hypotheses = "ℓ̃ > 0.",
           .method = method,
           .sizes = sizes,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "Σℓ̃_a ≤ √k, since ℓ̃_a ≤ s_a by Lemma 7, so C depends on k alone.",
           .run = squared_coherence},
          {.id = "lemma23.cross_gram",
           .ref = "Lemma 23",
           .title = "(B.45): θ controls Γ = RRᵀ",
           .statement = "|Γ_ij| / √(ℓ̃_i ℓ̃_j) ≤ (1 + ε⋆/2) θ, also for i = j. So (B.45) holds with "
                        "C = 2 + ε⋆.",
           .hypotheses = hypotheses,
           .method = method,
           .sizes = sizes,
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .rests_on = {"Proposition 6"},
           .run = cross_gram}};
}

}  // namespace quadlaw::verify::lemma23
