// Corollary 19: the rest block J and the cross block R are small when θ = tr J is.
#include <cmath>

#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/ladder.hpp"

namespace quadlaw::verify::cor19 {
namespace {

/// M_ij² ≤ factor · M_ii M_jj survives the addition of a neuron, sign · vvᵀ.
struct Minor {
  Term factor = 1;
  int sign = 1;
};

Findings minors(const Context&) {
  const auto check = [](const Minor& form) {
    const auto v = Term::variable;
    const Term a = v("M_ii"), b = v("M_jj"), c = v("M_ij"), x = v("v_i"), y = v("v_j");
    return prove({a >= 0, b >= 0, square(c) <= form.factor * a * b},
                 square(c + form.sign * x * y) <=
                     form.factor * (a + form.sign * x * x) * (b + form.sign * y * y));
  };
  return examine(
      check, Minor{},
      {{"with a factor ½", {.factor = Term(1) / 2}}, {"M is only symmetric", {.sign = -1}}});
}

/// ‖J‖ ≤ θ^rest_power and RRᵀ ⪯ θ^cross_power H.
struct BlockBounds {
  int rest_power = 1;
  int cross_power = 1;
};

Findings blocks(const Context& context) {
  const auto check = [&](const BlockBounds& form) {
    Instances draw(context.seed);
    for (Index d = 2; d <= context.by_tier(6, 12); ++d) {
      for (const Index width : {Index{1}, Index{2}, d + 1}) {  // width 1 gives equality
        Student<RationalMatrix> student = draw.student(d, width);
        student.weights /= Rational(2 * d);  // so that θ < 1
        const RationalMatrix m = student_matrix(draw.teacher(d, d), student);
        const Index k = d / 2;
        const RationalMatrix rest = m.bottomRightCorner(d - k, d - k);
        const RationalMatrix cross = m.topRightCorner(k, d - k);
        const RationalMatrix fast = m.topLeftCorner(k, k);
        const auto theta_to = [&](int power) {
          return power == 1 ? rest.trace() : square(rest.trace());
        };
        if (squared_norm(rest) > square(theta_to(form.rest_power)) ||
            !is_psd(theta_to(form.cross_power) * fast - cross * cross.transpose())) {
          return exactly(false, fmt::format("a bound fails at d = {}, r_s = {}", d, width));
        }
      }
    }
    return exactly(true, "both bounds hold on every instance");
  };
  return examine(check, BlockBounds{},
                 {{"‖J‖ ≤ θ²", {.rest_power = 2}}, {"‖R‖ ≲ θ for √θ", {.cross_power = 2}}});
}

/// ‖R‖ ≲ θ^cross_power, for a covariance with this β.
struct RestDecay {
  double beta = 1;
  double cross_power = 0.5;
};

Findings on_paths(const Context& context) {
  const auto ladder_for = [&](double beta) {
    return climb(context, "d", {{32, 24}, {512, 4}}, [&](double d) {
      const PowerLaw law{
          .alpha = 2.5 - 2 * beta, .beta = beta, .d = static_cast<Index>(d), .r = 16};
      return Regime{law, 16, {0.2 / d, 0.4 / std::sqrt(d)}, 1.5};
    });
  };
  const PathLadder decaying = ladder_for(1);
  const auto theta = [](const Path& path) { return path.rest.sup; };
  const auto check = [&](const RestDecay& form) {
    const PathLadder ladder = form.beta == 1 ? decaying : ladder_for(form.beta);
    return each_of(
        {ladder.vanishes(theta, 0.5, "sup θ"),
         ladder.vanishes([](const Path& p) { return p.rest.integral; }, 0.3, "Θ_N"),
         ladder.keeps_under([](const Path& p) { return p.rest_norm.sup; }, theta, 0.2, "sup ‖J‖"),
         ladder.keeps_under([](const Path& p) { return p.cross_norm.sup; },
                            [&](const Path& p) { return std::pow(theta(p), form.cross_power); },
                            0.15, "sup ‖R‖"),
         learned(ladder)});
  };
  return examine(check, RestDecay{},
                 {{"‖R‖ ≲ θ for √θ", {.cross_power = 1}}, {"β = 0, so no ρ exists", {.beta = 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "cor19.minors",
       .ref = "Corollary 19",
       .title = "θ controls the rest and cross blocks",
       .statement = "M_ij² ≤ M_ii M_jj at every width. Summed over the entries of a block, this is "
                    "‖J‖ ≤ θ and ‖R‖² ≤ θ tr H.",
       .hypotheses = "M is a sum of matrices vvᵀ, one for each neuron.",
       .method = "Z3 proves the step of the induction on the neurons, which starts from M = 0.",
       .sizes = "every dimension and width",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "The paper gives no proof. With tr H ≤ 5√k, the limits of ‖J‖ and ‖R‖ follow from "
               "that of θ.",
       .rests_on = {"Proposition 6"},
       .run = minors},
      {.id = "cor19.blocks",
       .ref = "Corollary 19",
       .title = "‖J‖ ≤ θ and RRᵀ ⪯ θH, on rationals",
       .statement = "‖J‖ ≤ θ and RRᵀ ⪯ θH, so that ‖R‖²_op ≤ θ‖H‖_op.",
       .hypotheses = "Any weights.",
       .method = "Form M with the library, and decide both exactly. Width 1 gives equality.",
       .sizes = "d = 2 to 6 (12 in the paper tier), k = ⌊d/2⌋, r_s = 1, 2 and d + 1",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .run = blocks},
      {.id = "cor19.paths",
       .ref = "Corollary 19",
       .title = "the rest and cross blocks vanish on SGD paths",
       .statement = "sup θ_n, Θ_N, sup ‖J_n‖ and sup ‖R_n‖ all fall as d grows.",
       .hypotheses = "α = ½, β = 1, t̄ = 1.5, η = 0.2/d and δ = 0.4/√d.",
       .method = "θ must fall at least as d^−0.5 and Θ_N as d^−0.3. ‖J‖ must keep pace with θ, and "
                 "‖R‖ with √θ, within 0.2 and 0.15 in the exponent.",
       .sizes = "d = 32 and 512, r = r_s = 16",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .note = "The paper states no rate. The width is fixed, where Lemma 9 wants it above log d "
               "by a large factor.",
       .rests_on = {"Proposition 15", "Proposition 17", "Proposition 18"},
       .false_alarm = std::nullopt,
       .run = on_paths}};
}

}  // namespace quadlaw::verify::cor19
