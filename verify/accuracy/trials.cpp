#include "verify/accuracy/trials.hpp"

#include <Random123/philox.h>
#include <fmt/format.h>

#include <boost/math/constants/constants.hpp>
#include <charconv>

#include "verify/core/claim.hpp"

namespace quadlaw::verify {
namespace accuracy {

double Trial::number(const char* name, double low, double high) {
  const double share = std::ldexp(static_cast<double>(bits_()), -64);
  const std::string text = fmt::format("{:.4g}", low * std::pow(high / low, share));
  description_ += fmt::format("{}{} = {}", description_.empty() ? "" : ", ", name, text);
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

Index Trial::count(const char* name, Index low, Index high) {
  const Index value = low + static_cast<Index>(bits_() % (high - low + 1));
  description_ += fmt::format("{}{} = {}", description_.empty() ? "" : ", ", name, value);
  return value;
}

PowerLaw Trial::law(Index least_d, Index largest_d) {
  PowerLaw law{number("α", 0.1, 1.5), number("β", 0.1, 1), count("d", least_d, largest_d), 1};
  law.r = count("r", 1, law.d);
  return law;
}

double relative_error(double computed, const Real& reference) {
  return static_cast<double>(abs(computed / reference - 1));
}

double relative_error(const Matrix<double>& computed, const RealMatrix& reference) {
  return static_cast<double>((computed.cast<Real>() - reference).norm() / reference.norm());
}

Teacher<RealMatrix> precise(const Spectrum<double>& spectrum) {
  const auto teacher = spectrum.teacher();
  return {Matrix<double>(teacher.root).cast<Real>(), Matrix<double>(teacher.signal).cast<Real>()};
}

Student<RealMatrix> precise(const Student<Matrix<double>>& student) {
  return {student.weights.cast<Real>(), student.bias, student.width};
}

Sample<RealMatrix> precise(const Sample<Matrix<double>>& sample) {
  return {sample.x.cast<Real>(), sample.y};
}

Real reference_normal(const Stream& stream, std::uint64_t coordinate, std::uint64_t step) {
  const auto low = [](std::uint64_t n) { return static_cast<std::uint32_t>(n); };
  const auto words =
      r123::Philox4x32()({{low(coordinate / 4), static_cast<std::uint32_t>(stream.purpose),
                           low(step), low(step >> 32U)}},
                         {{low(stream.seed), low(stream.seed >> 32U)}});
  const std::uint32_t radial = words[coordinate % 4 / 2 * 2];
  const std::uint32_t angular = words[coordinate % 4 / 2 * 2 + 1];
  const auto uniform = [](std::uint32_t word) { return ldexp(Real(word >> 1U) + 0.5, -31); };
  const Real radius = sqrt(-2 * log(uniform(radial))) * (radial % 2 == 0 ? 1 : -1);
  const Real angle = (uniform(angular) - 0.5) * boost::math::constants::half_pi<Real>();
  return radius * (coordinate % 2 == angular % 2 ? cos(angle) : sin(angle));
}

}  // namespace accuracy

std::vector<Accuracy> measure_accuracy(std::uint64_t seed) {
  std::vector<Accuracy> table;
  std::uint64_t trials = 0;
  for (const auto& routines : {accuracy::training_routines(), accuracy::theory_routines()}) {
    for (const accuracy::Routine& routine : routines) {
      Accuracy row{routine.name, routine.measure, routine.allowance, routine.cases};
      for (int n = 0; n < routine.cases; ++n) {
        accuracy::Trial trial(Context{.seed = seed}.run_seed(trials++));
        const double error = routine.error(trial);
        row.rms = std::hypot(row.rms, error / std::sqrt(routine.cases));
        if (std::isnan(row.peak) || error < row.peak) continue;
        row.peak = error;
        row.worst_input = trial.description();
      }
      table.push_back(row);
    }
  }
  return table;
}

}  // namespace quadlaw::verify
