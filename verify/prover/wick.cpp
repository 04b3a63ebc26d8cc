#include "verify/prover/wick.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "verify/prover/terms.hpp"

namespace quadlaw::verify {
namespace prover {
namespace {

/// The one term of an expression that is a bare symbol.
const Term& bare_term(const Terms& terms) {
  if (terms.sum.size() == 1) {
    const auto& [term, coefficient] = *terms.sum.begin();
    if (coefficient == 1 && term.factors.size() + term.word.size() == 1) return term;
  }
  throw std::invalid_argument("a mean is taken over a single symbol");
}

Letter gaussian_letter(const FreeMatrix& g) {
  const Word& word = bare_term(g.terms()).word;
  if (word.empty() || word[0].columns != kOne || word[0].kind != Kind::general) {
    throw std::invalid_argument("a Gaussian vector is a general symbol with one column");
  }
  return word[0];
}

/// For each g in a factor, the row X such that the factor is X g. There are two in gᵀAg.
std::vector<Word> rows_before(const Factor& factor, const Letter& g) {
  std::vector<Word> rows;
  for (const Word& side : {factor.cycle, transposed(factor.cycle)}) {
    if (!side.empty() && side.back() == g) rows.emplace_back(side.begin(), side.end() - 1);
  }
  return rows;
}

/// Wick's rule, one pair at a time: the first g is joined to each other g in turn.
void add_pairings(Terms& result, Term term, const Rational& coefficient, const Letter& g) {
  const auto found = std::ranges::find_if(
      term.factors, [&](const auto& entry) { return !rows_before(entry.first, g).empty(); });
  if (found == term.factors.end()) {
    result.add(term, coefficient);
    return;
  }
  const Factor first = found->first;
  const Word row = rows_before(first, g).front();
  term.multiply(first, -1);
  if (Term paired = term; row.front() == transposed(g) &&
                          multiply_by_trace(paired, Word(row.begin() + 1, row.end()), g.rows)) {
    add_pairings(result, std::move(paired), coefficient, g);  // E gᵀAg = tr A
  }
  for (const auto& [second, exponent] : term.factors) {
    for (const Word& other : rows_before(second, g)) {
      Term paired = term;
      paired.multiply(second, -1);
      if (multiply_by_trace(paired, joined(row, transposed(other)), kOne)) {
        add_pairings(result, std::move(paired), exponent * coefficient, g);  // E Xg Yg = XYᵀ
      }
    }
  }
}

/// The terms of A, given those of tr AK for a symbol K that A does not hold.
Terms opened(const Terms& closed, const Letter& key) {
  Terms result;
  for (const auto& [term, coefficient] : closed.sum) {
    for (const auto& entry : term.factors) {
      for (const Word& side : {entry.first.cycle, transposed(entry.first.cycle)}) {
        const auto place = std::ranges::find(side, key);
        if (place == side.end()) continue;
        Term open{term.factors, joined(Word(place + 1, side.end()), Word(side.begin(), place))};
        open.multiply(entry.first, -1);
        result.add_product(std::move(open), coefficient);
      }
    }
  }
  return result;
}

/// The mean of a matrix A from that of the scalar tr AK, which is linear in K.
template <class Mean>
FreeMatrix entrywise(const FreeMatrix& a, const Mean& mean) {
  const Letter key{"", a.cols(), a.rows()};  // no other symbol is nameless
  Terms k;
  k.add_product({{}, {key}}, 1);
  const FreeScalar closed = (a * FreeMatrix(a.cols(), a.rows(), std::move(k))).trace();
  return {a.rows(), a.cols(), opened(mean(closed).terms(), key)};
}

}  // namespace
}  // namespace prover

FreeScalar gaussian_mean(const FreeScalar& a, const FreeMatrix& g) {
  const prover::Letter letter = prover::gaussian_letter(g);
  prover::Terms result;
  for (const auto& [term, coefficient] : a.terms().sum) {
    prover::add_pairings(result, term, coefficient, letter);
  }
  return FreeScalar(std::move(result));
}

FreeMatrix gaussian_mean(const FreeMatrix& a, const FreeMatrix& g) {
  return prover::entrywise(a, [&](const FreeScalar& s) { return gaussian_mean(s, g); });
}

FreeScalar noise_mean(const FreeScalar& a, const FreeNoise& noise) {
  const auto& [factor, power] = *prover::bare_term(noise.symbol.terms()).factors.begin();
  if (!factor.cycle.empty() || power != 1) throw std::invalid_argument("noise is a named scalar");
  prover::Terms constant;
  prover::Terms quadratic;
  for (const auto& [term, coefficient] : a.terms().sum) {
    prover::Term rest = term;
    const int exponent = rest.factors[factor];
    rest.factors.erase(factor);
    if (exponent < 0 || exponent > 2) throw std::invalid_argument("noise has two known moments");
    if (exponent != 1) (exponent == 0 ? constant : quadratic).add(rest, coefficient);
  }
  return FreeScalar(std::move(constant)) + noise.variance * FreeScalar(std::move(quadratic));
}

FreeMatrix noise_mean(const FreeMatrix& a, const FreeNoise& noise) {
  return prover::entrywise(a, [&](const FreeScalar& s) { return noise_mean(s, noise); });
}

}  // namespace quadlaw::verify
