#include "cli/run_config.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "cli/machine.hpp"
#include "cli/model_flags.hpp"
#include "cli/progress.hpp"
#include "quadlaw/sampled_alignment.hpp"
#include "quadlaw/spectrum_theory.hpp"
#include "reports/checksum.hpp"
#include "reports/npy.hpp"
#include "reports/spectrum_file.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

using reports::NpyReader;
using reports::RunConfig;

/// Takes a size from a file. One that is already set must agree with it.
void take_size(Arguments& arguments, const std::string& name, Index size, const std::string& file) {
  const std::string origin = fmt::format("the {} of {}", name, file);
  arguments.add(name, {fmt::to_string(size), origin});
  if (arguments.count(name, {1, kLargestCount}) != size) {
    arguments.refuse(name, fmt::format("{} is {}, and they must agree", origin, size));
  }
}

void take_size(Arguments& arguments, const std::string& name, Index size, const NpyReader& file) {
  take_size(arguments, name, size,
            fmt::format("{} ({} × {})", file.path().string(), file.rows(), file.cols()));
}

void take_sizes_from_files(Arguments& arguments) {
  if (const auto path = arguments.path("initial-weights")) {
    const NpyReader weights(*path);
    take_size(arguments, "d", weights.rows(), weights);
    take_size(arguments, "width", weights.cols(), weights);
  }
  if (const auto path = arguments.path("samples")) {
    const NpyReader samples(*path);
    if (samples.cols() < 2)
      arguments.refuse("samples", "each row needs x and then y, not 1 column");
    take_size(arguments, "d", samples.cols() - 1, samples);
    arguments.add("steps", {fmt::to_string(samples.rows()), "the rows of " + path->string()});
    if (arguments.count("steps", {0, kLargestCount}) > samples.rows()) {
      arguments.refuse("steps", fmt::format("{} has only {} rows; ask for no more than that",
                                            path->string(), samples.rows()));
    }
  }
}

Training with_replay(const RunConfig& config) {
  Training training = config.training;
  if (config.samples) training.replay = NpyReader(config.samples->path).replay();
  return training;
}

void require_memory(const RunConfig& config) {
  const double needed = run_bytes(config);
  if (needed <= physical_bytes()) return;
  throw std::invalid_argument(fmt::format(
      "d = {} at width {} needs {} of memory, and this machine has {}; lower --d or --width{}, or "
      "use `quadlaw predict`, which takes any size",
      config.law.d, config.width, reports::bytes_text(needed),
      reports::bytes_text(physical_bytes()), config.align_samples ? " or --align-samples" : ""));
}

void check_stiefel(const Arguments& arguments, const RunConfig& config) {
  if (config.width > config.law.d) {
    arguments.refuse("width", fmt::format("Stiefel SGD needs orthonormal columns, so give at most "
                                          "d = {}",
                                          config.law.d));
  }
  if (!config.is_quadratic()) {
    arguments.refuse("activation",
                     "Stiefel SGD is defined for quadratic only; use --algorithm sgd");
  }
}

bool rates_fall(const Spectrum<double>& spectrum) {
  const Vector<double> rates = spectrum.sigma.cwiseProduct(spectrum.signal);
  return std::is_sorted(rates.begin(), rates.end(), std::greater{});
}

std::vector<std::string> run_notices(const Arguments& arguments, const RunConfig& config) {
  std::vector<std::string> notices;
  if (config.is_stiefel() && config.width == config.law.d) {
    notices.emplace_back(
        "at width = d the Stiefel gradient vanishes: W spans everything and will not move");
  }
  if (config.given_spectrum && !rates_fall(*config.given_spectrum)) {
    notices.push_back(arguments["spectrum"].text +
                      " is not in falling order of the rate σ²λ. Its order is kept, so the "
                      "overlaps follow its first rows and not its fastest modes");
  }
  const auto note = [&](const std::string& name, bool idle, const char* why) {
    if (idle && arguments.has(name)) {
      notices.push_back(arguments[name].origin + " has no effect: " + why);
    }
  };
  note("delta", config.is_stiefel(), "Stiefel SGD has no bias");
  note("init-scale", !config.uses_init_scale(), "it scales only the weights that SGD draws");
  note("noise", config.samples.has_value(), "the labels come from the samples' file");
  note("align-samples", !config.is_stiefel(), "only Stiefel SGD has a second phase");
  for (const char* name : {"alpha", "beta"}) {
    note(name, config.spectrum_file.has_value(), "the spectrum comes from its file");
  }
  return notices;
}

Schedule theory_schedule(const RunConfig& config) {
  const auto ask = [&](const auto& theory) {
    return theory.schedule(config.training.algorithm, config.width, config.training.noise);
  };
  return config.given_spectrum ? ask(SpectrumTheory(*config.given_spectrum, config.init_scale))
                               : ask(Theory(config.law, config.init_scale));
}

double theory_delta(const RunConfig& config, double eta) {
  return config.given_spectrum ? SpectrumTheory(*config.given_spectrum).delta(eta)
                               : default_delta(eta);
}

