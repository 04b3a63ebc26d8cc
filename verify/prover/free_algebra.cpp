#include "verify/prover/free_algebra.hpp"

#include <stdexcept>
#include <utility>

#include "verify/prover/terms.hpp"

namespace quadlaw::verify {
namespace prover {
namespace {

Terms single(const Term& term, const Rational& coefficient) {
  Terms result;
  result.add_product(term, coefficient);
  return result;
}

Terms combination(Terms a, int sign, const Terms& b) {
  for (const auto& [term, coefficient] : b.sum) a.add(term, sign * coefficient);
  return a;
}

Terms product(const Terms& a, const Terms& b) {
  Terms result;
  for (const auto& [left, left_coefficient] : a.sum) {
    for (const auto& [right, right_coefficient] : b.sum) {
      Term term{left.factors, joined(left.word, right.word)};
      for (const auto& [factor, exponent] : right.factors) term.multiply(factor, exponent);
      result.add_product(std::move(term), left_coefficient * right_coefficient);
    }
  }
  return result;
}

void require_same(const Size& a, const Size& b) {
  if (a != b) throw std::invalid_argument("the sizes " + a + " and " + b + " do not fit");
}

std::string written(const Terms& terms) {
  std::string text;
  for (const auto& [term, coefficient] : terms.sum) {
    text += (text.empty() ? "" : " + ") + coefficient.str() + to_string(term);
  }
  return text.empty() ? "0" : text;
}

Outcome vanishes(const Terms& difference) {
  if (difference.sum.empty()) return exactly(true, "the sides have the same normal form");
  const auto& [term, coefficient] = *difference.sum.begin();
  return exactly(false, "the sides differ in " + std::to_string(difference.sum.size()) +
                            " term(s), such as " + coefficient.str() + to_string(term));
}

}  // namespace
}  // namespace prover

FreeScalar::FreeScalar(int value) : FreeScalar(prover::single({}, value)) {}

FreeScalar::FreeScalar(prover::Terms terms)
    : terms_(std::make_shared<const prover::Terms>(std::move(terms))) {}

FreeScalar FreeScalar::symbol(const std::string& name) {
  prover::Term term;
  term.multiply({name, {}}, 1);
  return FreeScalar(prover::single(term, 1));
}

FreeScalar operator+(const FreeScalar& a, const FreeScalar& b) {
  return FreeScalar(prover::combination(a.terms(), 1, b.terms()));
}

FreeScalar operator-(const FreeScalar& a, const FreeScalar& b) {
  return FreeScalar(prover::combination(a.terms(), -1, b.terms()));
}

FreeScalar operator-(const FreeScalar& a) { return 0 - a; }

FreeScalar operator*(const FreeScalar& a, const FreeScalar& b) {
  return FreeScalar(prover::product(a.terms(), b.terms()));
}

FreeScalar operator/(const FreeScalar& a, const FreeScalar& b) {
  if (b.terms().sum.size() != 1) throw std::invalid_argument("cannot divide by " + to_string(b));
  const auto& [divisor, coefficient] = *b.terms().sum.begin();
  prover::Term inverse;
  for (const auto& [factor, exponent] : divisor.factors) {
    if (!factor.cycle.empty()) throw std::invalid_argument("cannot divide by a trace");
    inverse.multiply(factor, -exponent);
  }
  return a * FreeScalar(prover::single(inverse, 1 / coefficient));
}

bool operator==(const FreeScalar& a, const FreeScalar& b) { return (a - b).terms().sum.empty(); }

FreeMatrix::FreeMatrix(Size rows, Size columns, prover::Terms terms)
    : rows_(std::move(rows)),
      columns_(std::move(columns)),
      terms_(std::make_shared<const prover::Terms>(std::move(terms))) {}

FreeMatrix FreeMatrix::symbol(const std::string& name, const Size& rows, const Size& columns,
                              Kind kind) {
  if (name.empty()) throw std::invalid_argument("a symbol needs a name");
  if (prover::is_symmetric(kind)) prover::require_same(rows, columns);
  if (kind != Kind::general && rows == kOne) {
    throw std::invalid_argument(name + " has one row, so it can only be general");
  }
  return {rows, columns, prover::single({{}, {{name, rows, columns, kind}}}, 1)};
}

FreeMatrix FreeMatrix::identity(const Size& size) { return {size, size, prover::single({}, 1)}; }

FreeMatrix FreeMatrix::zero(const Size& rows, const Size& columns) { return {rows, columns, {}}; }

FreeMatrix FreeMatrix::transpose() const {
  prover::Terms result;
  for (const auto& [term, coefficient] : terms_->sum) {
    result.add_product({term.factors, prover::transposed(term.word)}, coefficient);
  }
  return {columns_, rows_, std::move(result)};
}

FreeScalar FreeMatrix::trace() const {
  prover::require_same(rows_, columns_);
  prover::Terms result;
  for (const auto& [term, coefficient] : terms_->sum) {
    prover::Term closed{term.factors, {}};
    if (prover::multiply_by_trace(closed, term.word, rows_)) result.add(closed, coefficient);
  }
  return FreeScalar(std::move(result));
}

FreeMatrix operator+(const FreeMatrix& a, const FreeMatrix& b) {
  prover::require_same(a.rows(), b.rows());
  prover::require_same(a.cols(), b.cols());
  return {a.rows(), a.cols(), prover::combination(a.terms(), 1, b.terms())};
}

FreeMatrix operator-(const FreeMatrix& a, const FreeMatrix& b) { return a + FreeScalar(-1) * b; }

FreeMatrix operator*(const FreeMatrix& a, const FreeMatrix& b) {
  prover::require_same(a.cols(), b.rows());
  return {a.rows(), b.cols(), prover::product(a.terms(), b.terms())};
}

FreeMatrix operator*(const FreeScalar& a, const FreeMatrix& b) {
  return {b.rows(), b.cols(), prover::product(a.terms(), b.terms())};
}

bool operator==(const FreeMatrix& a, const FreeMatrix& b) { return (a - b).terms().sum.empty(); }

std::string to_string(const FreeScalar& a) { return prover::written(a.terms()); }

std::string to_string(const FreeMatrix& a) { return prover::written(a.terms()); }

Outcome prove_equal(const FreeScalar& left, const FreeScalar& right) {
  return prover::vanishes((left - right).terms());
}

Outcome prove_equal(const FreeMatrix& left, const FreeMatrix& right) {
  return prover::vanishes((left - right).terms());
}

}  // namespace quadlaw::verify
