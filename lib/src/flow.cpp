#include "quadlaw/flow.hpp"

#include <algorithm>
#include <cmath>

#include "flow_terms.hpp"
#include "kernel/tall.hpp"
#include "quadlaw/logistic.hpp"

namespace quadlaw {

std::vector<double> population_flow(const Spectrum<double>& spectrum, Matrix<double> weights,
                                    const std::vector<double>& times) {
  const auto teacher = spectrum.teacher();
  const auto width = static_cast<double>(weights.cols());
  const auto drift = [&](const Matrix<double>& w) { return flow_drift(teacher, w); };
  const double top_signal = spectrum.signal.cwiseAbs().maxCoeff();

  std::vector<double> risks;
  double now = 0;
  for (const double time : times) {
    while (now < time) {
      // Classical Runge–Kutta. The drift's Jacobian is at most σ₁(s₁ + 3‖M‖), and a step of its
      // inverse is well inside the stable range.
      const double top_level = kernel::gram(weights, spectrum.sigma).norm() / width;
      const double stiffness =
          spectrum.sigma.maxCoeff() * (top_signal + 3 * std::max(top_signal, top_level));
      const double h = std::min(1 / stiffness, time - now);
      const Matrix<double> k1 = drift(weights);
      const Matrix<double> k2 = drift(weights + h / 2 * k1);
      const Matrix<double> k3 = drift(weights + h / 2 * k2);
      const Matrix<double> k4 = drift(weights + h * k3);
      weights += h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
      now = h < time - now ? now + h : time;
    }
    risks.push_back(flow_error(spectrum, weights));
  }
  return risks;
}

Vector<double> ideal_flow(const Spectrum<double>& spectrum, double eta, Index steps) {
  Vector<double> levels = spectrum.sigma / static_cast<double>(spectrum.dimension());
  for (Index n = 0; n < steps; ++n) {
    for (Index i = 0; i < levels.size(); ++i) {
      levels[i] = ideal_step(levels[i], spectrum.mode(i), eta);
    }
  }
  return levels;
}

}  // namespace quadlaw