/// η, δ and the steps: from the user where given, and from theory otherwise.
void read_schedule(const Arguments& arguments, RunConfig& config) {
  Training& training = config.training;
  const Schedule schedule = theory_schedule(config);
  const std::optional<double> eta = arguments.number("eta", kPositive);
  training.rates = eta ? Rates<double>{*eta, theory_delta(config, *eta)} : schedule.rates;
  training.rates.delta = arguments.number("delta", kPositive).value_or(training.rates.delta);

  const std::optional<Index> given = arguments.count("steps", {0, kLargestCount});
  const double steps =
      given ? static_cast<double>(*given) : default_steps(schedule, training.rates.eta);
  if (!(steps <= kLargestCount)) {
    throw std::invalid_argument(
        fmt::format("at η = {:.3g}, learning takes {:.3g} steps; give --steps, or a larger --eta",
                    training.rates.eta, steps));
  }
  config.steps = static_cast<Index>(steps);
}

Matrix<double> initial_weights(const RunConfig& config) {
  if (config.initial_weights) return NpyReader(config.initial_weights->path).matrix();
  const std::uint64_t seed = config.training.seed;
  return config.is_stiefel()
             ? haar_weights(config.law.d, config.width, seed)
             : gaussian_weights(config.law.d, config.width, seed, config.init_scale);
}

}  // namespace

std::vector<Flag> run_flags() {
  using enum Flag::Kind;
  return joined(
      {{{"algorithm", word, "sgd|stiefel", "two-time-scale SGD, or Stiefel SGD [sgd]"}},
       decay_flags(false),
       {{"spectrum", path, "FILE.csv", "columns sigma and lambda, in place of the power law"}},
       size_flags(),
       {{"eta", number, "X", "the step of Appendix B; time is η · step [from theory]"},
        {"delta", number, "X", "the bias moves at η/(4δ) [from η]"},
        {"steps", number, "N", "such as 1e6 [from theory, or the rows of --samples]"},
        {"threads", number, "N", "at most this many; 0 is every core [0]"},
        {"precision", word, "TYPE", "float64 or float32 [float64]"},
        {"activation", word, "NAME",
         fmt::format("{} [quadratic]", fmt::join(reports::activation_names(), ", "))},
        {"align-samples", number, "T", "for stiefel: also solve Phase 2 from T fresh samples"},
        {"initial-weights", path, "W.npy", "start from these weights, d × width"},
        {"samples", path, "S.npy", "replay these samples, a row for each step: x, then y"},
        {"seed", number, "N", "of the initial weights and the samples [1]"}}});
}

std::optional<reports::InputFile> RunReader::input_file(const Arguments& arguments,
                                                        const std::string& name) {
  const auto path = arguments.path(name);
  if (!path) return std::nullopt;
  std::string& checksum = checksums_[*path];
  if (checksum.empty()) checksum = reports::file_checksum(*path);
  return reports::InputFile{*path, checksum};
}

std::shared_ptr<const Spectrum<double>> RunReader::take_spectrum(Arguments& arguments) {
  const auto path = arguments.path("spectrum");
  if (!path) return nullptr;
  auto& spectrum = spectra_[*path];
  if (!spectrum) spectrum = std::make_shared<Spectrum<double>>(reports::read_spectrum(*path));
  take_size(arguments, "d", spectrum->dimension(), path->string());
  take_size(arguments, "r", (spectrum->signal.array() > 0).count(), path->string());
  return spectrum;
}

RunConfig RunReader::read(Arguments arguments) {
  take_sizes_from_files(arguments);
  const auto spectrum = take_spectrum(arguments);
  const Model model = read_model(arguments);
  RunConfig config{
      .law = model.law,
      .width = model.width,
      .training = {.algorithm = static_cast<Algorithm>(
                       arguments.choice("algorithm", reports::kAlgorithmNames)),
                   .precision = static_cast<Precision>(
                       arguments.choice("precision", reports::kPrecisionNames)),
                   .noise = arguments.has("samples") ? 0 : model.noise,
                   .seed = arguments.seed(),
                   .threads = static_cast<int>(arguments.count("threads", kThreads).value_or(0)),
                   .activation = kActivations.at(
                       arguments.choice("activation", reports::activation_names()))},
      .align_samples = arguments.count("align-samples", {kHeldOutOneIn, kLargestCount}),
      .initial_weights = input_file(arguments, "initial-weights"),
      .samples = input_file(arguments, "samples"),
      .spectrum_file = input_file(arguments, "spectrum"),
      .given_spectrum = spectrum};
  config.init_scale = config.uses_init_scale() ? model.init_scale : 1;
  if (config.is_stiefel()) {
    check_stiefel(arguments, config);
  } else {
    config.align_samples.reset();
  }
  require_memory(config);
  read_schedule(arguments, config);
  for (const std::string& text : run_notices(arguments, config)) {
    if (noticed_.insert(text).second) notice(text);
  }
  return config;
}

double run_bytes(const RunConfig& config) {
  const auto d = static_cast<double>(config.law.d);
  const auto width = static_cast<double>(config.width);
  const auto samples = static_cast<double>(config.align_samples.value_or(0));
  return training_bytes(with_replay(config), d, width) +
         (samples > 0 ? alignment_bytes(d, width, samples) : 0);
}

Trainer make_trainer(const RunConfig& config) {
  if (config.samples) NpyReader(config.samples->path).require_finite();
  Matrix<double> weights = initial_weights(config);
  try {
    return {config.spectrum(), with_replay(config), std::move(weights)};
  } catch (const std::invalid_argument& error) {
    if (!config.initial_weights) throw;
    throw std::invalid_argument(config.initial_weights->path.string() + ": " + error.what());
  }
}

Trainer restore_trainer(const RunConfig& config, Checkpoint checkpoint) {
  return {config.spectrum(), with_replay(config), std::move(checkpoint)};
}

}  // namespace quadlaw::cli
