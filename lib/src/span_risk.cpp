#include "quadlaw/span_risk.hpp"

#include "kernel/tall.hpp"
#include "quadlaw/alignment.hpp"

namespace quadlaw {

double span_risk(const Spectrum<double>& spectrum, const Matrix<double>& weights) {
  Index taught = spectrum.dimension();
  while (taught > 0 && spectrum.signal[taught - 1] == 0) --taught;
  const Vector<double> rates = spectrum.sigma.cwiseProduct(spectrum.signal);
  return aligned_risk<double>({spectrum.signal.squaredNorm(), kernel::gram(weights, spectrum.sigma),
                               kernel::gram(weights.topRows(taught), rates)});
}

}  // namespace quadlaw
