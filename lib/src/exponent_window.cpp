#include "exponent_window.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "quadlaw/regression.hpp"

namespace quadlaw {
namespace {

constexpr int kWindowPoints = 192;

/// Row i has r_s − i + 1 directions to itself, each with variance ε²/d.
Vector<double> typical_fresh(const ExponentDesign& design) {
  const auto width = static_cast<double>(design.width);
  return Vector<double>::LinSpaced(design.width, width, 1) * square(design.init_scale) /
         (width * static_cast<double>(design.law.d));
}

/// By Gram–Schmidt on the leading rows.
Vector<double> drawn_fresh(const Matrix<double>& weights) {
  const Index width = weights.cols();
  Matrix<double> rows = weights.topRows(width).transpose();
  Vector<double> fresh(width);
  for (Index i = 0; i < width; ++i) {
    const double length = rows.col(i).squaredNorm();
    fresh[i] = length / static_cast<double>(width);
    for (Index j = i + 1; j < width; ++j)
      rows.col(j) -= rows.col(i).dot(rows.col(j)) / length * rows.col(i);
  }
  return fresh;
}

}  // namespace

ExponentWindow::ExponentWindow(const ExponentDesign& design)
    : ExponentWindow(design, typical_fresh(design)) {}

ExponentWindow::ExponentWindow(const ExponentDesign& design, const Matrix<double>& initial_weights)
    : ExponentWindow(design, drawn_fresh(initial_weights)) {}

ExponentWindow::ExponentWindow(const ExponentDesign& design, Vector<double> fresh)
    : design_(design), theory_(design.law, design.init_scale), fresh_(std::move(fresh)) {
  const auto escape = [&](Index mode) { return theory_.escape_time(static_cast<double>(mode)); };
  // The risk falls in stairs, one for each mode. With even spacing, the stairs cut by the window's
  // ends flatten the fit by about 1%. A density ∝ u(1 − u) in log time removes that to first order.
  const double first = escape(design.first_mode);
  for (int k = 0; k < kWindowPoints; ++k) {
    const double u = 0.5 + std::sin(std::asin(2.0 * k / (kWindowPoints - 1) - 1) / 3);
    times_.push_back(first * std::pow(escape(design.last_mode) / first, u));
  }
  Index mode = design.first_mode;
  for (const double time : times_) {
    while (mode + 1 < design.last_mode && escape(mode + 1) < time) ++mode;
    const double along = std::log(time / escape(mode)) / std::log(escape(mode + 1) / escape(mode));
    clock_.push_back(time / std::lerp(logarithm(mode), logarithm(mode + 1), along));
  }
}

double ExponentWindow::start(Index mode) const {
  return theory_.mode(static_cast<double>(mode)).sigma * fresh_[mode - 1];
}

double ExponentWindow::logarithm(Index mode) const {
  return escape_logarithm(theory_.mode(static_cast<double>(mode)), start(mode));
}

double ExponentWindow::adjusted_slope(std::vector<double> risks) const {
  const PowerLaw& law = design_.law;
  const double tail = square(theory_.mode(1).signal) *
                      power_sum(2 * (law.alpha + law.beta), static_cast<double>(law.r) + 1,
                                std::numeric_limits<double>::infinity());
  for (double& risk : risks) risk += tail;
  return -log_log_slope(clock_, risks);
}

double ExponentWindow::flow_slope() const {
  std::vector<double> risks;
  for (const double time : times_) {
    double risk = theory_.rank_floor(design_.width);
    for (Index i = 1; i <= design_.width; ++i) {
      risk += square(logistic_shortfall(theory_.mode(static_cast<double>(i)), start(i), time));
    }
    risks.push_back(risk);
  }
  return adjusted_slope(risks);
}

}  // namespace quadlaw
