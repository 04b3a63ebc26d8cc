#include "verify/prover/terms.hpp"

#include <algorithm>
#include <utility>

namespace quadlaw::verify::prover {
namespace {

/// Where a cycle may begin: at size 1 if it passes there, and never inside a run of commuting
/// letters, whose order means nothing.
std::vector<std::size_t> beginnings(const Word& word) {
  std::vector<std::size_t> at_one;
  std::vector<std::size_t> outside_runs;
  for (std::size_t k = 0; k < word.size(); ++k) {
    if (word[k].rows == kOne) at_one.push_back(k);
    if (!is_diagonal(word[k].kind)) outside_runs.push_back(k);
  }
  if (!at_one.empty()) return at_one;
  return outside_runs.empty() ? std::vector<std::size_t>{0} : outside_runs;
}

}  // namespace

void Term::multiply(const Factor& factor, int exponent) {
  if ((factors[factor] += exponent) == 0) factors.erase(factor);
}

bool multiply_by_trace(Term& term, const Word& word, const Size& size) {
  if (word.empty()) {
    if (size != kOne) term.multiply({"tr(I_" + size + ")", {}}, 1);
    return true;
  }
  std::optional<Word> least;
  for (const Word& side : {word, transposed(word)}) {
    for (const std::size_t first : beginnings(side)) {
      const std::optional<Word> cycle = reduced(rotated(side, first));
      if (!cycle) return false;
      if (cycle->size() < word.size()) return multiply_by_trace(term, *cycle, side[first].rows);
      if (!least || *cycle < *least) least = cycle;
    }
  }
  const std::vector<Word> parts = pieces(least.value());
  if (parts.size() > 1) {
    return std::ranges::all_of(
        parts, [&](const Word& part) { return multiply_by_trace(term, part, kOne); });
  }
  term.multiply({"", parts.front()}, 1);
  return true;
}

void Terms::add(const Term& term, const Rational& coefficient) {
  if ((sum[term] += coefficient) == 0) sum.erase(term);
}

void Terms::add_product(Term term, const Rational& coefficient) {
  const std::optional<Word> word = reduced(term.word);
  if (!word) return;
  term.word.clear();
  for (const Word& piece : pieces(*word)) {
    if (piece.front().rows != kOne || piece.back().columns != kOne) {
      term.word = joined(std::move(term.word), piece);
    } else if (!multiply_by_trace(term, piece, kOne)) {
      return;
    }
  }
  add(term, coefficient);
}

std::string to_string(const Term& term) {
  std::string text;
  for (const auto& [factor, exponent] : term.factors) {
    text += " " + (factor.cycle.empty() ? factor.name : "tr(" + to_string(factor.cycle) + ")");
    if (exponent != 1) text += "^" + std::to_string(exponent);
  }
  return term.word.empty() ? text : text + " " + to_string(term.word);
}

}  // namespace quadlaw::verify::prover
