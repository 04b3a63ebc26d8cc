#include "quadlaw/coarse_flow.hpp"

#include <algorithm>
#include <utility>

#include "flow_terms.hpp"

namespace quadlaw {

CoarseFlow::CoarseFlow(Spectrum<double> spectrum, Matrix<double> weights)
    : spectrum_(std::move(spectrum)), weights_(std::move(weights)) {}

double CoarseFlow::advance_to(double time) {
  const auto teacher = spectrum_.teacher();
  // Heun's method. The modes that move at time t take about that long, so the step can grow with t,
  // up to half of what keeps a learned mode stable: it relaxes at a rate of at most 2σ₁s₁.
  const double longest = 0.5 / (spectrum_.sigma.maxCoeff() * spectrum_.signal.maxCoeff());
  while (now_ < time) {
    const double h = std::min(std::clamp(now_ / 30, longest / 4, longest), time - now_);
    const Matrix<double> slope = flow_drift(teacher, weights_);
    weights_ += h / 2 * (slope + flow_drift(teacher, weights_ + h * slope));
    now_ = h < time - now_ ? now_ + h : time;
  }
  return flow_error(spectrum_, weights_);
}

}  // namespace quadlaw
