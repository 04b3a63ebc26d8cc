// Random inputs for the accuracy table, and the tally of their errors.
#pragma once

#include <functional>
#include <limits>
#include <random>

#include "quadlaw/random.hpp"
#include "verify/accuracy/accuracy.hpp"
#include "verify/core/outcome.hpp"
#include "verify/scalars/rational.hpp"

namespace quadlaw::verify::accuracy {

/// Draws one case's inputs, and keeps a description of them.
class Trial {
 public:
  explicit Trial(std::uint64_t seed) : bits_(seed) {}

  /// Even in log, with four significant digits, so that the description is exact.
  double number(const char* name, double low, double high);
  Index count(const char* name, Index low, Index high);
  std::uint64_t seed() { return count("seed", 0, 9999); }
  PowerLaw law(Index least_d, Index largest_d);

  const std::string& description() const { return description_; }

 private:
  std::mt19937_64 bits_;
  std::string description_;
};

struct Routine {
  std::string name;
  std::string measure;
  double allowance;
  int cases;
  std::function<double(Trial&)> error;
};

/// The rounding threshold, for a routine whose error may grow with this size.
template <class T = double>
constexpr double rounding(double size) {
  return kRoundingThreshold * size * std::numeric_limits<T>::epsilon();
}

double relative_error(double computed, const Real& reference);
double relative_error(const Matrix<double>& computed, const RealMatrix& reference);

/// In high precision, with the very numbers that the library is given.
Teacher<RealMatrix> precise(const Spectrum<double>& spectrum);
Student<RealMatrix> precise(const Student<Matrix<double>>& student);
Sample<RealMatrix> precise(const Sample<Matrix<double>>& sample);

/// A draw as docs/kernel.md defines it, from Random123's generator.
Real reference_normal(const Stream& stream, std::uint64_t coordinate, std::uint64_t step);

std::vector<Routine> training_routines();
std::vector<Routine> theory_routines();

}  // namespace quadlaw::verify::accuracy
