// The error of the library's floating-point routines, against MPFR at 60 digits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace quadlaw::verify {

struct Accuracy {
  std::string routine;
  std::string measure;  ///< what the error is relative to
  double allowance;
  int cases = 0;
  double peak = 0;  ///< NaN if any error was
  double rms = 0;
  std::string worst_input{};

  bool passes() const { return peak <= allowance; }
};

/// On random inputs that the seed fixes. Takes about a second.
std::vector<Accuracy> measure_accuracy(std::uint64_t seed);

}  // namespace quadlaw::verify
