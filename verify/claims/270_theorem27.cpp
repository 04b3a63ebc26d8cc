// Theorem 27: the steps that join the earlier bounds.
#include <fmt/format.h>

#include <algorithm>

#include "quadlaw/algebra.hpp"
#include "verify/core/claim.hpp"
#include "verify/prover/free_algebra.hpp"
#include "verify/scalars/rational.hpp"
#include "verify/support/scales.hpp"

namespace quadlaw::verify::theorem27 {
namespace {

/// ‖M − L‖² = ‖H − L^f‖² + cross_blocks · ‖R‖² + ‖J − L^r‖².
Findings blocks(const Context&) {
  const auto check = [](int cross_blocks) {
    const FreeMatrix m = FreeMatrix::symbol("M", "d", "d", Kind::symmetric);
    const FreeMatrix flow = FreeMatrix::symbol("L", "d", "d", Kind::diagonal);
    const FreeMatrix fast = FreeMatrix::symbol("P", "d", "d", Kind::diagonal_projector);
    const FreeMatrix rest = FreeMatrix::identity("d") - fast;
    return prove_equal(squared_norm(m - flow), squared_norm(fast * (m - flow) * fast) +
                                                   cross_blocks * squared_norm(fast * m * rest) +
                                                   squared_norm(rest * (m - flow) * rest));
  };
  return examine(check, 2, {{"R counts once", 1}, {"R is dropped", 0}});
}

/// The hypotheses, with Λ_d^step_logs in (B.51) and Λ_d^slow_logs on the slow-block condition.
struct Conditions {
  int step_logs = 8;
  int slow_logs = 0;

