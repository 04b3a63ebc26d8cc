// Files of reports/ that are compiled into the program.
#pragma once

#include <string_view>

namespace quadlaw::reports {

/// By its path from reports/. CMakeLists.txt lists them.
std::string_view embedded_file(std::string_view name);

}  // namespace quadlaw::reports
