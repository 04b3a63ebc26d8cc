#include "verify/prover/word.hpp"

#include <algorithm>
#include <utility>

namespace quadlaw::verify::prover {

bool is_diagonal(Kind kind) { return kind == Kind::diagonal || kind == Kind::diagonal_projector; }

bool is_symmetric(Kind kind) {
  return kind == Kind::symmetric || kind == Kind::projector || is_diagonal(kind);
}

Letter transposed(Letter letter) {
  std::swap(letter.rows, letter.columns);
  letter.transposed = !letter.transposed && !is_symmetric(letter.kind);
  return letter;
}

Word transposed(const Word& word) {
  Word result(word.rbegin(), word.rend());
  for (Letter& letter : result) letter = transposed(letter);
  return result;
}

Word joined(Word left, const Word& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Word rotated(Word word, std::size_t first) {
  std::rotate(word.begin(), word.begin() + static_cast<std::ptrdiff_t>(first), word.end());
  return word;
}

std::optional<Word> reduced(const Word& word) {
  Word result;
  for (const Letter& letter : word) {
    auto place = result.end();  // a diagonal letter moves left past the greater ones
    while (place != result.begin() && is_diagonal(letter.kind) && is_diagonal(place[-1].kind) &&
           letter < place[-1]) {
      --place;
    }
    if (place != result.begin() && place[-1].kind == letter.kind) {
      const Letter& before = place[-1];
      const bool idempotent =
          letter.kind == Kind::projector || letter.kind == Kind::diagonal_projector;
      if (idempotent && before == letter) continue;
      const bool isometric = letter.kind == Kind::orthonormal || letter.kind == Kind::block;
      if (isometric && before.transposed && !letter.transposed) {
        if (before == transposed(letter)) {
          result.pop_back();
          continue;
        }
        if (letter.kind == Kind::block) return std::nullopt;
      }
    }
    result.insert(place, letter);
  }
  return result;
}

std::vector<Word> pieces(const Word& word) {
  std::vector<Word> result;
  for (const Letter& letter : word) {
    if (result.empty() || letter.rows == kOne) result.emplace_back();
    result.back().push_back(letter);
  }
  return result;
}

std::string to_string(const Word& word) {
  std::string text;
  for (const Letter& letter : word) {
    text += (text.empty() ? "" : " ") + letter.name + (letter.transposed ? "ᵀ" : "");
  }
  return text;
}

}  // namespace quadlaw::verify::prover