  template <class T>
  LogSum<T> vanishing(const Scales<T>& s) const {
    return sum_of<T>({s.theorem_conditions(),
                      {s.d + s.eta + step_logs * s.lambda, s.slow_noise() + slow_logs * s.lambda}});
  }
};

Findings remainders(const Context&) {
  const auto check = [](const Conditions& form) {
    const Scales<Term> s = unknown_scales();
    return prove_vanishing(form.vanishing(s), sum_of<Term>({s.localisation(), s.coherence()}));
  };
  return examine(check, Conditions{},
                 {{"dη → 0 without logarithms", {.step_logs = 0}},
                  {"the slow-block condition without p_d", {.slow_logs = -1}}});
}

/// A schedule on which every scale is d^a Λ_d^b, as the a's and the b's.
Outcome schedule_escapes() {
  const auto tenths = [](int n) { return Rational(n) / 10; };
  const Scales<Rational> of_d{.d = 1,
                              .eta = tenths(-13),
                              .root_width = tenths(4),
                              .tail_start = -1,
                              .tail_growth = tenths(1),
                              .slow_growth = tenths(9)};
  const Scales<Rational> of_log{.lambda = 1, .eta = tenths(-15), .delta = -2, .tail_start = 1};
  using Order = std::pair<Rational, Rational>;
  const auto leading = [&](const auto& sum) {
    const LogSum<Rational> a = sum(of_d);
    const LogSum<Rational> b = sum(of_log);
    Order order{a[0], b[0]};
    for (std::size_t i = 1; i < a.size(); ++i) order = std::max(order, Order{a[i], b[i]});
    return order;
  };
  const Order assumed =
      leading([](const Scales<Rational>& s) { return Conditions{}.vanishing(s); });
  const Order needed =
      leading([](const Scales<Rational>& s) { return sum_times(s.coherence(), s.lambda); });
  return exactly(
      assumed < Order{0, 0} && needed > Order{0, 0},
      fmt::format("at β = 1, ρ = 0.1, a_s = 0.9, r_s = d^0.8, δ = Λ^−2 and "
                  "η = d^−1.3 Λ^−1.5, all that is assumed small is O(d^({}) Λ^({})), yet the "
                  "bound on NηΞ_N is d^({}) Λ^({})",
                  assumed.first.str(), assumed.second.str(), needed.first.str(),
                  needed.second.str()));
}

Findings bootstrap_condition(const Context&) {
  const auto check = [](const Conditions& form) {
    const Scales<Term> s = unknown_scales();
    return prove_vanishing(form.vanishing(s), sum_times(s.coherence(), s.lambda));
  };
  Findings findings = examine(
      check, Conditions{.slow_logs = 1},
      {{"the printed hypotheses", {}}, {"dηΛ_d² → 0 in (B.51)", {.step_logs = 2, .slow_logs = 1}}});
  findings.check = each_of({schedule_escapes(), findings.check});
  return findings;
}

/// The chance that two events both occur is at least this, if they fail with chances a and b.
using Joint = Term (*)(const Term& a, const Term& b);

Outcome joins_events(Joint joint) {
  const auto v = Term::variable;
  const Term both = v("both"), first = v("first only"), second = v("second only");
  const Term a = v("C₁") * v("d^−K"), b = v("C₂") * v("d^−K");
  return prove({v("d^−K") > 0, both >= 0, first >= 0, second >= 0, both + first + second <= 1,
                a <= b, b <= 1, both + first >= 1 - a, both + second >= 1 - b},
               both >= joint(a, b));
}

Findings union_bound(const Context&) {
  return examine<Joint>(
      joins_events, [](const Term& a, const Term& b) { return 1 - a - b; },
      {{"the larger constant serves for both", [](const Term&, const Term& b) { return 1 - b; }},
       {"the events are independent",
        [](const Term& a, const Term& b) { return (1 - a) * (1 - b); }}});
}

}  // namespace

std::vector<Claim> claims() {
  const std::string schedules =
      "every η, δ, r_s and L₂ as functions of d, with η at least a power of 1/d";
  return {
      {.id = "theorem27.union_bound",
       .ref = "Theorem 27",
       .title = "the good events hold together, (B.53)",
       .statement =
           "If two events fail with chances at most C₁d^−K and C₂d^−K, both occur with chance at "
           "least 1 − (C₁ + C₂)d^−K. Five such steps give (B.53), with C the sum of six constants.",
       .hypotheses = "Each of the six events has the chance that its own statement gives. They may "
                     "depend on each other in any way.",
       .method = "Z3, over every joint law of two events.",
       .sizes = "all values",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "The six chances are taken as given. The proof also uses Lemma 26, which is stated "
               "with probability 1 − o(1) only; but all that is random in it is (B.12), which is "
               "part of the first event.",
       .rests_on = {"Lemma 9", "Proposition 14", "Proposition 15", "Proposition 17",
                    "Proposition 18", "Proposition 24"},
       .run = union_bound},
      {.id = "theorem27.blocks",
       .ref = "Theorem 27",
       .title = "ours: ‖M − L‖² splits into its blocks",
       .statement = "Our statement, not the paper's. ‖M − L‖² = ‖H − L^f‖² + 2‖R‖² + ‖J − L^r‖².",
       .hypotheses = "M is symmetric and L is diagonal.",
       .method = "Normal forms in the free algebra, with a diagonal projector on the fast block.",
       .sizes = "every dimension and every k",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note =
           "At this point our copy cites a lemma whose number is missing. This identity serves.",
       .run = blocks},
      {.id = "theorem27.remainders",
       .ref = "Theorem 27",
       .title = "the hypotheses make the remainders vanish",
       .statement =
           "The remainder of Proposition 15 tends to 0, and so do the bounds on δ₀^coh, Θ_N, "
           "dη, 𝔐_h and 𝔅_h, and with them Ξ_N.",
       .hypotheses = "Those of Theorem 27, and p_d ≍ Λ_d.",
       .method =
           "In logarithms each term is linear. Z3 proves that each vanishes, for any schedule.",
       .sizes = schedules,
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .rests_on = {"Lemma 9", "Proposition 15", "Proposition 17", "Proposition 18",
                    "Proposition 24"},
       .run = remainders},
      {.id = "theorem27.bootstrap_condition",
       .ref = "Theorem 27",
       .title = "reaching NηΞ_N → 0 needs one more logarithm",
       .statement = "NηΞ_N → 0, as (B.49) needs, once the slow-block condition is strengthened to "
                    "R_s η p_d Λ_d (d/Z)^a_s → 0.",
       .hypotheses = "The other hypotheses of Theorem 27, and p_d ≍ Λ_d.",
       .method =
           "Exact exponents of one schedule show the gap. Z3 proves the repair in logarithms.",
       .sizes = schedules,
       .evidence = Evidence::proved,
       .verdict = Verdict::proof_gap,
       .note =
           "The proof passes from Θ_N → 0 to NηΞ_N → 0. But Nη ≍ Λ_d and Ξ_N contains Θ_N, whose "
           "bound (B.34) may vanish more slowly than 1/Λ_d. Only the bound is shown to be too "
           "large: we know no counterexample to the theorem. A schedule that meets the "
           "slow-block condition with a power of d to spare is not affected. Our copy has “pd” in "
           "that condition; we read p_d, as in Proposition 18.",
       .rests_on = {"Proposition 18", "Corollary 19", "Proposition 25"},
       .run = bootstrap_condition}};
}

}  // namespace quadlaw::verify::theorem27
