#include "reports/fit_files.hpp"

#include <fmt/format.h>

#include "quadlaw/regression.hpp"
#include "reports/json.hpp"
#include "reports/plot.hpp"
#include "reports/text.hpp"

namespace quadlaw::reports {
namespace {

std::string exponent_text(const PowerLawFit& fit) {
  if (std::isnan(fit.exponent)) return "none: " + fit.doubt;
  return fmt::format("{:.4f}, with a {:.0f}% interval of {:.4f} to {:.4f}", fit.exponent,
                     100 * kFitConfidence, fit.interval.low, fit.interval.high);
}

std::string local_slope_text(const FitResult& result) {
  std::vector<CurveBin> inside = result.bins;
  std::erase_if(inside, [&](const CurveBin& bin) {
    constexpr double kSlack = 1 + 1e-9;
    return bin.t * kSlack < result.fit.window.low || bin.t > result.fit.window.high * kSlack ||
           std::isnan(bin.local_slope);
  });
  if (inside.size() < 3) return "";
  std::string text;
  for (const CurveBin& bin : {inside.front(), inside[inside.size() / 2], inside.back()}) {
    text += fmt::format("{}{:.3f} at {:.3g}", text.empty() ? "" : ", ", bin.local_slope, bin.t);
  }
  return text + " (raw, so a floor flattens it)";
}

std::string prediction_text(const FitPrediction& prediction) {
  if (!prediction.absent.empty()) return field("predicted", "nothing, since " + prediction.absent);
  const double p = prediction.theorem_exponent;
  return field("its flow", exponent_text(prediction.fit) +
                               ", by the same fit to the flow at this size, from the same start") +
         field("Theorem 1", std::isnan(p) ? "gives no exponent, since α + β ≤ ½"
                                          : fmt::format("{:.4f}, as the sizes grow; `quadlaw "
                                                        "exponent` measures that limit",
                                                        p));
}

Json interval_json(const Interval& interval) {
  return std::isnan(interval.low) ? Json() : Json{interval.low, interval.high};
}

Json prediction_json(const std::optional<FitPrediction>& prediction) {
  if (!prediction || !prediction->absent.empty()) return nullptr;
  return {{"flow_exponent", prediction->fit.exponent},
          {"flow_interval", interval_json(prediction->fit.interval)},
          {"flow_floor", prediction->fit.floor},
          {"theorem_exponent", prediction->theorem_exponent}};
}

void add_bins(Plot& curve, Plot& slope, const std::vector<CurveBin>& bins, Series series) {
  curve.series.push_back(series);
  slope.series.push_back(std::move(series));
  for (const CurveBin& bin : bins) {
    curve.series.back().points.push_back({bin.t, bin.y});
    slope.series.back().points.push_back({bin.t, bin.local_slope});
  }
}

}  // namespace

std::string fit_text(const FitResult& result) {
  const PowerLawFit& fit = result.fit;
  const CurveFile& first = result.files.front();
  std::string text = wrapped(
      "",
      fmt::format("a·t^−p + floor, for '{}' against '{}', in {}", first.y, first.x,
                  result.curves == 1 ? first.path.string() : counted(result.curves, "curve")),
      2);
  if (!std::isnan(fit.exponent)) {
    text += field("exponent", exponent_text(fit)) +
            field("floor", fmt::format("{:.4g}", fit.floor)) +
            field("amplitude", fmt::format("{:.4g}", fit.amplitude)) +
            field("window", fmt::format("{:.6g} to {:.6g}, {}", fit.window.low, fit.window.high,
                                        counted(fit.points, "point"))) +
            field("local slope", local_slope_text(result));
  }
  if (fit.departs) {
    text +=
        field("note",
              "the curve is not of this form throughout, so the exponent may depend on the window");
  }
  if (result.prediction) text += prediction_text(*result.prediction);
  return text + (fit.doubt.empty()
                     ? ""
                     : wrapped("",
                               "Undecided: " + fit.doubt +
                                   ". --plot shows the curve, and --from and --to set a window.",
                               2));
}

void write_fit_json(const std::filesystem::path& path, const FitResult& result) {
  const PowerLawFit& fit = result.fit;
  Json slopes = Json::array();
  for (const CurveBin& bin : result.bins) {
    slopes.push_back({{"t", bin.t}, {"y", bin.y}, {"slope", bin.local_slope}});
  }
  write_json(path, {{"verdict", fit.doubt.empty() ? "fitted" : "undecided"},
                    {"reason", fit.doubt},
                    {"exponent", fit.exponent},
                    {"interval", interval_json(fit.interval)},
                    {"confidence", kFitConfidence},
                    {"floor", fit.floor},
                    {"amplitude", fit.amplitude},
                    {"window", interval_json(fit.window)},
                    {"points", fit.points},
                    {"departs", fit.departs},
                    {"x", result.files.front().x},
                    {"y", result.files.front().y},
                    {"curves", result.curves},
                    {"prediction", prediction_json(result.prediction)},
                    {"local_slope", slopes}});
}

std::string fit_svg(const FitResult& result) {
  const PowerLawFit& fit = result.fit;
  const CurveFile& first = result.files.front();
  Plot curve{"the curve; the window is shaded", first.x, first.y, {}};
  Plot slope{"its local slope", first.x, "−d log y / d log t", {}};
  slope.axes = Axes::log_x;
  add_bins(curve, slope, result.bins, {"means of the points", Series::Style::dots});
  if (!std::isnan(fit.exponent)) {
    curve.band = slope.band = Band{fit.window.low, fit.window.high};
    LearningCurve fitted;
    for (const double t : log_spaced(fit.window.low, fit.window.high, 48)) {
      if (std::isfinite(fit.at(t))) fitted.push_back({t, fit.at(t)});
    }
    add_bins(curve, slope, binned_curve(fitted),
             {fmt::format("fit: p = {:.3f}, floor {:.3g}", fit.exponent, fit.floor),
              Series::Style::measured});
  }
  if (result.prediction && !result.prediction->flows.empty()) {
    add_bins(curve, slope, binned_curve(result.prediction->flows.front()),
             {"the first run's flow", Series::Style::predicted, {}, Series::Colour::black});
  }
  if (std::ranges::any_of(result.bins, [](const CurveBin& bin) { return bin.y <= 0; })) {
    curve.axes = Axes::log_x;
  }

  return panels_svg(first.path.string() + (fit.doubt.empty() ? "" : ": undecided"), {curve, slope});
}

}  // namespace quadlaw::reports
