#include "reports/figure_plots.hpp"

#include <fmt/format.h>

#include <array>
#include <span>

#include "reports/plot.hpp"

namespace quadlaw::reports::figures {
namespace {

using Style = Series::Style;
using Colour = Series::Colour;

constexpr std::array kRunColours{Colour::blue, Colour::sky, Colour::green, Colour::orange,
                                 Colour::purple};

/// The two straight lines are drawn at this fraction of the risk, so that they hide no curve.
constexpr double kLowered = 0.75;

/// A run with what came of it.
struct Result {
  const Run& run;
  const Curve& curve;

  /// Figure 2, which alone has aligned risks, is drawn against steps. The others, against compute.
  double x(Index step) const { return run.aligned ? static_cast<double>(step) : run.compute(step); }

  std::vector<Point> points(double Reading::*value) const {
    std::vector<Point> all;
    all.reserve(curve.readings.size());
    for (const Reading& reading : curve.readings) all.push_back({x(reading.step), reading.*value});
    return all;
  }
};

/// A diverged run ends in a cross, at the step where it diverged and the last risk that was taken.
void add_curve(Plot& plot, const Result& result, const std::string& name, Colour colour) {
  const std::vector<Point> points = result.points(&Reading::risk);
  plot.series.push_back({name, Style::measured, points, colour});
  if (result.curve.status != RunStatus::diverged) return;
  const Point end{result.x(result.curve.steps), points.back().y};
  plot.series.push_back({"", Style::guide, {points.back(), end}, colour});
  plot.series.push_back(
      {fmt::format("diverged at step {}", result.curve.steps), Style::cross, {end}, colour});
}

/// The run's flow, its window, and in that window the fitted and the predicted slope.
void add_slopes(Plot& plot, const Result& result, const std::string& flow_name,
                const std::string& fit_name) {
  const Fit fit = fit_window(result.run, result.curve);
  const Band band{result.x(result.run.window.first_step), result.x(result.run.window.last_step)};
  const auto line = [&](double slope) -> std::vector<Point> {
    const double top = kLowered * fit.first_risk;
    return {{band.from, top}, {band.to, top * std::pow(band.to / band.from, -slope)}};
  };
  const double p = result.run.predicted_slope();
  plot.band = band;
  plot.series.push_back({fmt::format("{}: −{:.3f}", flow_name, fit.flow_slope), Style::predicted,
                         result.points(&Reading::flow), Colour::black});
  plot.series.push_back({fmt::format("{}: −{:.3f}", fit_name, fit.slope), Style::measured,
                         line(fit.slope), Colour::black});
  plot.series.push_back(
      {fmt::format("Theorem 1: −{:.3f}", p), Style::measured, line(p), Colour::red});
}

std::string spectrum_title(const std::string& letter, const Run& run) {
  return fmt::format("({}) α = {}, β = {}; shaded, modes {} to {} escape", letter, run.law.alpha,
                     run.law.beta, run.window.first_mode, run.window.last_mode);
}

/// The runs of one spectrum at several widths.
Plot widths_panel(std::span<const Result> results) {
  const Run& narrowest = results.front().run;
  Plot plot{spectrum_title("a", narrowest), "compute, in flops", "excess risk", {}};
  for (std::size_t i = 0; i < results.size(); ++i) {
    add_curve(plot, results[i], fmt::format("SGD, width {}", results[i].run.width),
              kRunColours.at(i));
  }
  add_slopes(plot, results.front(), fmt::format("population flow at {}", narrowest.width),
             fmt::format("fit at {}", narrowest.width));
  return plot;
}

void add_exponents(Plot& plot, std::span<const Result> results, Colour colour) {
  const double beta = results.front().run.law.beta;
  Series fitted{fmt::format("SGD, β = {}", beta), Style::dots, {}, colour};
  Series flow{"its flow", Style::predicted, {}, colour};
  Series predicted{"Theorem 1", Style::guide, {}, colour};
  for (const Result& result : results) {
    const Fit fit = fit_window(result.run, result.curve);
    const auto width = static_cast<double>(result.run.width);
    fitted.points.push_back({width, fit.slope});
    flow.points.push_back({width, fit.flow_slope});
    predicted.points.push_back({width, result.run.predicted_slope()});
  }
  plot.series.insert(plot.series.end(), {fitted, flow, predicted});
}

std::vector<Plot> figure1_panels(std::span<const Result> results) {
  constexpr std::array colours{Colour::blue, Colour::red, Colour::green};
  const std::size_t widths = results.size() / colours.size();
  std::vector<Plot> panels;
  Plot exponents{"(b) raw slopes in the shaded windows", "width", "decay exponent", {}};
  exponents.axes = Axes::linear;
  for (std::size_t i = 0; i < colours.size(); ++i) {
    panels.push_back(widths_panel(results.subspan(i * widths, widths)));
    add_exponents(exponents, results.subspan(i * widths, widths), colours.at(i));
  }
  panels.push_back(exponents);
  return panels;
}

std::vector<Plot> figure2_panels(std::span<const Result> results) {
  const Run& first = results.front().run;
  Plot plot{
      fmt::format("α = β = {}, width {}; shaded, modes {} to {} escape at the small η",
                  first.law.beta, first.width, first.window.first_mode, first.window.last_mode),
      "step",
      "excess risk after ideal alignment",
      {}};
  const double trace = power_law_spectrum(first.law).sigma.sum();
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Run& run = results[i].run;
    const double eta = run.training.rates.eta;
    const bool small = eta == first.training.rates.eta;
    add_curve(
        plot, results[i],
        fmt::format("{}, η = {:.3g}/{}", run.flow == Flow::stiefel ? "Stiefel SGD" : "SGD",
                    eta * (small ? static_cast<double>(run.law.d) : trace), small ? "d" : "trΣ"),
        kRunColours.at(i));
  }
  add_slopes(plot, results.front(), "Stiefel flow, small η", "fit to Stiefel, small η");
  return {plot};
}

std::vector<Plot> figure3_panels(std::span<const Result> results) {
  std::vector<Plot> panels;
  for (const Result& result : results) {
    Plot plot{spectrum_title(panels.empty() ? "a" : "b", result.run),
              "compute, in flops",
              "excess risk",
              {}};
    add_curve(plot, result, fmt::format("SGD, width {}", result.run.width), Colour::blue);
    add_slopes(plot, result, "quadratic model's flow, for the He₂ part alone", "fit");
    panels.push_back(plot);
  }
  return panels;
}

}  // namespace

std::string figure_svg(const Design& design, const std::vector<Curve>& curves) {
  constexpr std::array painters{figure1_panels, figure2_panels, figure3_panels};
  std::vector<Result> results;
  results.reserve(curves.size());
  for (std::size_t i = 0; i < curves.size(); ++i) results.push_back({design.runs[i], curves[i]});
  return panels_svg(design.title,
                    painters.at(static_cast<std::size_t>(design.number - 1))(results));
}

}  // namespace quadlaw::reports::figures
