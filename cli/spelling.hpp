// Words as people type them.
#pragma once

#include <string>
#include <vector>

namespace quadlaw::cli {

/// In lower case, with hyphens for underscores.
std::string folded(std::string word);

/// The known word that takes the fewest edits to reach. There must be at least one.
std::string nearest(const std::string& word, const std::vector<std::string>& known);

}  // namespace quadlaw::cli
