#include "verify/support/exact_laws.hpp"

#include <fmt/format.h>

#include <cmath>

#include "quadlaw/algebra.hpp"

namespace quadlaw::verify {
namespace {

/// P(Σ λ_j χ²₂ > t). By partial fractions the sum is a signed mixture of its terms.
Ball paired_form_tail(const std::vector<Rational>& eigenvalues, const Ball& t) {
  Ball tail = 0;
  for (const Rational& lambda : eigenvalues) {
    Rational weight = 1;
    for (const Rational& other : eigenvalues) {
      if (other != lambda) weight *= lambda / (lambda - other);
    }
    const Ball beyond = exp(-max(0, t / Ball(2 * lambda)));
    tail = tail + Ball(weight) * (lambda > 0 ? beyond : 1 - beyond);
  }
  return tail;
}

}  // namespace

Ball normal_outside(const Ball& x) { return gamma_tail(Ball(1) / 2, square(x) / 2); }

Ball chi_squared_outside(long k, const Ball& deviation) {
  const Ball shape = Ball(k) / 2;
  return gamma_tail(shape, (k + deviation) / 2) + gamma_cdf(shape, (k - deviation) / 2);
}

Ball squared_cosine_tail(long length, const Ball& x) {
  return beta_cdf(Ball(length - 1) / 2, Ball(1) / 2, 1 - x);
}

Ball paired_form_outside(const std::vector<Rational>& eigenvalues, const Ball& deviation) {
  Ball mean = 0;
  for (const Rational& lambda : eigenvalues) mean = mean + 2 * Ball(lambda);
  return paired_form_tail(eigenvalues, mean + deviation) +
         (1 - paired_form_tail(eigenvalues, mean - deviation));
}

std::vector<Ball> maximum_tail(const LazyWalk& walk) {
  const auto steps = static_cast<std::size_t>(walk.steps);
  const Ball stay = 1 - walk.move;
  const Ball side = walk.move / 2;
  std::vector<Ball> law(steps + 2);  // P(S_n = j) for j ≥ 0; the law is symmetric
  law[0] = 1;
  for (std::size_t n = 1; n <= steps; ++n) {
    const std::vector<Ball> old = law;
    for (std::size_t j = 0; j <= n; ++j) {
      law[j] = stay * old[j] + side * (old[j == 0 ? 1 : j - 1] + old[j + 1]);
    }
  }
  std::vector<Ball> above(steps + 2);  // P(S_N ≥ j)
  for (std::size_t j = steps; j > 0; --j) above[j] = above[j + 1] + law[j];

  // By reflection, the walk reaches a with probability P(S_N ≥ a) + P(S_N > a), and reaching m and
  // then −m is as likely as reaching 3m. Inclusion and exclusion does the rest.
  std::vector<Ball> tail(steps + 1);
  tail[0] = 1;
  for (std::size_t m = 1; m <= steps; ++m) {
    long sign = 2;
    for (std::size_t a = m; a <= steps; a += 2 * m, sign = -sign) {
      tail[m] = tail[m] + sign * (above[a] + above[a + 1]);
    }
  }
  return tail;
}

Outcome squared_norm_at_most(const Polynomial& polynomial, const PolynomialMatrix& normals, int p,
                             const Rational& squared_bound, const std::string& what) {
  const auto order = static_cast<unsigned>(p);
  const Rational moment = gaussian_mean(polynomial.power(order), normals).constant();
  const double norm = std::pow(moment.convert_to<double>(), 1.0 / p);
  const double bound = std::sqrt(squared_bound.convert_to<double>());
  Outcome outcome =
      exactly(square(moment) <= Polynomial(squared_bound).power(order).constant(),
              fmt::format("{}: the L^{} norm is {:.5g}, allowed {:.5g}", what, p, norm, bound));
  outcome.usage = norm / bound;
  return outcome;
}

}  // namespace quadlaw::verify
