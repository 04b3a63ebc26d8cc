#include "reports/fit_prediction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <set>
#include <stdexcept>

#include "quadlaw/exponents.hpp"
#include "reports/figure_design.hpp"
#include "reports/run_files.hpp"

namespace quadlaw::reports {
namespace {

std::optional<Json> run_config_of(const CurveFile& file) {
  const std::optional<Json> record = read_record_beside(file.path);
  return record ? std::optional(record->at("config")) : std::nullopt;
}

std::string why_no_flow(const Json& config, const CurveFile& file) {
  if (config.at("activation") != "quadratic") return "the flows are for the quadratic activation";
  for (const char* input : {"initial_weights", "samples", "spectrum"}) {
    if (!config.at(input).is_null()) return "the run was given a file of its own";
  }
  if (config.at("init_scale") > 1) return "the run starts further out than the paper's";
  const bool by_time = boost::iequals(file.x, "step") || boost::iequals(file.x, "time");
  return by_time && boost::iequals(file.y, "excess_risk")
             ? ""
             : "the flow predicts excess_risk against step or time";
}

/// The risk of the run's flow, at ascending values of the file's x.
std::function<double(double)> flow_of_run(const Json& config, const CurveFile& file) {
  const bool stiefel = config.at("algorithm") == "stiefel";
  const figures::Run run{"",
                         {config.at("alpha"), config.at("beta"), config.at("d"), config.at("r")},
                         config.at("width"),
                         {.algorithm = stiefel ? Algorithm::stiefel : Algorithm::sgd,
                          .rates = {config.at("eta"), 1},
                          .seed = config.at("seed")},
                         stiefel ? figures::Flow::stiefel : figures::Flow::population};
  const double scale = stiefel ? 1 : config.at("init_scale").get<double>();
  const double steps_per_x = boost::iequals(file.x, "step") ? 1 : 1 / run.training.rates.eta;
  return [steps_per_x, flow = figures::follow_flow(run, scale * figures::start_weights(run))](
             double x) { return flow(std::llround(x * steps_per_x)); };
}

}  // namespace

bool are_own_runs(const std::vector<CurveFile>& files) {
  std::vector<Json> configs;
  for (const CurveFile& file : files) {
    if (const auto config = run_config_of(file)) configs.push_back(*config);
  }
  if (configs.size() < files.size()) return false;
  std::set<std::string> seeds;
  for (std::size_t n = 0; n < files.size(); ++n) {
    const std::string path = files[n].path.string();
    for (const auto& setting : configs.front().items()) {
      const std::string& key = setting.key();
      const bool free =
          key == "seed" || key == "steps" || key == "threads" || key == "align_samples";
      if (free || configs[n][key] == setting.value()) continue;
      throw std::invalid_argument(fmt::format(
          "{} has {} = {}, and {} has {}; fit together only seeds of one experiment", path, key,
          configs[n][key].dump(), files.front().path.string(), setting.value().dump()));
    }
    if (!seeds.insert(configs[n]["seed"].dump()).second) {
      throw std::invalid_argument(path + " has the seed of an earlier run; give each seed once");
    }
  }
  return true;
}

FitPrediction predict_fit(const std::vector<CurveFile>& files, const Interval& window,
                          const std::function<void(double)>& progress) {
  FitPrediction prediction;
  for (const CurveFile& file : files) {
    const Json config = run_config_of(file).value();
    prediction.absent = why_no_flow(config, file);
    if (!prediction.absent.empty()) return prediction;
    const double p = time_exponent<double>(config.at("alpha"), config.at("beta"));
    if (p > 1e-12 && std::isfinite(p)) prediction.theorem_exponent = p;

    const auto flow = flow_of_run(config, file);
    const auto earlier = static_cast<double>(prediction.flows.size());
    LearningCurve& points = prediction.flows.emplace_back(file.curves.at(0));
    std::erase_if(points,
                  [&](const CurvePoint& at) { return at.t < window.low || at.t > window.high; });
    std::ranges::sort(points, {}, &CurvePoint::t);
    for (CurvePoint& point : points) {
      point.y = flow(point.t);
      progress((earlier + point.t / window.high) / static_cast<double>(files.size()));
    }
    std::erase_if(points, [](const CurvePoint& at) { return !std::isfinite(at.y); });
  }
  prediction.fit = fit_power_law(prediction.flows, window);
  return prediction;
}

}  // namespace quadlaw::reports
