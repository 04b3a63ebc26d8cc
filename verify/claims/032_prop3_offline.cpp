// Proposition 3: the offline estimator (3.2) on samples, as printed and whitened.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "quadlaw/eigensystem.hpp"
#include "quadlaw/random.hpp"
#include "verify/core/claim.hpp"

namespace quadlaw::verify::prop3_offline {
namespace {

constexpr Index kRank = 4;                                   ///< of the teacher and the student
constexpr std::array kRatios{0.25, 1.0, 4.0, 32.0, 1024.0};  ///< T/d

enum class Estimate { printed, whitened };  // Ŝ, or ½Σ^−½ŜΣ^−½

struct Curve {
  Spectrum<double> spectrum;
  std::array<double, kRatios.size()> errors{};  ///< the mean of ‖M̂ − S*‖² at each T/d

  std::string text() const {
    return fmt::format("d = {}: {:.3g} at T/d = {}", spectrum.dimension(), fmt::join(errors, ", "),
                       fmt::join(kRatios, ", "));
  }
};

/// By the Eckart–Young theorem, M̂ is the positive part of the estimate, cut to rank r_s.
double fit_error(const Matrix<double>& estimate, const Spectrum<double>& spectrum) {
  const Eigensystem e = eigensystem(estimate);
  const Matrix<double> v =
      e.vectors.leftCols(kRank) * e.values.head(kRank).cwiseMax(0).cwiseSqrt().asDiagonal();
  Matrix<double> error = v * v.transpose();
  error.diagonal() -= spectrum.signal;
  return error.squaredNorm();
}

Curve curve_at(Index d, Estimate kind, const Context& context) {
  const int draws = context.by_tier(384, 768) / static_cast<int>(d);  // a small d varies more
  Curve curve{power_law_spectrum({0.1, 0.6, d, kRank})};
  const Vector<double> whitening = (2 * curve.spectrum.sigma).cwiseSqrt().cwiseInverse();
  for (int n = 0; n < draws; ++n) {
    Matrix<double> sum = Matrix<double>::Zero(d, d);
    Index drawn = 0;
    for (std::size_t k = 0; k < kRatios.size(); ++k) {
      const Index count = std::llround(kRatios[k] * static_cast<double>(d));
      const Matrix<double> samples =
          draw_samples(curve.spectrum, 0, context.run_seed(n), {drawn, count - drawn});
      Matrix<double> x = samples.topRows(d);
      if (kind == Estimate::whitened) x = whitening.asDiagonal() * x;
      const Matrix<double> labelled = x * samples.row(d).asDiagonal();
      sum += labelled * x.transpose();
      drawn = count;
      curve.errors[k] += fit_error(sum / static_cast<double>(count), curve.spectrum) / draws;
    }
  }
  return curve;
}

std::array<Curve, 2> curves_of(Estimate kind, const Context& context) {
  return {curve_at(context.by_tier(16, 32), kind, context),
          curve_at(context.by_tier(48, 96), kind, context)};
}

/// For large T the error is (r + 4) · size / T. To first order it is that of the 2r(d − r) entries
/// that join the teacher to the rest, and E y²g_i² sums to 2r + 8 over the teacher.
using Size = double (*)(const Spectrum<double>&);

double dimension_of(const Spectrum<double>& s) { return static_cast<double>(s.dimension()); }

Findings whitened(const Context& context) {
  const auto curves = curves_of(Estimate::whitened, context);
  const auto check = [&](Size size) {
    std::vector<Outcome> parts;
    for (const Curve& curve : curves) {
      const double law =
          (kRank + 4) * size(curve.spectrum) / (kRatios.back() * dimension_of(curve.spectrum));
      parts.push_back(near(std::log2(curve.errors.back() / law), 0, 0.7,
                           curve.text() + "; log₂ of the last over the law"));
      parts.push_back(at_most(0.75, curve.errors[0], "the bound 1 − T/d, against the first,"));
    }
    return each_of(parts);
  };
  return examine<Size>(
      check, dimension_of,
      {{"r_eff for d", [](const Spectrum<double>& s) { return s.sigma.sum(); }},
       {"d² for d", [](const Spectrum<double>& s) { return square(dimension_of(s)); }}});
}

/// The error tends to Σ s_i² (factor · σ_i^power − 1)².
struct Limit {
  double factor = 2;
  double power = 1;
};

Findings printed(const Context& context) {
  const auto curves = curves_of(Estimate::printed, context);
  const auto check = [&](const Limit& form) {
    std::vector<Outcome> parts;
    for (const Curve& curve : curves) {
      const Spectrum<double>& s = curve.spectrum;
      const double limit =
          (s.signal.array() * (form.factor * s.sigma.array().pow(form.power) - 1)).square().sum();
      parts.push_back(near(curve.errors.back(), limit, 0.2, curve.text() + "; the last"));
      parts.push_back(at_most(0.25, *std::min_element(curve.errors.begin(), curve.errors.end()),
                              "ε², against the least,"));
    }
    return each_of(parts);
  };
  return examine(check, Limit{},
                 {{"Ŝ is unbiased", {1, 0}}, {"E Ŝ = ΣS*", {1, 1}}, {"E Ŝ = 2S*", {2, 0}}});
}

}  // namespace

std::vector<Claim> claims() {
  const std::string hypotheses = "α = 0.1, β = 0.6, r = r_s = 4, and no label noise.";
  const std::string sizes =
      "d = 16 and 48, with 24 and 8 draws, and T/d from ¼ to 1024; paper tier: 32 and 96";
  return {{.id = "prop3.offline_printed",
           .ref = "Proposition 3",
           .title = "as printed, the offline fit misses at every T/d",
           .statement = "The minimiser of (3.2) stays at a mean ‖M̂ − S*‖² of at least ¼, for T "
                        "below d and far above it. That error tends to Σ s_i² (2σ_i − 1)².",
           .hypotheses = hypotheses,
           .method = "M̂ is the positive part of Ŝ cut to rank r_s. Its error at T = 1024d must be "
                     "within 0.2 of the limit.",
           .sizes = sizes,
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .note = "The proposition's conclusion is seen, but it does not depend on T ≪ d; "
                   "prop3.bias gives the reason.",
           .rests_on = {"Equation (3.2)"},
           .false_alarm = std::nullopt,
           .run = printed},
          {.id = "prop3.offline_whitened",
           .ref = "Proposition 3",
           .title = "whitened, the offline fit's error is set by T/d",
           .statement = "With the unbiased ½Σ^−½ŜΣ^−½ in (3.2), the mean of ‖M̂ − S*‖² is at least "
                        "¾ at T = d/4, and near (r + 4) d/T for large T/d. So this estimator takes "
                        "samples in proportion to d, and not to r_eff.",
           .hypotheses = hypotheses,
           .method = "M̂ is the positive part of the estimate cut to rank r_s. Its error at T = "
                     "1024d must be within a factor 2^0.7 of the first-order law.",
           .sizes = sizes,
           .evidence = Evidence::simulated,
           .verdict = Verdict::supported,
           .note = "This is the reading under which the proposition measures a cost in samples. It "
                   "concerns one estimator, and says nothing of SGD.",
           .rests_on = {"Equation (3.2)"},
           .false_alarm = std::nullopt,
           .run = whitened}};
}

}  // namespace quadlaw::verify::prop3_offline
