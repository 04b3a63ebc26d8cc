#include "reports/run_settings.hpp"

#include <fmt/format.h>

#include "quadlaw/activation.hpp"
#include "quadlaw/trajectory.hpp"
#include "reports/checksum.hpp"

namespace quadlaw::reports {

std::vector<std::string_view> activation_names() {
  std::vector<std::string_view> names;
  names.reserve(kActivations.size());
  for (const Activation activation : kActivations) names.push_back(laws(activation).name);
  return names;
}

Spectrum<double> RunConfig::spectrum() const {
  return given_spectrum ? *given_spectrum : power_law_spectrum(law);
}

std::vector<Index> RunConfig::grid() const {
  return logarithmic_grid(steps, observation_gap(law.d, width));
}

std::string run_title(const RunConfig& config) {
  const PowerLaw& law = config.law;
  return fmt::format(
      "{}{}, {}, d = {}, r = {}, width {}, η = {:.3g}", config.is_stiefel() ? "Stiefel SGD" : "SGD",
      config.is_quadratic() ? "" : fmt::format(" on {}", laws(config.training.activation).name),
      config.spectrum_file ? "given spectrum" : fmt::format("α = {}, β = {}", law.alpha, law.beta),
      law.d, law.r, config.width, config.training.rates.eta);
}

Json settings_json(const RunConfig& config) {
  const Training& training = config.training;
  const auto unless = [](bool idle, double value) { return idle ? Json() : Json(value); };
  Json settings{{"algorithm", kAlgorithmNames.at(static_cast<std::size_t>(training.algorithm))},
                {"activation", laws(training.activation).name},
                {"d", config.law.d},
                {"r", config.law.r},
                {"width", config.width},
                {"alpha", unless(config.spectrum_file.has_value(), config.law.alpha)},
                {"beta", unless(config.spectrum_file.has_value(), config.law.beta)},
                {"eta", training.rates.eta},
                {"delta", unless(config.is_stiefel(), training.rates.delta)},
                {"noise", unless(config.samples.has_value(), training.noise)},
                {"steps", config.steps},
                {"seed", training.seed},
                {"init_scale", unless(!config.uses_init_scale(), config.init_scale)},
                {"threads", training.threads},
                {"precision", kPrecisionNames.at(static_cast<std::size_t>(training.precision))},
                {"align_samples", or_null(config.align_samples)}};
  Json checksums = Json::object();
  const auto add_file = [&](const char* key, const std::optional<InputFile>& file) {
    settings[key] = file ? Json(absolute(file->path).string()) : Json();
    if (file) checksums[key] = file->checksum;
  };
  add_file("initial_weights", config.initial_weights);
  add_file("samples", config.samples);
  add_file("spectrum", config.spectrum_file);
  return {{"config", settings}, {"checksums", checksums}};
}

std::string run_name(const Json& record) {
  Json settings = record.at("config");
  settings.erase("threads");
  settings.update(record.at("checksums"));
  return "run-" + checksum({settings.dump()});
}

}  // namespace quadlaw::reports
