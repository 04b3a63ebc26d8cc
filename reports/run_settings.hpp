// The settings of one training run, and how they are recorded.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "quadlaw/trainer.hpp"
#include "reports/json.hpp"

namespace quadlaw::reports {

/// As users type and read them, in the order of each enumeration.
inline constexpr std::array<std::string_view, 2> kAlgorithmNames{"sgd", "stiefel"};
inline constexpr std::array<std::string_view, 2> kPrecisionNames{"float64", "float32"};
std::vector<std::string_view> activation_names();

struct InputFile {
  std::filesystem::path path;
  std::string checksum;
};

/// Every setting of a run, with the defaults filled in.
struct RunConfig {
  PowerLaw law;  ///< with a spectrum file, only d and r count
  Index width;
  Training training;  ///< without the replay
  Index steps;
  double init_scale;
  std::optional<Index> align_samples;
  std::optional<InputFile> initial_weights;
  std::optional<InputFile> samples;
  std::optional<InputFile> spectrum_file;
  std::shared_ptr<const Spectrum<double>> given_spectrum;  ///< what that file holds

  bool is_stiefel() const { return training.algorithm == Algorithm::stiefel; }
  bool is_quadratic() const { return training.activation == Activation::quadratic; }
  bool uses_init_scale() const { return !is_stiefel() && !initial_weights; }
  double time(Index step) const { return training.rates.eta * static_cast<double>(step); }
  Spectrum<double> spectrum() const;

  /// The steps at which the run is observed.
  std::vector<Index> grid() const;
};

/// The algorithm and the sizes, in one line.
std::string run_title(const RunConfig& config);

/// `config`, with null for a setting that has no effect, and `checksums` of the input files.
Json settings_json(const RunConfig& config);

/// A name for a record with those two members. It depends on all that decides the result and on
/// nothing else: not on the threads, nor on where the input files are.
std::string run_name(const Json& record);

}  // namespace quadlaw::reports
