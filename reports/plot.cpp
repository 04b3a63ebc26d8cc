#include "reports/plot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "reports/process.hpp"

namespace quadlaw::reports {
namespace {

constexpr const char* kKey = "set key below Left reverse\nset xlabel offset 0,0.7\n";

/// Inside single quotes gnuplot runs no backquote and expands no macro.
std::string gnuplot_string(const std::string& text) {
  std::string literal = "'";
  for (const char c : text) {
    literal += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    if (c == '\'') literal += c;
  }
  return literal + "'";
}

/// Fits the values with a margin, where gnuplot would round out to whole decades. A short axis gets
/// labels at 2 and 5 too.
std::string y_axis(double low, double high) {
  constexpr double kMargin = 1.3;
  std::string commands = fmt::format("set yrange [{:e}:{:e}]\n", low / kMargin, high * kMargin);
  if (low < high && high < 100 * low) {
    const double decade = std::pow(10, std::floor(std::log10(low)));
    for (const int tick : {2, 5, 20, 50, 200, 500}) {
      commands += fmt::format("set ytics add ('{0:g}' {0:e})\n", tick * decade);
    }
  }
  return commands;
}

/// The commands that draw one plot, with its data. They leave their settings behind.
std::string plot_commands(const Plot& plot) {
  constexpr std::array styles{"lines lw 2",
                              "lines lw 2 dt 2",
                              "lines lw 1.5 dt 3",
                              "linespoints lw 2 pt 7 ps 0.8",
                              "points lw 3 pt 2 ps 1.5",
                              "points pt 7 ps 1"};
  // Okabe and Ito's palette, which colour-blind readers can tell apart. Black is only by request.
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                               "#e69f00", "#56b4e9", "#000000"};
  const bool log_x = plot.axes != Axes::linear;
  const bool log_y = plot.axes == Axes::log_log;
  double low = HUGE_VAL;
  double high = 0;
  std::string data;
  std::vector<std::string> lines;
  for (const Series& series : plot.series) {
    std::string rows;
    for (const Point& p : series.points) {
      if (!std::isfinite(log_x ? std::log(p.x) : p.x)) continue;
      if (!std::isfinite(log_y ? std::log(p.y) : p.y)) continue;
      rows += fmt::format("{} {}\n", p.x, p.y);
      low = std::min(low, p.y);
      high = std::max(high, p.y);
    }
    if (rows.empty()) continue;
    data += rows + "e\n";
    const std::size_t colour = series.colour == Series::Colour::next
                                   ? lines.size() % (colours.size() - 1)
                                   : static_cast<std::size_t>(series.colour) - 1;
    lines.push_back(fmt::format("'-' with {} lc rgb '{}' title {}",
                                styles.at(static_cast<std::size_t>(series.style)),
                                colours.at(colour), gnuplot_string(series.name)));
  }
  if (lines.empty()) return "set multiplot next\n";
  std::string settings = log_y   ? "set logscale xy\n" + y_axis(low, high)
                         : log_x ? "set logscale x\n"
                                 : "set offsets graph 0.05, graph 0.05, graph 0.05, graph 0.05\n";
  if (plot.band) {
    settings += fmt::format(
        "set object rectangle from {:e}, graph 0 to {:e}, graph 1 "
        "behind fc rgb '#eeeeee' fs solid noborder\n",
        plot.band->from, plot.band->to);
  }
  return fmt::format(
      "set autoscale xfix\nset grid lc rgb '#bbbbbb'\n{}"
      "set title {}\nset xlabel {}\nset ylabel {}\nplot {}\n{}",
      settings, gnuplot_string(plot.title), gnuplot_string(plot.x_label),
      gnuplot_string(plot.y_label), fmt::join(lines, ", "), data);
}

std::string drawn_svg(std::size_t width, std::size_t height, const std::string& commands) {
  const std::string script = fmt::format(
      "set encoding utf8\n"
      "set terminal svg size {},{} dynamic noenhanced font 'sans-serif,14' background 'white'\n{}",
      width, height, commands);
  return output_of({"gnuplot", "--default-settings"}, script);
}

}  // namespace

std::string plot_svg(const Plot& plot) { return drawn_svg(800, 540, kKey + plot_commands(plot)); }

std::string panels_svg(const std::string& title, const std::vector<Plot>& panels) {
  const std::size_t across = std::min<std::size_t>(2, panels.size());
  const std::size_t down = (panels.size() + 1) / 2;
  std::string commands = fmt::format("set multiplot layout {},{} title {} font ',16'\n", down,
                                     across, gnuplot_string(title));
  for (const Plot& panel : panels) {
    commands +=
        "unset logscale\nunset object\nunset offsets\nunset ytics\nset ytics\nset autoscale\n" +
        std::string(kKey) + plot_commands(panel);
  }
  return drawn_svg(200 + 640 * across, 40 + 620 * down, commands + "unset multiplot\n");
}

}  // namespace quadlaw::reports
