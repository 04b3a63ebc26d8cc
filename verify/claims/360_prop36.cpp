// Proposition 36: the reference sequence R, and the sums of the limiting flow M.
#include <fmt/format.h>

#include <algorithm>

#include "quadlaw/algebra.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/ball.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::prop36 {
namespace {

/// One mode of D.3.1's flow is M' = M + 2η(λσM − λM²).
template <class T>
T euler_step(const T& m, const T& linear, const T& quadratic, const T& eta) {
  return m * (1 + 2 * eta * (linear - quadratic * m));
}

struct Reference {
  bool inverted = false;        ///< M/R in place of R/M
  bool starts_at_rank = false;  ///< R₀ = κ(r_u/d)Σ₁₁ in place of κ(r_s/d)Σ₁₁
  bool linear_twice = false;    ///< Λ_u1 in place of Λ_u2 in R's quadratic term
};

/// α = β = ½, so r_u = log d and λ_iσ_i = 1/(Zi), with Z² = ζ(2). Also r_s = d/log d, κ = 1/(10 r_u
/// log d), and Cη tr Σ is taken as 0. Λ stands for ΛΣ₁^extra: prop30.drift asks for extra = 1.
Outcome ratio_along_flow(const Reference& form, long extra, long log_d, long i) {
  const Ball z = sqrt(hurwitz_zeta(2, 1));
  const Ball sigma = 1 / sqrt(Ball(i));
  const Ball lambda = pow(sigma, 1 + extra) / z;
  const Ball lower = lambda * sigma - pow(1 / sqrt(Ball(log_d + 1)), 2 + extra) / z;  // Λ_ℓ1
  const Ball upper = form.linear_twice ? lambda * sigma : lambda;
  const Ball kappa = Ball(1) / (10 * log_d * log_d);
  const Ball eta = Ball(1) / 2;

  Ball m = sigma / log_d;
  Ball r = kappa * sigma * (form.starts_at_rank ? log_d / exp(Ball(log_d)) : Ball(1) / log_d);
  const Ball slack = i * (1 + log(Ball(log_d))) / log_d;
  std::vector<Outcome> parts;
  for (long step = 0; step <= 30 * i * (1 + extra); ++step) {
    parts.push_back(certainly_between(
        (form.inverted ? m / r : r / m) / kappa, 1 - slack, 1 + slack,
        fmt::format("with {} at log d = {}, mode {} and step {}, the ratio over κ",
                    extra == 0 ? "Λ" : "ΛΣ₁", log_d, i, step)));
    m = euler_step(m, lambda * sigma, lambda, eta);
    r = euler_step(r, (1 - 2 * kappa) * lower, (3 * kappa + 1) / kappa * upper, eta);
  }
  // A pass reports the last step, and a failure the first step that fails.
  const Outcome all = all_of(parts);
  return each_of({all.truth == Truth::yes ? parts.back() : all,
                  certainly_at_least(m / sigma, Ball(99) / 100, "the share of the mode learned")});
}

Outcome check_reference(const Reference& form) {
  std::vector<Outcome> parts;
  for (const long log_d : {100, 1000, 10'000}) {
    for (const long i : {1, 2, 3}) {
      for (const long extra : {0, 1}) parts.push_back(ratio_along_flow(form, extra, log_d, i));
    }
  }
  return all_of(parts);
}

Findings reference(const Context&) {
  return examine_erratum(check_reference, Reference{},
                         {.inverted = true, .starts_at_rank = true, .linear_twice = true},
                         {{"M/R, with the other two mended", {.inverted = true}},
                          {"R₀ has r_u for r_s", {.starts_at_rank = true}},
                          {"Λ_u1 in the quadratic term", {.linear_twice = true}}});
}

/// With A = η Σ M_s: A ≤ ηt M and factor · λ(σ − M) A ≤ M, as long as 2ηλσ ≤ limit.
struct Sums {
  int factor = 2;
  int limit = 1;
};

Outcome check_sums(const Sums& form) {
  const Term m = Term::variable("M");
  const Term sum = Term::variable("A");
  const Term time = Term::variable("ηt");
  const Term eta = Term::variable("η");
  // Scaling M by σ and η by λσ leaves the statement alone, so both may be 1.
  const auto invariant = [&](const Term& level, const Term& a, const Term& t) {
    return level > 0 && level <= 1 && a >= 0 && a <= t * level &&
           form.factor * (1 - level) * a <= level;
  };
  return all_of({prove({m > 0, m <= 1}, invariant(m, 0, 0)),
                 prove({eta > 0, 2 * eta <= form.limit, invariant(m, sum, time)},
                       invariant(euler_step<Term>(m, 1, 1, eta), sum + eta * m, time + eta))});
}

Findings sums(const Context&) {
  return examine(check_sums, Sums{},
                 {{"4Λ₁ for 2Λ₁", {.factor = 4}}, {"up to 2ηλσ = 2", {.limit = 2}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "prop36.ratio",
       .ref = "Proposition 36",
       .title = "R/M is about κ, not M/R",
       .statement = "Start R at κ(r_s/d)Σ₁₁ and put Λ_u2 in its quadratic term, where our copy has "
                    "r_u and Λ_u1. Then at α = β = ½, from the start until a fixed mode i is "
                    "learned, R_t M_t⁻¹ is κ times a factor within i(1 + log log d)/log d of 1.",
       .hypotheses = "α = β = ½, r = ∞, r_u = log d, r_s = d/log d, κ = 1/(10 log² d), and a fixed "
                     "mode i. R starts at κ(r_s/d)Σ₁₁, and has Λ_u2 in its quadratic term. The "
                     "recursions take steps of ½, with Cη tr Σ set to 0. Both run with Λ as "
                     "printed, and with the ΛΣ₁ of prop30.drift.",
       .method = "Iterate both recursions in ball arithmetic. The printed form fails at step 0, "
                 "where its ratio is r_s/(κr_u) whatever η is.",
       .sizes = "log d = 10², 10³, 10⁴; modes 1 to 3",
       .evidence = Evidence::certified,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::typo, "M_t R_t⁻¹ = (1 + o(1))κ.",
                          "The factor 1/κ² in Corollary 37 has the ratio the right way up, and its "
                          "d/r_s agrees with the mended R₀, so its bounds do not change."},
       .note = "Our copy has r_u for r_s in R₀, and Λ_u1 for Λ_u2, both possibly misread. The "
               "allowance is not small for modes near r_u, where Λ_ℓ1 is far below Λ₁Σ₁₁.",
       .run = reference},
      {.id = "prop36.sums",
       .ref = "Proposition 36",
       .title = "the sum of the flow is bounded by its last term",
       .statement = "Along D.3.1's flow, η Σ_{s<t} M_s is at most M_t times the smaller of ηt and "
                    "1/(2λ(σ − M_t)), in each mode.",
       .hypotheses = "0 < M₀ ≤ σ, and 2ηλσ ≤ 1, which the paper's small steps meet.",
       .method = "Z3 proves the start and the step of an induction.",
       .sizes = "every mode and every t",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "λ is arbitrary here, so the correction to Proposition 30 does not touch this item.",
       .run = sums}};
}

}  // namespace quadlaw::verify::prop36
