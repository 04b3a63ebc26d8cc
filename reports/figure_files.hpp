// The tables and the record of a figure. docs/figures.md gives their formats.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reports/figure_curves.hpp"

namespace quadlaw::reports::figures {

/// Writes curves.csv and slopes.csv.
void write_tables(const std::filesystem::path& folder, const Design& design,
                  const std::vector<Curve>& curves);

/// Writes figure.json. It goes last, so a folder without it is unfinished.
void write_record(const std::filesystem::path& folder, const Design& design,
                  const std::vector<Curve>& curves);

/// The slopes, as a table for a terminal.
std::string slopes_text(const Design& design, const std::vector<Curve>& curves);

}  // namespace quadlaw::reports::figures
