// Mustache templates.
#pragma once

#include <string>
#include <string_view>

#include "reports/json.hpp"

namespace quadlaw::reports {

/// {{name}} escapes its value as HTML, and {{{name}}} does not. As a section, null, false and an
/// empty string or list are absent. Throws std::logic_error if the template is malformed.
std::string fill_template(std::string_view mustache, const Json& values);

}  // namespace quadlaw::reports
