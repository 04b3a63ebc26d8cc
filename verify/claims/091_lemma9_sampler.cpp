// Lemma 9: the library's W₀ has the laws on which the bounds rest.
#include <fmt/format.h>

#include "quadlaw/random.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/exact_laws.hpp"
#include "verify/support/statistics.hpp"

namespace quadlaw::verify::lemma9_sampler {
namespace {

constexpr double kFalseAlarm = 1e-8;  // for each of 12 one-sided tests

/// (M₀)_ii has the mean `mean` · σ_i/d, and the laws have these multiples of r_s as their degrees.
struct Laws {
  double mean = 1;
  long diagonal_degrees = 1;
  long coherence_degrees = 1;
};

Outcome occurs_with(const EventCount& count, const Ball& probability, const std::string& what) {
  const double p = midpoint(probability);
  return all_of({probability_at_most(count, p, kFalseAlarm, what),
                 probability_at_most({count.trials - count.events, count.trials}, 1 - p,
                                     kFalseAlarm, "not " + what)});
}

Findings sampler(const Context& context) {
  const Index d = context.by_tier(8000, 40'000);
  // Each pair of rows is read as two modes, with σ = ¼ and 1.
  const Teacher<Matrix<double>> pair{Eigen::Vector2d(0.5, 1).asDiagonal(), {}};
  const auto check = [&](const Laws& form) {
    std::vector<Outcome> parts;
    for (const Index root : {2, 4, 7}) {
      const Index width = root * root;
      const auto size = static_cast<double>(width);
      const Matrix<double> weights =
          gaussian_weights(d, width, context.run_seed(static_cast<std::uint64_t>(root)));
      EventCount off_mean{0, d / 2};
      EventCount coherent{0, d / 2};
      for (Index i = 0; i < d; i += 2) {
        const Matrix<double> m =
            student_matrix(pair, Student<Matrix<double>>{weights.middleRows(i, 2), 0, size});
        const double share = m(0, 0) / (form.mean * 0.25 / static_cast<double>(d)) - 1;
        off_mean.events += square(share) * size >= 1 ? 1 : 0;
        coherent.events += square(m(0, 1)) * size >= m(0, 0) * m(1, 1) ? 1 : 0;
      }
      const long degrees = form.diagonal_degrees * width;
      parts.push_back(occurs_with(off_mean, chi_squared_outside(degrees, Ball(degrees) / root),
                                  fmt::format("off the mean by 1/√r_s, at r_s = {}", width)));
      parts.push_back(occurs_with(
          coherent, squared_cosine_tail(form.coherence_degrees * width, Ball(1) / width),
          fmt::format("coherence above 1/√r_s, at r_s = {}", width)));
    }
    return all_of(parts);
  };
  return examine(check, Laws{},
                 {{"the mean is 2σ_i/d", {.mean = 2}},
                  {"the diagonal has 2r_s degrees", {.diagonal_degrees = 2}},
                  {"the angle is in 2r_s dimensions", {.coherence_degrees = 2}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "lemma9.sampler",
           .ref = "Lemma 9",
           .title = "ours: the library's W₀ has the χ² and Beta laws",
           .statement = "Our statement, not the paper's. The diagonal and the coherence of M₀ "
                        "stray by 1/√r_s as often as (σ_i/d) χ²/r_s and Beta(½, (r_s − 1)/2) say.",
           .hypotheses = "W₀ comes from the library's initialiser.",
           .method = "Count over disjoint pairs of rows, and hold each count to the exact "
                     "probability by a binomial test on both sides.",
           .sizes = "d = 8000 (paper tier: 40,000); r_s = 4, 16 and 49",
           .evidence = Evidence::sampled,
           .verdict = Verdict::holds,
           .false_alarm = 12 * kFalseAlarm,
           .run = sampler}};
}

}  // namespace quadlaw::verify::lemma9_sampler
