#include "verify/scalars/polynomial.hpp"

#include <gtest/gtest.h>

#include <future>
#include <stdexcept>
#include <type_traits>

#include "quadlaw/risk.hpp"
#include "quadlaw/sgd.hpp"
#include "verify/support/instances.hpp"

namespace quadlaw::verify {
namespace {

static_assert(!std::is_constructible_v<Polynomial, double>);

TEST(Polynomial, ExpandsToOneNormalForm) {
  Symbols symbols;
  const Polynomial x = symbols.scalar();
  const Polynomial y = symbols.scalar();
  EXPECT_TRUE((x + y) * (x - y) == x * x - y.power(2));
  EXPECT_FALSE((x + y).power(2) == x * x + y * y);
  EXPECT_EQ((x + y).power(3).terms(), 4);
  EXPECT_EQ((-x / 2 + y * Rational(3)).text(), "-1/2*x1 + 3*x2");
}

TEST(Polynomial, DifferentiatesAndSubstitutes) {
  Symbols symbols;
  const Polynomial x = symbols.scalar();
  const Polynomial y = symbols.scalar();
  const Polynomial p = x.power(3) * y + 2 * x;
  EXPECT_TRUE(p.derivative(x) == 3 * x * x * y + 2);
  EXPECT_TRUE(p.coefficient(x, 3) == y);
  EXPECT_TRUE(p.substitute(x, x + y) == (x + y).power(3) * y + 2 * (x + y));
  EXPECT_EQ(p.substitute(x, Rational(1) / 2).substitute(y, 8).constant(), 2);
}

TEST(Polynomial, RefusesWhatHasNoMeaning) {
  Symbols symbols;
  Symbols others;
  const Polynomial x = symbols.scalar();
  EXPECT_THROW(x / x, std::domain_error);
  EXPECT_THROW(x / 0, std::domain_error);
  EXPECT_THROW(x.derivative(2 * x), std::invalid_argument);
  EXPECT_THROW(x - others.scalar(), std::invalid_argument);
  EXPECT_THROW(symbols.matrix(Symbols::kCapacity, 1), std::length_error);
}

TEST(Polynomial, GaussianMeansAreExactAndLeaveOtherSymbolsAlone) {
  Symbols symbols;
  const PolynomialMatrix g = symbols.matrix(3, 1);
  const PolynomialMatrix a = symbols.symmetric(3);
  EXPECT_EQ(gaussian_mean(g(0).power(8) * g(1).power(2) + g(2).power(3), g).constant(), 105);
  const PolynomialMatrix chi = g * g.transpose();
  const PolynomialMatrix expected =
      Polynomial(2) * a + a.trace() * PolynomialMatrix::Identity(3, 3);
  EXPECT_TRUE(gaussian_mean(chi * a * chi, g) == expected);
  EXPECT_TRUE(gaussian_mean(g(0) * g(1).power(2), g.bottomRows(2)) == g(0));
}

TEST(Polynomial, RunsTheLibrarysFormulas) {
  Symbols symbols;
  const Teacher<PolynomialMatrix> teacher{symbols.diagonal(2), symbols.symmetric(2)};
  const Student<PolynomialMatrix> student{symbols.matrix(2, 2), symbols.scalar(), 2};
  const PolynomialMatrix g = symbols.matrix(2, 1);
  const Polynomial rho = residual(student, make_sample(teacher, g, 0));
  EXPECT_TRUE(gaussian_mean(rho * rho, g) == 2 * excess_risk(teacher, student));
}

TEST(Polynomial, ThreadsShareValuesAndAgreeWithRationals) {
  const RationalMatrix a = Instances(1).matrix(9, 9);
  const PolynomialMatrix shared = as_polynomials(a);
  const auto cube = [&] { return PolynomialMatrix(shared * shared * shared); };
  auto elsewhere = std::async(std::launch::async, cube);
  const PolynomialMatrix here = cube();
  EXPECT_TRUE(here == elsewhere.get());
  EXPECT_TRUE(as_rationals(here) == a * a * a);
}

}  // namespace
}  // namespace quadlaw::verify
