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

std::string gnuplot_script(const Plot& plot) {
  constexpr std::array styles{"lw 2", "lw 2 dt 2", "lw 1.5 dt 3"};
  // Okabe and Ito's palette, which colour-blind readers can tell apart.
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
  double low = HUGE_VAL;
  double high = 0;
  std::string data;
  std::vector<std::string> lines;
  for (const Series& series : plot.series) {
    std::string rows;
    for (const Point& p : series.points) {
      if (!std::isfinite(std::log(p.x) + std::log(p.y))) continue;
      rows += fmt::format("{} {}\n", p.x, p.y);
      low = std::min(low, p.y);
      high = std::max(high, p.y);
    }
    if (rows.empty()) continue;
    data += rows + "e\n";
    lines.push_back(fmt::format(
        "'-' with lines {} lc rgb '{}' title {}", styles.at(static_cast<std::size_t>(series.style)),
        colours.at(lines.size() % colours.size()), gnuplot_string(series.name)));
  }
  return fmt::format(
      "set encoding utf8\n"
      "set terminal svg size 800,540 dynamic noenhanced font 'sans-serif,14' background 'white'\n"
      "set logscale xy\nset autoscale xfix\nset grid lc rgb '#bbbbbb'\n"
      "set key below Left reverse\n{}"
      "set title {}\nset xlabel {}\nset ylabel {}\nplot {}\n{}",
      y_axis(low, high), gnuplot_string(plot.title), gnuplot_string(plot.x_label),
      gnuplot_string(plot.y_label), fmt::join(lines, ", "), data);
}

}  // namespace

std::string log_log_svg(const Plot& plot) {
  Finished gnuplot = Process({"gnuplot", "--default-settings"}, gnuplot_script(plot)).wait();
  if (gnuplot.status != 0) throw std::runtime_error("gnuplot failed: " + gnuplot.err);
  return std::move(gnuplot.out);
}

}  // namespace quadlaw::reports
