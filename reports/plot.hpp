// Plots, drawn by gnuplot.
#pragma once

#include <string>
#include <vector>

namespace quadlaw::reports {

struct Point {
  double x;
  double y;
};

struct Series {
  enum class Style { measured, predicted, guide };
  std::string name;
  Style style;
  std::vector<Point> points;
};

/// Every string is shown as it stands, and never read as markup or a command.
struct Plot {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
};

/// The plot on log-log axes, as SVG, without the points that such axes cannot hold.
/// Throws std::runtime_error if gnuplot is missing or fails.
std::string log_log_svg(const Plot& plot);

}  // namespace quadlaw::reports
