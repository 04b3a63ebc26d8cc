// The claims' plain-text formulas, as HTML.
#pragma once

#include <string>
#include <string_view>

namespace quadlaw::reports {

/// Escapes the text, and lowers or raises what follows _ or ^: a group in braces or parentheses, an
/// index such as the ij of M_ij, or a power such as the −0.5 of d^−0.5. Names such as
/// theorem4.flow_exponent stay as they are, and so does a power that could be read in two ways.
std::string typeset(std::string_view text);

}  // namespace quadlaw::reports
