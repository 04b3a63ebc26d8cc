#include "exponent_window.hpp"

#include <cmath>
#include <limits>

#include "quadlaw/regression.hpp"

namespace quadlaw {
namespace {

constexpr int kWindowPoints = 192;

}  // namespace

ExponentWindow::ExponentWindow(const ExponentDesign& design)
    : design_(design), theory_(design.law, design.init_scale) {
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

double ExponentWindow::logarithm(Index mode) const {
  const auto index = static_cast<double>(mode);
  return escape_logarithm(theory_.mode(index), theory_.start(index));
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
  const auto width = static_cast<double>(design_.width);
  std::vector<double> risks;
  for (const double time : times_) {
    double risk = theory_.rank_floor(design_.width);
    for (Index i = 1; i <= design_.width; ++i) {
      // The modes before this one have each used up one of the student's directions.
      const auto index = static_cast<double>(i);
      const double start = theory_.start(index) * (width - index + 1) / width;
      risk += square(logistic_shortfall(theory_.mode(index), start, time));
    }
    risks.push_back(risk);
  }
  return adjusted_slope(risks);
}

}  // namespace quadlaw
