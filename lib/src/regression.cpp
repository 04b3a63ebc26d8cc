#include "quadlaw/regression.hpp"

#include <cmath>
#include <stdexcept>

#include "quadlaw/matrix.hpp"

namespace quadlaw {
namespace {

Vector<double> centred_logs(const std::vector<double>& values) {
  const Eigen::ArrayXd logs = Eigen::ArrayXd::Map(values.data(), std::ssize(values)).log();
  return logs - logs.mean();
}

}  // namespace

double log_log_slope(const std::vector<double>& x, const std::vector<double>& y) {
  if (x.size() != y.size()) throw std::invalid_argument("a fit needs one y for each x");
  if (x.size() < 2) return std::nan("");
  const Vector<double> u = centred_logs(x);
  return u.dot(centred_logs(y)) / u.squaredNorm();
}

std::vector<double> log_spaced(double first, double last, int count) {
  std::vector<double> values(count);
  for (int k = 0; k < count; ++k) values[k] = first * std::pow(last / first, k / (count - 1.0));
  return values;
}

}  // namespace quadlaw
