// Which of the paper's statements rests on which, drawn by Graphviz.
#pragma once

#include <string>

#include "reports/ledger.hpp"

namespace quadlaw::reports {

/// An arrow leads from a statement to one whose proof uses it. Each is coloured by its gravest
/// verdict. Throws std::runtime_error if `dot` is missing or fails.
std::string statement_graph_svg(const Ledger& ledger);

}  // namespace quadlaw::reports
