// Theorem 4: the best that Phase 2 can reach, and the clock of Phase 1.
#include <fmt/format.h>

#include "quadlaw/alignment.hpp"
#include "quadlaw/logistic.hpp"
#include "quadlaw/sgd.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/ball.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::theorem4 {
namespace {

using stiefel::outer;

/// The best ΩΩᵀ/r_s is C⁻¹HC⁻¹, or the Euclidean guess WᵀTW.
struct Alignment {
  bool euclidean = false;
};

Outcome is_minimum(const Alignment& form, const Teacher<RationalMatrix>& teacher,
                   const RationalMatrix& w) {
  const Overlaps<RationalMatrix> o = overlaps(teacher, w);
  const RationalMatrix whiten = stiefel::inverse_of(form.euclidean ? teacher.root : o.covariance);
  const RationalMatrix best =
      form.euclidean ? RationalMatrix(w.transpose() * whiten * teacher.signal * whiten * w)
                     : RationalMatrix(whiten * o.signal * whiten);

  Symbols symbols;
  const PolynomialMatrix omega = symbols.matrix(w.cols(), w.cols());
  const PolynomialMatrix g = symbols.matrix(w.rows(), 1);
  const Student<PolynomialMatrix> student{as_polynomials(w) * omega, symbols.scalar(), w.cols()};
  const Polynomial rho = residual(student, stiefel::symbolic_sample(teacher, g));

  const PolynomialMatrix v = as_polynomials(teacher.root * w);
  const PolynomialMatrix m = v * outer(omega) * v.transpose() / student.width;
  const PolynomialMatrix miss = m - v * as_polynomials(best) * v.transpose();
  const Polynomial rest = gaussian_mean(rho * rho, g) / 2 - aligned_risk(o) - squared_norm(miss) -
                          square(student.bias - m.trace()) / 2;
  return exactly(rest == 0 && is_psd(best),
                 fmt::format("at d = {}, r_s = {} the sum of squares leaves {} terms over",
                             w.rows(), w.cols(), rest.terms()));
}

Findings ideal_alignment(const Context& context) {
  const auto check = [&](const Alignment& form) {
    Instances draw(context.seed);
    std::vector<Outcome> parts{
        is_minimum(form, stiefel::small_teacher(), stiefel::small_weights())};
    for (Index d = 2; d <= context.by_tier(4, 6); ++d) {
      const auto teacher = draw.teacher(d, draw.integer(1, static_cast<int>(d)));
      parts.push_back(is_minimum(form, teacher, draw.orthonormal(d, std::min<Index>(3, d - 1))));
    }
    return all_of(parts);
  };
  return examine(check, Alignment{}, {{"the Euclidean guess WᵀTW", {.euclidean = true}}});
}

/// The overlap reaches ½ at about log(d/r_s)/(2τ), or at log(d)/(2τ).
struct Clock {
  bool counts_width = true;
};

Outcome check_clock(const Clock& form) {
  std::vector<Outcome> parts;
  for (const long log_d : {100, 10'000, 1'000'000}) {
    const Ball share = Ball(1) / log_d;  // r_s/d
    const Ball time = escape_time(Mode<Ball>{1, 1}, share);
    const Ball stated = (form.counts_width ? -log(share) : Ball(log_d)) / 2;
    parts.push_back(certainly_between(time / stated, 1 - share, 1,
                                      fmt::format("at log d = {}, time over stated time", log_d)));
  }
  const FreeMatrix theta = FreeMatrix::symbol("θ", "d", kOne, Kind::orthonormal);
  const FreeScalar tau = FreeScalar::symbol("τ");
  const auto step = stiefel::free_step();
  const FreeScalar overlap = inner(theta, step.projector() * theta);
  parts.push_back(prove_equal(inner(theta, step.tangential(tau * outer(theta)) * theta),
                              2 * tau * overlap * (1 - overlap)));
  parts.push_back(stiefel::agrees(stiefel::symmetrised(outer(stiefel::small_weights()))(0, 0),
                                  Rational(1) / 3, "the mean first overlap at d = 3, r_s = 1"));
  return all_of(parts);
}

Findings escape_clock(const Context&) {
  return examine(check_clock, Clock{}, {{"the clock is log d", {.counts_width = false}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "theorem4.ideal_alignment",
       .ref = "Theorem 4",
       .title = "ours: the least risk that Phase 2 can reach",
       .statement =
           "Our statement, not the paper's. Let C = WᵀΣW and H = WᵀΣTΣW. Over all Ω and b, the "
           "least excess risk of (WΩ, b) is ‖S*‖² − tr (C⁻¹H)², reached at ΩΩᵀ/r_s = C⁻¹HC⁻¹.",
       .hypotheses = "WᵀW = I, Σ invertible, and λ_j ≥ 0.",
       .method =
           "Integrate the squared residual exactly, with symbolic Ω and b. It equals the "
           "library's aligned risk plus two squares, which vanish at a matrix that is checked "
           "to be positive semidefinite.",
       .sizes = "d = 2 to 4 (6 in the paper tier), r_s = 1 to 3",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "The paper does not display this formula. It is the risk that we report for Stiefel "
               "SGD, and it leaves out the samples that Phase 2 costs.",
       .rests_on = {"Equation (2.1)"},
       .run = ideal_alignment},
      {.id = "theorem4.clock",
       .ref = "Theorem 4",
       .title = "ours: Phase 1 escapes in time log(d/r_s)",
       .statement = "Our statement, not the paper's. For one teacher direction, the overlap starts "
                    "at r_s/d on average and has drift 2τg(1 − g). At r_s = d/log d that flow "
                    "reaches ½ at (1 + o(1)) log(d/r_s)/(2τ).",
       .hypotheses = "r = 1, a uniform W₀, and the limit of small steps.",
       .method = "The drift in the free algebra, the start by averaging over signed permutations, "
                 "and the library's escape time in ball arithmetic.",
       .sizes = "log d = 10², 10⁴, 10⁶",
       .evidence = Evidence::certified,
       .verdict = Verdict::holds,
       .note =
           "A remark, and no erratum. At Theorem 4's widths log(d/r_s) is O(log log d), so Phase "
           "1 runs ahead of the log d clock in (3.1). That does not refute the lower half of "
           "(3.1), since the theorem may choose λ.",
       .rests_on = {"Appendix D"},
       .run = escape_clock}};
}

}  // namespace quadlaw::verify::theorem4
