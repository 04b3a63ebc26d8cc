// Products of matrix symbols, and their normal forms.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <vector>

namespace quadlaw::verify {

/// The name of a dimension, such as "d". Only kOne has a fixed value.
using Size = std::string;
inline constexpr const char* kOne = "1";

/// All that is assumed of a symbol. Any choice of kinds can be met at once: take columns of the
/// identity for `orthonormal` and `block`, and diagonal matrices of 0s and 1s for the rest.
enum class Kind {
  general,
  symmetric,
  projector,           ///< symmetric, with P² = P
  diagonal,            ///< symmetric, and commutes with every other diagonal symbol
  diagonal_projector,  ///< both of these
  orthonormal,         ///< WᵀW = I
  block                ///< UᵀU = I, and UᵀV = 0 for every other block V: a part of a direct sum
};

namespace prover {

/// A symbol or its transpose. The sizes are those of the letter as it stands.
struct Letter {
  std::string name;
  Size rows;
  Size columns;
  Kind kind = Kind::general;
  bool transposed = false;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted <=>
  std::strong_ordering operator<=>(const Letter&) const = default;
};

/// The empty word is an identity matrix.
using Word = std::vector<Letter>;

bool is_symmetric(Kind kind);
bool is_diagonal(Kind kind);

Letter transposed(Letter letter);
Word transposed(const Word& word);
Word joined(Word left, const Word& right);
/// The same cycle of letters, begun at `first`.
Word rotated(Word word, std::size_t first);

/// Applies the relations of each letter's kind. Nothing is returned for a word that is zero.
std::optional<Word> reduced(const Word& word);

/// Cuts a word wherever the size between two letters is 1.
std::vector<Word> pieces(const Word& word);

std::string to_string(const Word& word);

}  // namespace prover
}  // namespace quadlaw::verify
