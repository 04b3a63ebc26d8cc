#include "verify/support/risk_parts.hpp"

#include "quadlaw/random.hpp"
#include "quadlaw/risk.hpp"

namespace quadlaw::verify {

RiskTrial risk_trial(const Context& context) {
  constexpr double kNoise = 1.2;
  constexpr Index kBatch = 10'000;
  const Spectrum<double> spectrum = power_law_spectrum({.alpha = 0.5, .beta = 0.5, .d = 7, .r = 5});
  const Student<Matrix<double>> student{gaussian_weights(7, 3, 0, 1.5), 0, 3};
  const auto overlap = overlaps(spectrum.teacher(), student.weights);
  RiskTrial trial{{matrix_error(overlap, student.width),
                   square(bias_error(overlap, student.width, student.bias)), square(kNoise)},
                  {}};
  for (Index batch = 0; batch < context.by_tier(20, 400); ++batch) {
    const Matrix<double> samples =
        draw_samples(spectrum, kNoise, context.run_seed(0), {batch * kBatch, kBatch});
    for (Index k = 0; k < kBatch; ++k) {
      trial.squared_residual.add(square(residual(student, sample_at(samples, k))));
    }
  }
  return trial;
}

}  // namespace quadlaw::verify
