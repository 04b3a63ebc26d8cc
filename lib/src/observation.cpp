#include "observation.hpp"

#include <Eigen/QR>

namespace quadlaw {

Overlaps<Matrix<double>> narrowed_overlaps(const Spectrum<double>& spectrum,
                                           const Matrix<double>& weights) {
  // Wᵀ = QR gives WWᵀ = RᵀR.
  const Eigen::HouseholderQR<Matrix<double>> qr(weights.transpose());
  const Matrix<double> r = qr.matrixQR().topRows(weights.rows()).triangularView<Eigen::Upper>();
  return overlaps(spectrum.teacher(), Matrix<double>(r.transpose()));
}

Overlaps<Matrix<double>> whitened_overlaps(const Spectrum<double>& spectrum,
                                           const Matrix<double>& weights) {
  const auto teacher = spectrum.teacher();
  const Eigen::HouseholderQR<Matrix<double>> qr(teacher.root * weights);
  const Matrix<double> q =
      qr.householderQ() * Matrix<double>::Identity(weights.rows(), weights.cols());
  return overlaps(
      Teacher<Diagonal<double>>{Diagonal<double>(Vector<double>::Ones(q.rows())), teacher.signal},
      q);
}

}  // namespace quadlaw
