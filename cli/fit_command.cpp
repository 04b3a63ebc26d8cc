// `quadlaw fit`.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "cli/command.hpp"
#include "cli/progress.hpp"
#include "cli/spelling.hpp"
#include "reports/files.hpp"
#include "reports/fit_files.hpp"
#include "reports/run_files.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

reports::CurveRequest read_request(const Arguments& arguments) {
  const auto text = [&](const char* name) {
    return arguments.has(name) ? std::optional(arguments[name].text) : std::nullopt;
  };
  reports::CurveRequest request{text("x"), text("y"), text("by")};
  if (const auto where = text("where")) {
    const std::size_t sign = where->find('=');
    if (sign == std::string::npos) arguments.refuse("where", "write it as COLUMN=VALUE");
    request.where = {where->substr(0, sign), where->substr(sign + 1)};
  }
  return request;
}

/// A run's folder stands for its trajectory.
std::filesystem::path curve_path(const Arguments& arguments, std::filesystem::path path) {
  if (exists(path / "sweep.json")) {
    throw std::invalid_argument(
        fmt::format("{0} is a sweep; name runs in {0}/runs", path.string()));
  }
  if (is_directory(path)) path /= "trajectory.csv";
  for (const char* output : {"json", "plot"}) {
    const auto target = arguments.path(output);
    for (const auto& input : {path, path.parent_path() / "run.json"}) {
      if (target && exists(*target) && exists(input) && equivalent(*target, input)) {
        arguments.refuse(output, "that file is an input; name another");
      }
    }
  }
  return path;
}

void require_alike(const reports::CurveFile& earlier, const reports::CurveFile& file) {
  if (equivalent(earlier.path, file.path)) {
    throw std::invalid_argument(file.path.string() + " is given twice; give each seed once");
  }
  if (folded(earlier.x) == folded(file.x) && folded(earlier.y) == folded(file.y)) return;
  throw std::invalid_argument(fmt::format(
      "{} has '{}' against '{}', and {} has '{}' against '{}'; seeds need the same columns",
      earlier.path.string(), earlier.y, earlier.x, file.path.string(), file.y, file.x));
}

void announce_reading(const reports::CurveFile& file) {
  const std::string name = file.path.string();
  if (file.gaps > 0) {
    notice(fmt::format("{}: left out {} without a finite value", name,
                       reports::counted(file.gaps, "row")));
  }
  if (file.counted_from_one)
    notice(fmt::format("{}: '{}' counts from 0, so 1 is added", name, file.x));
  const auto record = reports::read_record_beside(file.path);
  if (record && record->at("status") != "finished") {
    notice(fmt::format("{}: the run's status is {}", name, record->at("status").dump()));
  }
}

std::vector<reports::CurveFile> read_curves(const Arguments& arguments) {
  const reports::CurveRequest request = read_request(arguments);
  std::vector<reports::CurveFile> files;
  for (const std::string& operand : arguments.operands) {
    reports::CurveFile file = reports::read_curve_file(curve_path(arguments, operand), request);
    for (const reports::CurveFile& earlier : files) require_alike(earlier, file);
    announce_reading(file);
    files.push_back(std::move(file));
  }
  return files;
}

/// Says so if a window or a short curve leaves out the end of the data.
void announce_range(const std::vector<LearningCurve>& curves, const PowerLawFit& fit,
                    bool has_window) {
  Interval ends{HUGE_VAL, 0};
  for (const LearningCurve& curve : curves) {
    const double end = curve.empty() ? 0 : std::ranges::max(curve, {}, &CurvePoint::t).t;
    ends = {std::min(ends.low, end), std::max(ends.high, end)};
  }
  if (ends.low < ends.high) {
    notice(fmt::format("the curves end between {:g} and {:g}, and only their shared range is used",
                       ends.low, ends.high));
  } else if (has_window && fit.points == 0) {
    notice(fmt::format("the curve ends at {:g}", ends.high));
  }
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
  if (plot && folded(plot->extension()) != ".svg") arguments.refuse("plot", "name an .svg file");
  reports::FitResult result{read_curves(arguments)};
  const bool own = reports::are_own_runs(result.files);

  std::vector<LearningCurve> curves;
  LearningCurve all;
  for (const reports::CurveFile& file : result.files) {
    curves.insert(curves.end(), file.curves.begin(), file.curves.end());
  }
  for (const LearningCurve& curve : curves) all.insert(all.end(), curve.begin(), curve.end());
  result.curves = curves.size();
  result.fit = fit_power_law(curves, window);
  announce_range(curves, result.fit, window.has_value());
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
           {"where", word, "COLUMN=VALUE", "take only these rows"},
           {"by", word, "COLUMN", "each value of it is a seed [seed, if there is one]"},
           {"from", number, "X", "the window's start [chosen from the data]"},
           {"to", number, "X", "the window's end [the curve's]"},
           {"json", path, "FILE", "also write the result here"},
           {"plot", path, "FILE.svg", "draw the fit and the local slope"}},
          fit_curves};
}

}  // namespace quadlaw::cli
