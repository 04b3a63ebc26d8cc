#include "cli/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace quadlaw::cli {
namespace {

/// Insertions and deletions, with a changed letter counted as one of each. That keeps a short word
/// from being near everything, and puts two swapped letters close.
std::size_t edit_distance(const std::string& from, const std::string& to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t edits = letter == to[j - 1] ? diagonal : std::min(row[j], row[j - 1]) + 1;
      diagonal = std::exchange(row[j], edits);
    }
  }
  return row.back();
}

}  // namespace

std::string folded(std::string word) {
  for (char& c : word) {
    c = c == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return word;
}

std::string nearest(const std::string& word, const std::vector<std::string>& known) {
  return *std::ranges::min_element(known, {}, [&](const std::string& candidate) {
    return static_cast<double>(edit_distance(folded(word), candidate)) /
           static_cast<double>(word.size() + candidate.size());
  });
}

}  // namespace quadlaw::cli
