#include "cli/run_config.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <stdexcept>

#include "cli/model_flags.hpp"
#include "cli/progress.hpp"
#include "reports/npy.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

using reports::NpyReader;
using reports::RunConfig;

/// Takes a size from a replayed file. One that is already set must agree with it.
void take_size(Arguments& arguments, const std::string& name, Index size, const NpyReader& file) {
  const std::string origin =
      fmt::format("the {} of {} ({} × {})", name, file.path().string(), file.rows(), file.cols());
  arguments.add(name, {fmt::to_string(size), origin});
  if (arguments.count(name, {1, kLargestCount}) != size) {
    arguments.refuse(name, fmt::format("{} is {}, and they must agree", origin, size));
  }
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

void require_memory(const Training& training, const Model& model) {
  const double needed =
      training_bytes(training, static_cast<double>(model.law.d), static_cast<double>(model.width));
  const double physical =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (needed <= physical) return;
  throw std::invalid_argument(fmt::format(
      "d = {} at width {} needs {} of memory, and this machine has {}; lower --d or --width, or "
      "use `quadlaw predict`, which takes any size",
      model.law.d, model.width, reports::bytes_text(needed), reports::bytes_text(physical)));
}

void check_stiefel_width(const Arguments& arguments, const Model& model) {
  if (model.width > model.law.d) {
    arguments.refuse("width", fmt::format("Stiefel SGD needs orthonormal columns, so give at most "
                                          "d = {}",
                                          model.law.d));
  }
  if (model.width == model.law.d) {
    notice("at width = d the Stiefel gradient vanishes: W spans everything and will not move");
  }
}

void note_idle_settings(const Arguments& arguments, const RunConfig& config) {
  const auto note = [&](const std::string& name, bool idle, const char* why) {
    if (idle && arguments.has(name)) notice(arguments[name].origin + " has no effect: " + why);
  };
  note("delta", config.is_stiefel(), "Stiefel SGD has no bias");
  note("init-scale", !config.uses_init_scale(), "it scales only the weights that SGD draws");
  note("noise", config.samples.has_value(), "the labels come from the samples' file");
}

/// η, δ and the steps: from the user where given, and from theory otherwise.
void read_schedule(const Arguments& arguments, RunConfig& config) {
  Training& training = config.training;
  const Schedule schedule = Theory(config.law, config.init_scale)
                                .schedule(training.algorithm, config.width, training.noise);
  const std::optional<double> eta = arguments.number("eta", kPositive);
  training.rates = eta ? Rates<double>{*eta, default_delta(*eta)} : schedule.rates;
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
  if (config.initial_weights) return NpyReader(*config.initial_weights).matrix();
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
       size_flags(),
       {{"eta", number, "X", "the step of Appendix B; time is η · step [from theory]"},
        {"delta", number, "X", "the bias moves at η/(4δ) [from η]"},
        {"steps", number, "N", "such as 1e6 [from theory, or the rows of --samples]"},
        {"seed", number, "N", "of the initial weights and the samples [1]"},
        {"threads", number, "N", "at most this many; 0 is every core [0]"},
        {"precision", word, "TYPE", "float64 or float32 [float64]"},
        {"activation", word, "NAME", "only quadratic [quadratic]"},
        {"initial-weights", path, "W.npy", "start from these weights, d × width"},
        {"samples", path, "S.npy", "replay these samples, a row for each step: x, then y"}}});
}

RunConfig read_run_config(Arguments arguments) {
  take_sizes_from_files(arguments);
  const Model model = read_model(arguments);
  arguments.choice("activation", reports::kActivationNames);
  RunConfig config{
      .law = model.law,
      .width = model.width,
      .training = {.algorithm = static_cast<Algorithm>(
                       arguments.choice("algorithm", reports::kAlgorithmNames)),
                   .precision = static_cast<Precision>(
                       arguments.choice("precision", reports::kPrecisionNames)),
                   .noise = arguments.has("samples") ? 0 : model.noise,
                   .seed = arguments.seed(),
                   .threads = static_cast<int>(arguments.count("threads", {0, 4096}).value_or(0))},
      .initial_weights = arguments.path("initial-weights"),
      .samples = arguments.path("samples")};
  if (config.samples) config.training.replay = NpyReader(*config.samples).replay();
  config.init_scale = config.uses_init_scale() ? model.init_scale : 1;
  if (config.is_stiefel()) check_stiefel_width(arguments, model);
  require_memory(config.training, model);
  read_schedule(arguments, config);
  note_idle_settings(arguments, config);
  return config;
}

Trainer make_trainer(const RunConfig& config) {
  if (config.samples) NpyReader(*config.samples).require_finite();
  Matrix<double> weights = initial_weights(config);
  try {
    return {power_law_spectrum(config.law), config.training, std::move(weights)};
  } catch (const std::invalid_argument& error) {
    if (!config.initial_weights) throw;
    throw std::invalid_argument(config.initial_weights->string() + ": " + error.what());
  }
}

}  // namespace quadlaw::cli
