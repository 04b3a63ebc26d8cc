// Which columns of a table hold a learning curve. docs/fit.md gives the rules.
#pragma once

#include <optional>
#include <string>

#include "reports/table.hpp"

namespace quadlaw::reports {

struct CurveColumns {
  std::string x;
  std::string y;
};

/// Finds whichever is not given. Throws std::invalid_argument if the choice is not clear.
CurveColumns choose_columns(const Table& table, const std::optional<std::string>& x,
                            const std::optional<std::string>& y);

/// Whether a 0 in this column means the first row or epoch, and not the moment before it.
bool counts_from_zero(const std::string& x);

}  // namespace quadlaw::reports
