// The libraries that the verdicts rest on.
#pragma once

#include <string>

namespace quadlaw::verify {

/// Such as "Eigen 3.4.0, Boost 1.81, …".
std::string library_versions();

}  // namespace quadlaw::verify
