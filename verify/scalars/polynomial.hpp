// Multivariate polynomials over the rationals, as an Eigen scalar. An identity between matrices of
// symbols holds for all values of the entries, at that size.
#pragma once

#include <concepts>
#include <memory>
#include <string>

#include "verify/scalars/rational.hpp"

namespace quadlaw::verify {

/// An immutable value, so it is cheap to copy and threads can share it.
class Polynomial {
 public:
  Polynomial() : Polynomial(0) {}
  Polynomial(std::integral auto value) : Polynomial(Rational(value)) {}
  Polynomial(std::floating_point auto) = delete;
  Polynomial(const Rational& value);

  friend Polynomial operator+(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator-(const Polynomial& a, const Polynomial& b);
  friend Polynomial operator*(const Polynomial& a, const Polynomial& b);
  /// Throws std::domain_error unless `b` is a nonzero constant.
  friend Polynomial operator/(const Polynomial& a, const Polynomial& b);
  friend bool operator==(const Polynomial& a, const Polynomial& b);

  Polynomial operator-() const { return 0 - *this; }
  Polynomial& operator+=(const Polynomial& b) { return *this = *this + b; }
  Polynomial& operator-=(const Polynomial& b) { return *this = *this - b; }
  Polynomial& operator*=(const Polynomial& b) { return *this = *this * b; }
  Polynomial& operator/=(const Polynomial& b) { return *this = *this / b; }

  /// The value of a constant. Throws std::domain_error if a symbol occurs.
  Rational constant() const;
  Index terms() const;
  /// With the symbols named x1, x2, … in the order in which they were made.
  std::string text() const;

  // Below, a `symbol` that is not a single symbol throws std::invalid_argument.
  Polynomial power(unsigned exponent) const;
  Polynomial derivative(const Polynomial& symbol) const;
  /// What multiplies symbol^exponent.
  Polynomial coefficient(const Polynomial& symbol, unsigned exponent) const;
  /// −1 for the zero polynomial.
  int degree(const Polynomial& symbol) const;
  Polynomial substitute(const Polynomial& symbol, const Polynomial& value) const;

 private:
  friend class Symbols;
  struct Data;
  explicit Polynomial(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  std::shared_ptr<const Data> data_;
};

}  // namespace quadlaw::verify

template <>
struct Eigen::NumTraits<quadlaw::verify::Polynomial>
    : Eigen::GenericNumTraits<quadlaw::verify::Polynomial> {
  // High costs make Eigen evaluate a subexpression once.
  enum { IsSigned = 1, RequireInitialization = 1, ReadCost = 10, AddCost = 100, MulCost = 1000 };
};

namespace quadlaw::verify {

using PolynomialMatrix = Matrix<Polynomial>;

/// A source of fresh symbols. Mixing those of two sources throws std::invalid_argument.
class Symbols {
 public:
  /// Asking one source for more throws std::length_error.
  static constexpr int kCapacity = 64;

  Symbols();
  Symbols(const Symbols&) = delete;
  Symbols& operator=(const Symbols&) = delete;

  Polynomial scalar();
  PolynomialMatrix matrix(Index rows, Index columns);
  PolynomialMatrix symmetric(Index d);
  PolynomialMatrix diagonal(Index d);

 private:
  long source_;
  int used_ = 0;
};

/// The exact mean when the entries of `normals`, which are symbols, are independent N(0, 1).
Polynomial gaussian_mean(const Polynomial& p, const PolynomialMatrix& normals);
PolynomialMatrix gaussian_mean(const PolynomialMatrix& a, const PolynomialMatrix& normals);

/// A rational matrix as a matrix of constants, and back.
PolynomialMatrix as_polynomials(const RationalMatrix& a);
RationalMatrix as_rationals(const PolynomialMatrix& a);

}  // namespace quadlaw::verify
