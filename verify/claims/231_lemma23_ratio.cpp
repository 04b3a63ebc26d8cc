// Lemma 23, (B.46): an off-diagonal entry grows no faster than the geometric mean of its diagonals.
#include "quadlaw/logistic.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::lemma23_ratio {
namespace {

struct Conditions {
  Term largest_rate = Term(1) / 4;  ///< of ητ₁
  bool tied_to_spectrum = true;     ///< ε* < σ_min/(2σ_max), and not merely ε* < ½
};

/// One fast mode. The ratio sees η only through ησ, and is unchanged when every σ is multiplied
/// and every s, ℓ and h divided by one number. So η = σ_i = 1 loses nothing.
struct Fast {
  Mode<Term> mode;
  Term level;  ///< ℓ̃
  Term entry;  ///< h

  Fast(const std::string& index, const Term& sigma)
      : mode{sigma, Term::variable("s_" + index)},
        level(Term::variable("ℓ_" + index)),
        entry(Term::variable("h_" + index)) {}

  Term growth() const { return 1 + mode.rate() - mode.sigma * level; }
  Formula tracks(const Term& share) const {
    return level > 0 && level <= mode.signal && (1 - share) * level <= entry &&
           entry <= (1 + share) * level;
  }
};

Outcome ratio_in_unit_interval(const Conditions& form) {
  const Fast i("i", 1);
  const Fast j("j", Term::variable("σ_j"));
  const Term share = (form.tied_to_spectrum ? j.mode.sigma : 1) / 4;  // the largest ε*/2
  const Term above =
      1 + i.mode.rate() + j.mode.rate() - (i.mode.sigma + j.mode.sigma) * (i.entry + j.entry);
  const Term below = i.growth() * j.growth();
  const std::vector<Formula> given{j.mode.sigma > 0,
                                   j.mode.sigma <= 1,
                                   j.mode.signal <= i.mode.signal,
                                   i.mode.rate() <= form.largest_rate,
                                   i.tracks(share),
                                   j.tracks(share)};
  return all_of({prove(given, above >= 0), prove(given, below > 0), prove(given, above <= below),
                 prove({}, ideal_step<Term>(j.level, j.mode, 1) == j.level * square(j.growth()))});
}

Findings ratio(const Context&) {
  return examine(ratio_in_unit_interval, Conditions{},
                 {{"ητ₁ up to ½", {.largest_rate = Term(1) / 2}},
                  {"any ε* below ½", {.tied_to_spectrum = false}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "lemma23.ratio",
           .ref = "Lemma 23",
           .title = "the ratio (B.46) lies in [0, 1]",
           .statement = "0 ≤ 1 + ηc_ij ≤ (1 + η(τ_i − σ_i ℓ̃_i))(1 + η(τ_j − σ_j ℓ̃_j)), and the "
                        "right side is positive.",
           .hypotheses = "σ_j ≤ σ_i, s_j ≤ s_i, ητ_i ≤ ¼ and 0 < ℓ̃ ≤ s; (B.42) with "
                         "ε* ≤ σ_j/(2σ_i).",
           .method = "Z3 over the reals, after scaling η and σ_i to 1. It also proves that the "
                     "denominator's factors are those of the library's ideal step.",
           .sizes = "all values",
           .evidence = Evidence::proved,
           .verdict = Verdict::holds,
           .note = "Large d is needed only to give ℓ̃ ≤ s. The paper does not define σ_min and "
                   "σ_max; it is enough that they range over the fast block.",
           .rests_on = {"Lemma 7", "Lemma 21"},
           .run = ratio}};
}

}  // namespace quadlaw::verify::lemma23_ratio
