// The files of one training run. docs/cli.md gives their formats.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "quadlaw/trajectory.hpp"

namespace quadlaw::reports {

/// As users type and read them, in the order of each enumeration.
inline constexpr std::array<std::string_view, 2> kAlgorithmNames{"sgd", "stiefel"};
inline constexpr std::array<std::string_view, 2> kPrecisionNames{"float64", "float32"};
inline constexpr std::array<std::string_view, 1> kActivationNames{"quadratic"};

/// Every setting of a run, with the defaults filled in.
struct RunConfig {
  PowerLaw law;
  Index width;
  Training training;
  Index steps;
  double init_scale;
  std::optional<std::filesystem::path> initial_weights;
  std::optional<std::filesystem::path> samples;

  bool is_stiefel() const { return training.algorithm == Algorithm::stiefel; }
  bool uses_init_scale() const { return !is_stiefel() && !initial_weights; }
  double time(Index step) const { return training.rates.eta * static_cast<double>(step); }
};

/// The algorithm and the sizes, in one line.
std::string run_title(const RunConfig& config);

/// Writes trajectory.csv, weights.npy unless the run diverged, risk.svg, and last of all run.json.
/// Returns why risk.svg could not be drawn, if so: that failure costs no other file.
std::optional<std::string> write_run(const std::filesystem::path& folder, const RunConfig& config,
                                     const Trainer& trainer, const Trajectory& curve);

}  // namespace quadlaw::reports
