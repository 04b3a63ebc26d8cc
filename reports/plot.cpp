#include "reports/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "reports/process.hpp"

namespace quadlaw::reports {
namespace {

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
  constexpr std::array styles{"lines lw 2", "lines lw 2 dt 2", "lines lw 1.5 dt 3",
                              "linespoints lw 2 pt 7 ps 0.8", "points lw 3 pt 2 ps 1.5"};
  // Okabe and Ito's palette, which colour-blind readers can tell apart. Black is only by request.
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                               "#e69f00", "#56b4e9", "#000000"};
  double low = HUGE_VAL;
  double high = 0;
  std::string data;
  std::vector<std::string> lines;
  for (const Series& series : plot.series) {
    std::string rows;
    for (const Point& p : series.points) {
      if (!std::isfinite(plot.linear ? p.x + p.y : std::log(p.x) + std::log(p.y))) continue;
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
  std::string settings = plot.linear
                             ? "set offsets graph 0.05, graph 0.05, graph 0.05, graph 0.05\n"
                             : "set logscale xy\n" + y_axis(low, high);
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
  Finished gnuplot = Process({"gnuplot", "--default-settings"}, script).wait();
  if (gnuplot.status != 0) throw std::runtime_error("gnuplot failed: " + gnuplot.err);
  return std::move(gnuplot.out);
}

}  // namespace

std::string log_log_svg(const Plot& plot) {
  return drawn_svg(800, 540, "set key below Left reverse\n" + plot_commands(plot));
}

std::string panels_svg(const std::string& title, const std::vector<Plot>& panels) {
  const std::size_t across = std::min<std::size_t>(2, panels.size());
  const std::size_t down = (panels.size() + 1) / 2;
  std::string commands = fmt::format("set multiplot layout {},{} title {} font ',16'\n", down,
                                     across, gnuplot_string(title));
  for (const Plot& panel : panels) {
    commands +=
        "unset logscale\nunset object\nunset offsets\nunset ytics\nset ytics\nset autoscale\n"
        "set key below Left reverse\nset xlabel offset 0,0.7\n" +
        plot_commands(panel);
  }
  return drawn_svg(200 + 640 * across, 40 + 620 * down, commands + "unset multiplot\n");
}

}  // namespace quadlaw::reports
