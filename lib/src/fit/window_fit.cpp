#include "fit/window_fit.hpp"

#include <fmt/format.h>

#include <Eigen/QR>
#include <unsupported/Eigen/NonLinearOptimization>

#include "fit/noise.hpp"

namespace quadlaw::fit {
namespace {

constexpr Index kFewestBins = 8;

/// A test at this confidence says that the curve is not of the form that is fitted.
constexpr double kDepartureConfidence = 0.99;

/// Averaging the model over a bin is good to about this much of the exponent.
constexpr double kResolution = 1e-6;

/// y = level + fall · (e^−pu − 1)/p. This is the power law with a floor, and is smooth at p = 0.
struct Model {
  double level;
  double fall;
  double p;
  Array residuals;  ///< whitened
};

Array decay(const Bins& bins, double p) {
  return bins.mean_of([p](double u) { return p == 0 ? -u : std::expm1(-p * u) / p; });
}

/// The two linear coefficients, solved for at this p.
Model best_at(double p, const Bins& bins, const Noise& noise) {
  Matrix<double> columns(bins.size(), 3);
  columns << Vector<double>::Ones(bins.size()), decay(bins, p).matrix(), bins.y.matrix();
  const Matrix<double> white = noise.whitened(columns);
  const Matrix<double> design = white.leftCols(2);
  const Vector<double> linear = design.householderQr().solve(white.col(2));
  return {linear[0], linear[1], p, white.col(2) - design * linear};
}

/// The residuals as a function of p alone, in the form that Eigen's MINPACK solver takes.
struct Projected {
  const Bins& bins;
  const Noise& noise;

  Index values() const { return bins.size(); }
  int operator()(const Vector<double>& p, Vector<double>& residuals) const {
    residuals = best_at(p[0], bins, noise).residuals;
    return 0;
  }
  int df(const Vector<double>& p, Matrix<double>& slope) const {
    constexpr double kStep = 1e-5;
    slope = (best_at(p[0] + kStep, bins, noise).residuals -
             best_at(p[0] - kStep, bins, noise).residuals) /
            (2 * kStep);
    return 0;
  }
};

Model solve_from(double start, const Bins& bins, const Noise& noise) {
  Projected problem{bins, noise};
  Vector<double> p = Vector<double>::Constant(1, start);
  Eigen::LevenbergMarquardt<Projected> solver(problem);
  solver.parameters.factor = 1;  // the first step is no longer than p itself
  solver.minimize(p);
  return best_at(p[0], bins, noise);
}

Model first_model(const Bins& bins, const Noise& noise) {
  double start = 0;
  double least = HUGE_VAL;
  for (const double p : {-0.5, 0.05, 0.15, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0}) {
    const double misfit = best_at(p, bins, noise).residuals.matrix().norm();
    if (misfit < least) std::tie(start, least) = std::pair(p, misfit);
  }
  return solve_from(start, bins, noise);
}

/// The model, made linear in its three parameters, and perhaps in one more term.
Posterior linearised(const Model& model, const Bins& bins, const std::vector<Correlation>& family,
                     const std::optional<Array>& term = std::nullopt) {
  constexpr double kStep = 1e-5;
  const Array fitted = model.level + model.fall * decay(bins, model.p);
  Matrix<double> design(bins.size(), term ? 4 : 3);
  design.col(0).setOnes();
  design.col(1) = decay(bins, model.p);
  design.col(2) =
      model.fall * (decay(bins, model.p + kStep) - decay(bins, model.p - kStep)) / (2 * kStep);
  if (term) design.col(3) = *term;
  // Noise may be of one size throughout, or in proportion to the power law, or to the whole curve.
  std::vector<Array> sizes{Array::Ones(bins.size()),
                           bins.mean_of([&](double u) { return std::exp(-model.p * u); })};
  if (fitted.minCoeff() > 0) sizes.push_back(fitted);
  return {design, bins.y - fitted, family, sizes};
}

Interval exponent_interval(const Model& model, const Posterior& posterior) {
  const Interval change = posterior.interval(2, kFitConfidence);
  return {model.p + std::min(change.low, 0.0) - kResolution,
          model.p + std::max(change.high, 0.0) + kResolution};
}

// Two departures from the form, to first order: t + t₀ for t, and p + ε log t for p.

Array late_clock(const Model& model, const Bins& bins) {
  return bins.mean_of(
      [&](double u) { return std::exp(-(model.p + 1) * (u - bins.first_u[0] / 2)); });
}

Array drifting_exponent(const Model& model, const Bins& bins) {
  const double middle = bins.first_u[0] / 2;
  return bins.mean_of([&](double u) { return std::pow(u - middle, 2) * std::exp(-model.p * u); });
}

}  // namespace

PowerLawFit fit_window(std::span<const CurvePoint> curve, Start start) {
  PowerLawFit fit{.points = curve.size(), .doubt = "there are no points with t > 0 to fit"};
  if (curve.empty()) return fit;
  fit.window = {curve.front().t, curve.back().t};
  Bins bins(curve);
  const double unit = bins.y.abs().maxCoeff();
  if (bins.size() < kFewestBins) {
    fit.doubt = fmt::format("a fit needs {} values of t that are well apart, and there are {}",
                            kFewestBins, bins.size());
    return fit;
  }
  fit.doubt = "the curve does not fall";
  if (bins.y.maxCoeff() - bins.y.minCoeff() <= 1e-12 * unit) return fit;
  bins.y /= unit;

  const std::vector<Correlation> family = correlations(bins);
  const Matrix<double> uncorrelated = Matrix<double>::Identity(bins.size(), bins.size());
  Model model = first_model(
      bins, {&uncorrelated, bins.y.minCoeff() > 0 ? bins.y : Array(Array::Ones(bins.size()))});
  for (int round = 0; round < 2; ++round) {
    model = solve_from(model.p, bins, linearised(model, bins, family).likeliest_noise());
  }
  if (!(model.fall > 0)) return fit;

  fit.doubt.clear();
  fit.exponent = model.p;
  fit.floor = unit * (model.level - model.fall / model.p);
  fit.amplitude = unit * model.fall / model.p * std::pow(fit.window.high, model.p);
  const Posterior plain = linearised(model, bins, family);
  fit.interval = exponent_interval(model, plain);
  // Without noise to measure it against, a test would find a departure in the rounding.
  const bool noiseless = fit.interval.high - fit.interval.low < 4 * kResolution;
  const auto allow_for = [&](const Array& term, bool even_if_unseen) {
    const Posterior extended = linearised(model, bins, family, term);
    const bool seen =
        !noiseless && std::abs(2 * extended.chance_below_zero(3) - 1) > kDepartureConfidence;
    fit.departs = fit.departs || seen;
    if (seen || even_if_unseen)
      fit.interval = hull(fit.interval, exponent_interval(model, extended));
  };
  allow_for(late_clock(model, bins), start == Start::after_a_transient);
  allow_for(drifting_exponent(model, bins), false);
  return fit;
}

}  // namespace quadlaw::fit
