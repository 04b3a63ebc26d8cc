// A user's spectrum: a table with the columns `sigma` and `lambda`, and a row for each coordinate.
#pragma once

#include <filesystem>

#include "quadlaw/spectrum.hpp"

namespace quadlaw::reports {

/// In the file's order, normalised as in Assumption 1. Throws std::invalid_argument for a fault.
Spectrum<double> read_spectrum(const std::filesystem::path& path);

}  // namespace quadlaw::reports
