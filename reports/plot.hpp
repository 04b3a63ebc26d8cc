// Plots, drawn by gnuplot.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace quadlaw::reports {

struct Point {
  double x;
  double y;
};

struct Series {
  enum class Style { measured, predicted, guide, dots, cross, marks };
  enum class Colour { next, blue, red, green, purple, orange, sky, black };
  std::string name;  ///< a series without one is left out of the key
  Style style;
  std::vector<Point> points;
  Colour colour = Colour::next;
};

/// A shaded range of x.
struct Band {
  double from;
  double to;
};

enum class Axes { log_log, log_x, linear };

/// Every string is shown as it stands, and never read as markup or a command.
struct Plot {
  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series;
  std::optional<Band> band{};
  Axes axes = Axes::log_log;
};

/// The plot as SVG, without the points that its axes cannot hold.
/// Throws std::runtime_error if gnuplot is missing or fails.
std::string plot_svg(const Plot& plot);

/// The same for one or more panels, two to a row, under a common title.
std::string panels_svg(const std::string& title, const std::vector<Plot>& panels);

}  // namespace quadlaw::reports
