#include "fit/window_fit.hpp"

#include <fmt/format.h>

#include <Eigen/QR>
#include <functional>
#include <unsupported/Eigen/NonLinearOptimization>

#include "fit/noise.hpp"
#include "quadlaw/algebra.hpp"

namespace quadlaw::fit {
namespace {

constexpr Index kFewestBins = 8;

// A test at the first confidence says that the curve is not of the form that is fitted. A hint at
// the second is enough to allow for a late clock, which most real curves have.
constexpr double kDepartureConfidence = 0.99;
constexpr double kHintConfidence = 0.8;

/// Averaging the model over a bin is good to about this much of the exponent.
constexpr double kResolution = 1e-6;

constexpr double kDifferenceStep = 1e-5;

/// p, and perhaps θ. The clock is then t + t₀, which is e^θ times t at the window's start.
using Shape = Vector<double>;

/// y = level + fall · (e^−pu − 1)/p. This is the power law with a floor, and is smooth at p = 0.
struct Model {
  double level;
  double fall;
  Shape shape;
  Array residuals;  ///< whitened

  double p() const { return shape[0]; }
};

/// The mean of f(u) over each bin, with u on the shape's clock.
template <class Function>
Array on_clock(const Bins& bins, const Shape& shape, const Function& f) {
  if (shape.size() == 1) return bins.mean_of(f);
  const double first = bins.first_u[0];
  const double lead = std::exp(first + shape[1]);
  const auto clock = [&](double u) { return std::max(std::exp(u) - std::exp(first), 0.0) + lead; };
  return bins.mean_of([&](double u) { return f(std::log(clock(u) / clock(0))); });
}

Array decay(const Bins& bins, const Shape& shape) {
  return on_clock(bins, shape,
                  [p = shape[0]](double u) { return p == 0 ? -u : std::expm1(-p * u) / p; });
}

/// Of f in each of the shape's parameters, by central differences.
template <class Function>
Matrix<double> derivatives(const Shape& shape, Index rows, const Function& f) {
  Matrix<double> slopes(rows, shape.size());
  for (Index k = 0; k < shape.size(); ++k) {
    const Shape step = kDifferenceStep * Shape::Unit(shape.size(), k);
    slopes.col(k) = (f(shape + step) - f(shape - step)) / (2 * kDifferenceStep);
  }
  return slopes;
}

/// The two linear coefficients, solved for at this shape.
Model best_at(const Shape& shape, const Bins& bins, const Noise& noise) {
  Matrix<double> columns(bins.size(), 3);
  columns << Vector<double>::Ones(bins.size()), decay(bins, shape).matrix(), bins.y.matrix();
  const Matrix<double> white = noise.whitened(columns);
  const Matrix<double> design = white.leftCols(2);
  const Vector<double> linear = design.householderQr().solve(white.col(2));
  return {linear[0], linear[1], shape, white.col(2) - design * linear};
}

/// The residuals as a function of the shape alone, in the form that Eigen's MINPACK solver takes.
struct Projected {
  const Bins& bins;
  const Noise& noise;

