// Lemma 7: the logistic recursion (B.8). Each item is one step of an induction on n.
#include "quadlaw/logistic.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::lemma7 {
namespace {

struct Step {
  Term a = Term::variable("a");
  Term c = Term::variable("c");
  Term theta = Term::variable("θ");
  Term bound = Term::variable("bound");  ///< the induction's bound on a_n
  Term next = logistic_step(a, c);

  Formula in_range(const Term& largest_c = Term(1) / 2) const {
    return a >= 0 && a <= 1 && c > 0 && c <= largest_c;
  }
};

Findings range(const Context&) {
  const Step s;
  const auto check = [&](const Term& largest_c) {
    return prove({s.in_range(largest_c)}, s.a <= s.next && s.next <= 1);
  };
  return examine(check, Term(1) / 2, {{"c up to 0.51", Term(51) / 100}});
}

Findings upper(const Context&) {
  const Step s;
  const auto check = [&](const Term& factor) {
    return prove({s.in_range(), s.a <= s.bound}, s.next <= s.bound * factor);
  };
  return examine(check, square(1 + s.c), {{"power n for 2n", 1 + s.c}, {"1 + 2c", 1 + 2 * s.c}});
}

Findings lower(const Context&) {
  const Step s;
  const auto check = [&](const Term& factor) {
    return prove({s.in_range(), s.bound <= s.a, s.a <= s.theta, s.theta < 1},
                 s.next >= s.bound * factor);
  };
  return examine(check, square(1 + s.c * (1 - s.theta)),
                 {{"θ is dropped", square(1 + s.c)}, {"θ for 1 − θ", square(1 + s.c * s.theta)}});
}

Findings contraction(const Context&) {
  const Step s;
  const auto check = [&](const Term& factor) {
    return prove({s.in_range(), s.theta > 0, s.a >= s.theta}, 1 - s.next <= factor * (1 - s.a));
  };
  return examine(check, 1 - 2 * s.c * s.theta,
                 {{"3cθ for 2cθ", 1 - 3 * s.c * s.theta}, {"θ is dropped", 1 - 2 * s.c}});
}

Claim item(const std::string& id, const std::string& title, const std::string& statement,
           Findings (*run)(const Context&)) {
  return {.id = "lemma7." + id,
          .ref = "Lemma 7",
          .title = title,
          .statement = statement,
          .hypotheses = "0 < c ≤ ½ and 0 ≤ a_n ≤ 1.",
          .method = "Z3 over the reals, on the library's logistic step.",
          .sizes = "all values",
          .evidence = Evidence::proved,
          .verdict = Verdict::holds,
          .note = "One step is proved. Where the item speaks of every n, induction gives the rest.",
          .run = run};
}

}  // namespace

std::vector<Claim> claims() {
  return {item("range", "(i) the recursion rises and stays in [0, 1]", "a_n ≤ a_{n+1} ≤ 1.", range),
          item("upper", "(ii) it grows by at most (1 + c)² a step",
               "If a_n ≤ B, then a_{n+1} ≤ B(1 + c)².", upper),
          item("lower", "(iii) below θ it grows geometrically",
               "If B ≤ a_n ≤ θ < 1, then a_{n+1} ≥ B(1 + c(1 − θ))².", lower),
          item("contraction", "(iv) above θ the shortfall contracts, (B.9)",
               "If a_n ≥ θ > 0, then 1 − a_{n+1} ≤ (1 − 2cθ)(1 − a_n).", contraction)};
}

}  // namespace quadlaw::verify::lemma7
