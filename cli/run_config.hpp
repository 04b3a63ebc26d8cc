// From a user's settings to a run that is ready to start. Nothing here writes a file.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "cli/command.hpp"
#include "reports/run_settings.hpp"

namespace quadlaw::cli {

inline constexpr Range kThreads{0, 4096};

/// The settings of one run, as flags and as TOML keys.
std::vector<Flag> run_flags();

/// Reads each file once, and gives each notice once, however many runs share it.
class RunReader {
 public:
  /// Checks every setting, the sizes of the input files and the memory, and fills in the defaults.
  reports::RunConfig read(Arguments arguments);

 private:
  std::optional<reports::InputFile> input_file(const Arguments& arguments, const std::string& name);

  /// Also sets d and r.
  std::shared_ptr<const Spectrum<double>> take_spectrum(Arguments& arguments);

  std::map<std::filesystem::path, std::string> checksums_;
  std::map<std::filesystem::path, std::shared_ptr<const Spectrum<double>>> spectra_;
  std::set<std::string> noticed_;
};

/// An upper estimate of the memory that the run takes.
double run_bytes(const reports::RunConfig& config);

/// Draws or reads the initial weights, and checks the data in the replayed files.
Trainer make_trainer(const reports::RunConfig& config);

Trainer restore_trainer(const reports::RunConfig& config, Checkpoint checkpoint);

}  // namespace quadlaw::cli
