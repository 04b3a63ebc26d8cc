#include "reports/spectrum_file.hpp"

#include <algorithm>
#include <stdexcept>

#include "quadlaw/spectrum_theory.hpp"
#include "reports/table.hpp"

namespace quadlaw::reports {

Spectrum<double> read_spectrum(const std::filesystem::path& path) {
  const Table table(path, {"sigma", "lambda"});
  const std::vector<double> sigma = table.numbers("sigma");
  const std::vector<double> lambda = table.numbers("lambda");
  for (std::size_t row = 0; row < sigma.size(); ++row) {
    if (sigma[row] < 1e-100 || sigma[row] > 1e30) {
      table.refuse(row, "sigma", "it is a variance; give a number from 1e-100 to 1e30");
    }
    if (lambda[row] < 0) {
      table.refuse(row, "lambda", "the teacher is positive semidefinite, so give 0 or more");
    }
  }
  if (std::ranges::none_of(lambda, [](double value) { return value > 0; })) {
    throw std::invalid_argument(path.string() + " has no lambda above 0, so nothing to learn");
  }
  using Column = Eigen::Map<const Vector<double>>;
  const Index d = std::ssize(sigma);
  return normalised_spectrum(Column(sigma.data(), d), Column(lambda.data(), d));
}

}  // namespace quadlaw::reports
