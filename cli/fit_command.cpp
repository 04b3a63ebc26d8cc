// `quadlaw fit`.
#include <fmt/format.h>

#include <stdexcept>

#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "reports/files.hpp"
#include "reports/fit_files.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

std::vector<reports::CurveFile> read_curves(const Arguments& arguments) {
  const auto column = [&](const char* name) {
    return arguments.has(name) ? std::optional(arguments[name].text) : std::nullopt;
  };
  std::vector<reports::CurveFile> files;
  for (std::filesystem::path path : arguments.operands) {
    if (is_directory(path)) path /= "trajectory.csv";
    const reports::CurveFile& file =
        files.emplace_back(reports::read_curve_file(path, {column("x"), column("y")}));
    if (file.gaps > 0) {
      notice(fmt::format("{}: left out {} with a blank or NaN", path.string(),
                         reports::counted(file.gaps, "row")));
    }
    for (const char* output : {"json", "plot"}) {
      const auto target = arguments.path(output);
      if (target && exists(*target) && equivalent(*target, path)) {
        arguments.refuse(output, "that is the curve itself; name another file");
      }
    }
  }
  return files;
}

std::optional<Interval> read_window(const Arguments& arguments) {
  const std::optional<double> from = arguments.number("from", {0});
  const std::optional<double> to = arguments.number("to", kPositive);
  if (!from && !to) return std::nullopt;
  const Interval window{from.value_or(0), to.value_or(HUGE_VAL)};
  if (window.low >= window.high) arguments.refuse("to", "give a value above --from");
  return window;
}

int fit_curves(const Arguments& arguments) {
  const std::optional<Interval> window = read_window(arguments);
  const auto json = arguments.output_file("json");
  const auto plot = arguments.output_file("plot");
  reports::FitResult result{read_curves(arguments)};
  const bool own = reports::are_own_runs(result.files);

  std::vector<LearningCurve> curves;
  LearningCurve all;
  for (const reports::CurveFile& file : result.files) {
    curves.push_back(file.curve);
    all.insert(all.end(), file.curve.begin(), file.curve.end());
  }
  result.fit = fit_power_law(std::move(curves), window);
  result.bins = binned_curve(std::move(all));
  if (own && !std::isnan(result.fit.exponent)) {
    Progress progress("following the flow");
    result.prediction = reports::predict_fit(result.files, result.fit.window,
                                             [&](double done) { progress.show(done); });
  }

  if (json) reports::write_fit_json(*json, result);
  fmt::print("{}", reports::fit_text(result));
  if (plot && result.bins.size() < 2) {
    notice("there are too few points to plot");
  } else if (plot) {
    reports::write_file(*plot, reports::fit_svg(result));
  } else if (result.fit.doubt.empty()) {
    fmt::print("Add --plot FILE.svg to see the fit and the local slope.\n");
  }
  return result.fit.doubt.empty() ? kDone : kUndecided;
}

}  // namespace

Command fit_command() {
  using enum Flag::Kind;
  return {"fit",
          "Fit a power law with a floor to a learning curve",
          "quadlaw fit curve.csv --x step --y loss --plot fit.svg",
          {{"FILE", operands, "", "a CSV file or a run's folder; several are seeds", true},
           {"x", word, "COLUMN", "the step or time [found by its name]"},
           {"y", word, "COLUMN", "the loss [found by its name]"},
           {"from", number, "X", "the window's start [chosen from the data]"},
           {"to", number, "X", "the window's end [the curve's]"},
           {"json", path, "FILE", "also write the result here"},
           {"plot", path, "FILE.svg", "draw the fit and the local slope"}},
          fit_curves};
}

}  // namespace quadlaw::cli
