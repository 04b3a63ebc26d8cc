#include "reports/figure_files.hpp"

#include <fmt/format.h>

#include <array>

#include "reports/files.hpp"
#include "reports/json.hpp"
#include "reports/run_files.hpp"

namespace quadlaw::reports::figures {
namespace {

/// What was not measured is left blank.
std::string cell(double value) { return std::isnan(value) ? "" : fmt::format("{:.7g}", value); }
std::string rounded(double value) { return std::isnan(value) ? "" : fmt::format("{:.3f}", value); }

Json run_record(const Run& run, const Curve& curve) {
  constexpr std::array flows{"none", "population", "second_hermite", "stiefel"};
  const RunConfig config{run.law, run.width, run.training, run.grid.back(), 1};
  Json settings = settings_json(config).at("config");
  settings.erase("threads");  // they depend on the machine, and change no result
  return {{"name", run.name},
          {"config", settings},
          {"aligned", run.aligned},
          {"flow", flows.at(static_cast<std::size_t>(run.flow))},
          {"window_modes", {run.window.first_mode, run.window.last_mode}},
          {"window_steps", {run.window.first_step, run.window.last_step}},
          {"status", status_word(curve.status)},
          {"steps", curve.steps}};
}

}  // namespace

void write_tables(const std::filesystem::path& folder, const Design& design,
                  const std::vector<Curve>& curves) {
  std::string readings = "run,step,time,compute,excess_risk,flow_risk\n";
  std::string slopes =
      "run,alpha,beta,width,eta,status,first_step,last_step,fitted_slope,flow_slope,"
      "predicted_slope,flow_gap\n";
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Run& run = design.runs[i];
    for (const Reading& reading : curves[i].readings) {
      readings +=
          fmt::format("{},{},{},{},{},{}\n", run.name, reading.step, cell(run.time(reading.step)),
                      cell(run.compute(reading.step)), cell(reading.risk), cell(reading.flow));
    }
    const Fit fit = fit_window(run, curves[i]);
    slopes +=
        fmt::format("{},{},{},{},{},{},{},{},{},{},{},{}\n", run.name, run.law.alpha, run.law.beta,
                    run.width, cell(run.training.rates.eta), status_word(curves[i].status),
                    run.window.first_step, run.window.last_step, cell(fit.slope),
                    cell(fit.flow_slope), cell(run.predicted_slope()), cell(fit.flow_gap));
  }
  write_file(folder / "curves.csv", readings);
  write_file(folder / "slopes.csv", slopes);
}

void write_record(const std::filesystem::path& folder, const Design& design,
                  const std::vector<Curve>& curves) {
  Json runs = Json::array();
  for (std::size_t i = 0; i < curves.size(); ++i) {
    runs.push_back(run_record(design.runs[i], curves[i]));
  }
  write_json(folder / "figure.json", {{"figure", design.number},
                                      {"tier", name(design.tier)},
                                      {"status", status_word(overall_status(design, curves))},
                                      {"runs", runs}});
}

std::string slopes_text(const Design& design, const std::vector<Curve>& curves) {
  const auto row = [](const auto&... cells) {
    return fmt::format("  {:<20}{:>12}{:>12}{:>12}{:>13}  {}\n", cells...);
  };
  std::string text = row("run", "raw slope", "its flow's", "Theorem 1", "gap to flow", "end");
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Run& run = design.runs[i];
    const Fit fit = fit_window(run, curves[i]);
    text += row(run.name, rounded(fit.slope), rounded(fit.flow_slope),
                rounded(run.predicted_slope()), rounded(fit.flow_gap),
                fmt::format("{} at step {}", status_word(curves[i].status), curves[i].steps));
  }
  return text;
}

}  // namespace quadlaw::reports::figures