  Index values() const { return bins.size(); }
  int operator()(const Shape& shape, Vector<double>& residuals) const {
    residuals = best_at(shape, bins, noise).residuals;
    // A step into overflow must count as a bad one.
    if (!residuals.allFinite()) residuals.setConstant(1e100);
    return 0;
  }
  int df(const Shape& shape, Matrix<double>& slopes) const {
    slopes = derivatives(shape, values(),
                         [&](const Shape& at) { return best_at(at, bins, noise).residuals; });
    return 0;
  }
};

Model solve_from(Shape shape, const Bins& bins, const Noise& noise) {
  Projected problem{bins, noise};
  Eigen::LevenbergMarquardt<Projected> solver(problem);
  solver.parameters.factor = 1;  // the first step is no longer than the start itself
  solver.parameters.maxfev = 60;
  solver.minimize(shape);
  return best_at(shape, bins, noise);
}

/// Before anything is known of the noise.
Model first_model(const Bins& bins) {
  const Matrix<double> identity = Matrix<double>::Identity(bins.size(), bins.size());
  const Noise noise{&identity, bins.y.minCoeff() > 0 ? bins.y : Array(Array::Ones(bins.size()))};
  double start = 0;
  double least = HUGE_VAL;
  for (const double p : {-0.5, 0.05, 0.15, 0.3, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 5.0}) {
    const double misfit = best_at(Shape::Constant(1, p), bins, noise).residuals.matrix().norm();
    if (misfit < least) std::tie(start, least) = std::pair(p, misfit);
  }
  return solve_from(Shape::Constant(1, start), bins, noise);
}

enum class Drift { none, allowed };

/// The model, made linear in level, fall, the shape and perhaps an ε that makes p into p + ε log t.
Posterior linearised(const Model& model, const Bins& bins, const std::vector<Correlation>& family,
                     Drift drift = Drift::none) {
  const auto power = [&](double u) { return std::exp(-model.p() * u); };
  const auto decay_at = [&](const Shape& shape) { return decay(bins, shape); };
  const Array fitted = model.level + model.fall * decay_at(model.shape);
  Matrix<double> design(bins.size(), 2 + model.shape.size() + (drift == Drift::allowed ? 1 : 0));
  design.col(0).setOnes();
  design.col(1) = decay_at(model.shape);
  design.middleCols(2, model.shape.size()) =
      model.fall * derivatives(model.shape, bins.size(), decay_at);
  if (drift == Drift::allowed) {
    const double middle = on_clock(bins, model.shape, std::identity())[0] / 2;
    design.rightCols(1) =
        on_clock(bins, model.shape, [&](double u) { return square(u - middle) * power(u); });
  }
  // Noise may be of one size throughout, or in proportion to the power law, or to the whole curve.
  std::vector<Array> sizes{Array::Ones(bins.size()), on_clock(bins, model.shape, power)};
  if (fitted.minCoeff() > 0) sizes.push_back(fitted);
  return {design, bins.y - fitted, family, sizes};
}

/// Solves again under the noise that the residuals suggest.
Model settled(Model model, const Bins& bins, const std::vector<Correlation>& family) {
  for (int round = 0; round < 2; ++round) {
    model = solve_from(model.shape, bins, linearised(model, bins, family).likeliest_noise());
  }
  return model;
}

Interval exponent_interval(const Model& model, const Posterior& posterior) {
  const Interval change = posterior.interval(2, kFitConfidence);
  return {model.p() + std::min(change.low, 0.0) - kResolution,
          model.p() + std::max(change.high, 0.0) + kResolution};
}

/// Tests for a late clock and then for a drift, and widens the interval by the fit with each.
void allow_for_departures(PowerLawFit& fit, Model model, const Bins& bins,
                          const std::vector<Correlation>& family, Clock clock) {
  const auto confidence = [](const Posterior& posterior, Index coefficient) {
    return std::abs(2 * posterior.chance_below_zero(coefficient) - 1);
  };
  Model late = model;
  late.shape = Eigen::Vector2d(model.p(), 0);
  const double lateness = confidence(linearised(late, bins, family), 3);
  if (lateness > kHintConfidence || clock == Clock::doubted) {
    model = settled(late, bins, family);
    fit.interval = hull(fit.interval, exponent_interval(model, linearised(model, bins, family)));
  }
  const Posterior drifting = linearised(model, bins, family, Drift::allowed);
  const bool drifts = confidence(drifting, 2 + model.shape.size()) > kDepartureConfidence;
  if (drifts) fit.interval = hull(fit.interval, exponent_interval(model, drifting));
  fit.departs = drifts || lateness > kDepartureConfidence;
}

}  // namespace

PowerLawFit fit_window(std::span<const CurvePoint> curve, Clock clock) {
  PowerLawFit fit{.points = curve.size(), .doubt = "no points with t > 0 lie in the window"};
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
  const Model model = settled(first_model(bins), bins, family);
  if (!(model.fall > 0)) return fit;
  const double p = model.p();
  fit.doubt = p > 0 ? "" : "the curve does not level off against log t, as a power law does";
  if (!(p > 0)) return fit;

  fit.exponent = p;
  fit.floor = unit * (model.level - model.fall / p);
  fit.amplitude = unit * model.fall / p * std::pow(fit.window.high, p);
  fit.interval = exponent_interval(model, linearised(model, bins, family));
  // Without noise to measure it against, a test would find a departure in the rounding.
  const bool noiseless = fit.interval.high - fit.interval.low < 4 * kResolution;
  if (!noiseless) allow_for_departures(fit, model, bins, family, clock);
  return fit;
}

}  // namespace quadlaw::fit
