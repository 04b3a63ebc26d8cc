// Proposition 34: the size of R_so. Here a = ηy/(2r_s), v = Gx and u = x − v.
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_moments.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::prop34 {
namespace {

using stiefel::outer;

/// (1 + c²) times what (D.2) takes the mean of, which is affine in 1/(1 + c²).
FreeMatrix cleared_remainder(const stiefel::Step<FreeMatrix>& step) {
  return step.c_squared() * step.second_order(0) + step.second_order(1);
}

/// a²‖v‖²(1 − damping · c²) uuᵀ − pull · a²‖u‖² vvᵀ ⪯ remainder ⪯ a²‖v‖² uuᵀ − relief · a²‖u‖² vvᵀ.
struct Pathwise {
  int damping = 2;
  int pull = 2;
  int relief = 0;
};

Outcome check_pathwise(const Pathwise& form) {
  const auto step = stiefel::free_step();
  const FreeMatrix u = step.outside();
  const FreeMatrix v = step.inside();
  const FreeScalar gain = stiefel_gain(step.h, step.sample.y);
  const FreeMatrix closed =
      square(gain) * (squared_norm(v) * outer(u) - squared_norm(u) * outer(v)) -
      2 * gain * step.c_squared() * stiefel::sym(u * v.transpose());

  // Along any direction k, put s = a‖v‖ kᵀu, t = a‖u‖ kᵀv and c = a‖u‖‖v‖.
  const Term s = Term::variable("s");
  const Term t = Term::variable("t");
  const Term c = Term::variable("c");
  const Term remainder = (s * s - t * t - 2 * c * s * t) / (1 + c * c);
  return all_of({prove_equal(cleared_remainder(step), closed),
                 prove({}, remainder <= s * s - form.relief * t * t),
                 prove({}, remainder >= (1 - form.damping * c * c) * s * s - form.pull * t * t)});
}

Findings pathwise(const Context&) {
  return examine(check_pathwise, Pathwise{},
                 {{"no factor 1 − 2c²", {.damping = 0}},
                  {"vvᵀ once in the lower bound", {.pull = 1}},
                  {"the upper bound keeps −vvᵀ", {.relief = 1}}});
}

struct Sizes {
  Rational share = 1;        ///< of each constant
  bool inside_only = false;  ///< tr GΣ in place of tr Σ
  bool width_once = false;   ///< tr GΣ in place of its square
};

Findings moments(const Context& context) {
  struct Means {
    std::string name;
    stiefel::Moments state;
    RationalMatrix first;
    RationalMatrix second;
    RationalMatrix last;
  };
  std::vector<Means> all;
  for (const stiefel::State& state : stiefel::states(context)) {
    const stiefel::Moments m(state);
    all.push_back({state.name, m, m.mean({2, 0, 1}, outer(m.u)), m.mean({2, 1, 0}, outer(m.v)),
                   m.mean({4, 1, 2}, outer(m.u))});
  }
  const auto check = [&](const Sizes& form) {
    const Rational low = form.share * stiefel::pairing_bound(2, 2);
    const Rational high = form.share * stiefel::pairing_bound(4, 4);
    std::vector<Outcome> parts;
    for (const auto& [name, m, first, second, last] : all) {
      const Rational trace = form.inside_only ? m.inside_trace : m.trace;
      const RationalMatrix outside = m.inside_trace * m.outside_covariance;
      const Rational again = form.width_once ? 1 : m.inside_trace;
      parts.push_back(stiefel::ordered(first, low * outside, "the first bound at " + name));
      parts.push_back(stiefel::ordered(second, low * trace * m.inside_covariance,
                                       "the second bound at " + name));
      parts.push_back(
          stiefel::ordered(last, high * trace * again * outside, "the last bound at " + name));
    }
    return all_of(parts);
  };
  return examine(check, Sizes{},
                 {{"77 for 78", {.share = Rational(77) / 78}},
                  {"tr GΣ for tr Σ", {.inside_only = true}},
                  {"tr GΣ for its square", {.width_once = true}}});
}

/// Whether the remainder includes the retraction's terms.
struct Trace {
  bool retracted = true;
};

Findings traceless(const Context&) {
  const auto check = [](const Trace& form) {
    const auto step = stiefel::free_step();
    return prove_equal((form.retracted ? cleared_remainder(step) : step.second_order(0)).trace(),
                       0);
  };
  return examine(check, Trace{}, {{"without the retraction", {.retracted = false}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop34.pathwise",
       .ref = "Proposition 34",
       .title = "ours: two polynomials bracket the remainder",
       .statement =
           "Our statement, not the paper's. Let a = ηy/(2r_s), v = Gx and u = x − v. What (D.2) "
           "takes the mean of lies between a²‖v‖²(1 − 2c²) uuᵀ − 2a²‖u‖² vvᵀ and a²‖v‖² uuᵀ.",
       .hypotheses = "WᵀW = I, for any sample and any step size.",
       .method =
           "The free algebra gives its closed form, (a²‖v‖²uuᵀ − a²‖u‖²vvᵀ − 2ac² sym(uvᵀ))/(1 "
           "+ c²). Z3 proves both bounds on the quadratic form.",
       .sizes = "every d and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .rests_on = {"Equation (D.2)"},
       .run = pathwise},
      {.id = "prop34.moments",
       .ref = "Proposition 34",
       .title = "R_so is no larger than the right side of (D.5)",
       .statement =
           "E y²‖v‖²uuᵀ ⪯ 78 tr(GΣ) E uuᵀ, E y²‖u‖²vvᵀ ⪯ 78 tr(Σ) GΣG, and E y⁴‖u‖²‖v‖⁴uuᵀ ⪯ "
           "1545180 tr(Σ) tr(GΣ)² E uuᵀ, where E uuᵀ = (I − G)Σ(I − G). With "
           "prop34.pathwise, ±R_so is at most a constant times the right side of (D.5).",
       .hypotheses = "WᵀW = I, ‖S*‖ = 1, and no label noise.",
       .method = "Exact Gaussian moments, and the order decided on rationals. The constants count "
                 "Wick pairings, so they do not depend on d.",
       .sizes = stiefel::kStateSizes,
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note =
           "The paper does not define ∼. We read it as a bound on size, which is what its proof "
           "shows. With noise, the constants grow with its moments.",
       .rests_on = {"Equation (D.2)"},
       .run = moments},
      {.id = "prop34.trace",
       .ref = "Proposition 34",
       .title = "ours: R_so has trace zero",
       .statement = "Our statement, not the paper's. What (D.2) takes the mean of has trace 0, for "
                    "every sample.",
       .hypotheses = "WᵀW = I.",
       .method = "Normal forms in the free algebra.",
       .sizes = "every d and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note =
           "The right side of (D.5) has positive trace, so ∼ there cannot mean that the two sides "
           "are within positive constants of each other.",
       .rests_on = {"Equation (D.2)"},
       .run = traceless}};
}

}  // namespace quadlaw::verify::prop34
