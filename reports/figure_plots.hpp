// The pictures of the three figures.
#pragma once

#include <string>
#include <vector>

#include "reports/figure_curves.hpp"

namespace quadlaw::reports::figures {

/// Throws std::runtime_error if gnuplot is missing or fails.
std::string figure_svg(const Design& design, const std::vector<Curve>& curves);

}  // namespace quadlaw::reports::figures
