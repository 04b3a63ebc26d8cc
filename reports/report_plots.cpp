#include "reports/report_plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "quadlaw/logistic.hpp"

namespace quadlaw::reports {
namespace {

/// What the claims with these id prefixes measured. Exhibits of one name form one series.
std::vector<Series> exhibited(const Ledger& ledger, std::initializer_list<const char*> prefixes,
                              Series::Style style) {
  std::vector<Series> all;
  for (const verify::Result& result : ledger.results) {
    const auto names_it = [&](const char* prefix) { return result.claim->id.starts_with(prefix); };
    if (std::ranges::none_of(prefixes, names_it)) continue;
    for (const verify::Exhibit& exhibit : result.findings.exhibits) {
      auto series = std::ranges::find(all, exhibit.name, &Series::name);
      if (series == all.end()) series = all.insert(series, {exhibit.name, style});
      for (std::size_t i = 0; i < exhibit.x.size(); ++i) {
        series->points.push_back({exhibit.x[i], exhibit.y.at(i)});
      }
    }
  }
  return all;
}

CaptionedPlot threshold_plot() {
  Plot plot{"The threshold sharpens as d grows", "time, over log(d)/2τ", "share learned", {}};
  plot.axes = Axes::linear;
  for (const int digits : {2, 4, 12, 100}) {
    const double log_d = digits * std::log(10.0);
    Series& curve =
        plot.series.emplace_back(Series{fmt::format("d = 1e{}", digits), Series::Style::measured});
    for (int k = 0; k <= 400; ++k) {
      const double time = k / 200.0;
      curve.points.push_back(
          {time, 1 - logistic_shortfall<double>({1, 1}, std::exp(-log_d), time * log_d / 2)});
    }
  }
  return {
      plot,
      "One mode of the ideal flow (B.7) as η → 0, from a share of 1/d. This is the closed form, "
      "as an illustration; the claims of Lemma 8 certify the discrete recursion."};
}

CaptionedPlot flow_plot(const Ledger& ledger) {
  Plot plot{"SGD against its flow", "time = η · step", "excess risk",
            exhibited(ledger, {"theorem1.follows_flow"}, Series::Style::dots)};
  if (!plot.series.empty()) {
    plot.series.back().style = Series::Style::predicted;
    plot.series.back().colour = Series::Colour::black;
  }
  return {plot,
          "The first start of theorem1.follows_flow, at three step sizes. c is η · trΣ · Σs_i over "
          "the modes that are learned."};
}

CaptionedPlot exponent_plot(const Ledger& ledger) {
  Plot plot{"Measured against predicted exponents", "predicted by Theorem 1", "measured by SGD",
            exhibited(ledger, {"theorem1.exponent", "theorem1.width"}, Series::Style::marks)};
  plot.axes = Axes::linear;
  if (!plot.series.empty()) {
    plot.series.push_back(
        {"equal", Series::Style::guide, {{0.2, 0.2}, {2, 2}}, Series::Colour::black});
  }
  return {
      plot,
      "A point for each pair (α, β) of Theorem 1's claims. At sizes that can be run, a raw slope "
      "is not the exponent. Each claim names its adjustments for finite size."};
}

CaptionedPlot separation_plot(const Ledger& ledger) {
  Plot plot{
      "Samples to a fixed risk", "d", "samples, median over seeds",
      exhibited(ledger, {"section3_1.", "theorem4.effective_dimension"}, Series::Style::dots)};
  if (!plot.series.empty()) {
    const Point first = plot.series.front().points.front();
    plot.series.push_back({"in proportion to d",
                           Series::Style::guide,
                           {first, {64 * first.x, 64 * first.y}},
                           Series::Colour::black});
  }
  return {plot,
          "At width 8, each algorithm at its best step. The target is a risk of 0.3, or 0.5 at "
          "β = 0. Compare slopes and not heights: an aligned risk leaves out Phase 2's samples."};
}

}  // namespace

std::vector<CaptionedPlot> report_plots(const Ledger& ledger) {
  std::vector<CaptionedPlot> plots{threshold_plot(), flow_plot(ledger), exponent_plot(ledger),
                                   separation_plot(ledger)};
  std::erase_if(plots, [](const CaptionedPlot& entry) { return entry.plot.series.empty(); });
  return plots;
}

}  // namespace quadlaw::reports
