// The free algebra against exact evaluation: each expression is built twice, once from symbols and
// once from random rational matrices that meet the symbols' hypotheses.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <utility>

#include "verify/prover/evaluate.hpp"
#include "verify/prover/wick.hpp"
#include "verify/scalars/polynomial.hpp"
#include "verify/support/instances.hpp"

namespace quadlaw::verify::prover_soundness {
namespace {

struct Twin {
  FreeMatrix free;
  PolynomialMatrix value;

  Twin transpose() const { return {free.transpose(), value.transpose()}; }
  Twin operator*(const Twin& b) const { return {free * b.free, value * b.value}; }
};

std::size_t below(std::size_t n) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, n));
}

template <class T>
T one_of(const std::vector<T>& choices) {
  return choices[below(choices.size())];
}

/// A symbol of every kind, all at once, which also shows that their hypotheses can be met.
class World {
 public:
  World(std::uint64_t seed, Index d, bool symbolic_g) : sizes_{{"d", d}, {"k", 2}, {kOne, 1}} {
    Instances draw(seed);
    const RationalMatrix frame = draw.orthonormal(d, 3);
    const RationalMatrix plane = draw.orthonormal(d, 2);
    const RationalMatrix first_axes = RationalMatrix::Identity(d, 2);
    add("A", "d", "d", Kind::general, draw.matrix(d, d));
    add("S", "d", "d", Kind::symmetric, draw.symmetric(d));
    add("D", "d", "d", Kind::diagonal, draw.falling_diagonal(d));
    add("E", "d", "d", Kind::diagonal, draw.falling_diagonal(d));
    add("P", "d", "d", Kind::diagonal_projector, first_axes * first_axes.transpose());
    add("Q", "d", "d", Kind::projector, plane * plane.transpose());
    add("O", "d", "k", Kind::orthonormal, draw.orthonormal(d, 2));
    add("U", "d", "k", Kind::block, frame.leftCols(2));
    add("u", "d", kOne, Kind::block, frame.col(2));
    add("W", "d", "k", Kind::general, draw.matrix(d, 2));
    add("B", "k", "k", Kind::general, draw.matrix(2, 2));
    add("w", "k", kOne, Kind::general, draw.matrix(2, 1));
    add("c", kOne, kOne, Kind::general, draw.matrix(1, 1));
    add("v", "d", kOne, Kind::general, draw.matrix(d, 1));
    add("g", "d", kOne, Kind::general, draw.matrix(d, 1));
    if (symbolic_g) symbols_.at("g").value = Symbols().matrix(d, 1);
    t_ = draw.number();
  }

  const Twin& operator[](const std::string& name) const { return symbols_.at(name); }

  Twin expression(const Size& rows, const Size& columns, int depth) const {
    if (depth == 0) return leaf(rows, columns);
    const Size middle = any_size();
    const auto part = [&](const Size& a, const Size& b) { return expression(a, b, depth - 1); };
    const std::size_t operation = below(7);
    if (operation == 0) return part(columns, rows).transpose();
    const Twin a = part(rows, operation < 4 ? columns : middle);
    if (operation == 1) return {3 / t() * a.free, 3 / t_ * a.value};
    if (operation == 2) {
      const Twin b = part(rows, columns);
      return {a.free - t() * b.free, a.value - t_ * b.value};
    }
    if (operation == 3) {
      const Twin b = part(middle, middle);
      return {b.free.trace() * a.free, b.value.trace() * a.value};
    }
    return a * part(middle, columns);
  }

  static Size any_size() { return one_of<Size>({"d", "d", "k", kOne}); }

  /// Multiplies out a normal form, with none of the algebra's own rules.
  PolynomialMatrix value(const FreeMatrix& a) const {
    PolynomialMatrix sum = PolynomialMatrix::Zero(sizes_.at(a.rows()), sizes_.at(a.cols()));
    for (const auto& [term, coefficient] : a.terms().sum) {
      const prover::Terms scalar{{{{term.factors, {}}, coefficient}}};
      sum += value(FreeScalar(scalar)) * product(term.word, a.rows());
    }
    return sum;
  }

  Polynomial value(const FreeScalar& a) const {
    return evaluate<Polynomial>(a, [&](const prover::Factor& factor) -> Polynomial {
      if (!factor.cycle.empty()) return product(factor.cycle, factor.cycle[0].rows).trace();
      return factor.name == "t" ? t_ : sizes_.at(factor.name == "tr(I_d)" ? "d" : "k");
    });
  }

 private:
  static FreeScalar t() { return FreeScalar::symbol("t"); }

  void add(const std::string& name, const Size& rows, const Size& columns, Kind kind,
           const RationalMatrix& value) {
    symbols_.emplace(name,
                     Twin{FreeMatrix::symbol(name, rows, columns, kind), as_polynomials(value)});
  }

  Twin leaf(const Size& rows, const Size& columns) const {
    std::vector<Twin> fitting;
    if (rows == columns) fitting.push_back({FreeMatrix::identity(rows), product({}, rows)});
    for (const auto& entry : symbols_) {
      for (const Twin& twin : {entry.second, entry.second.transpose()}) {
        if (twin.free.rows() == rows && twin.free.cols() == columns) fitting.push_back(twin);
      }
    }
    return one_of(fitting);
  }

  PolynomialMatrix product(const prover::Word& word, const Size& rows) const {
    PolynomialMatrix result = PolynomialMatrix::Identity(sizes_.at(rows), sizes_.at(rows));
    for (const prover::Letter& letter : word) {
      const PolynomialMatrix& a = symbols_.at(letter.name).value;
      result *= letter.transposed ? PolynomialMatrix(a.transpose()) : a;
    }
    return result;
  }

  std::map<Size, Index> sizes_;
  std::map<std::string, Twin> symbols_;
  Polynomial t_;
};

RC_GTEST_PROP(ProverSoundness, ANormalFormHasTheValueOfItsExpression, (std::uint64_t seed)) {
  const World world(seed, 3 + static_cast<Index>(below(2)), false);
  const Size rows = World::any_size();
  const Twin a = world.expression(rows, World::any_size(), 3);
  RC_ASSERT(bool(world.value(a.free) == a.value));
  const Twin square = world.expression(rows, rows, 3);
  RC_ASSERT(bool(world.value(square.free.trace()) == square.value.trace()));
}

// Shuffling a short product gives true and false identities alike.
RC_GTEST_PROP(ProverSoundness, AnIdentityIsProvedExactlyWhenItIsTrue, (std::uint64_t seed)) {
  const World world(seed, 5, false);
  std::vector<Twin> choices{world["A"].transpose()};
  for (const char* name : {"A", "S", "D", "E", "P", "Q"}) choices.push_back(world[name]);
  for (const char* name : {"O", "U", "u", "g"}) {
    choices.push_back(world[name] * world[name].transpose());
  }
  std::vector<Twin> factors;
  for (std::size_t n = 2 + below(4); n > 0; --n) factors.push_back(one_of(choices));
  const auto multiplied = [&] {
    Twin result = factors[0];
    for (std::size_t k = 1; k < factors.size(); ++k) result = result * factors[k];
    return result;
  };
  const Twin left = multiplied();
  const std::size_t place = below(factors.size());
  std::swap(factors[place], factors[below(factors.size())]);
  const Twin right = multiplied();

  const bool traces_equal = left.value.trace() == right.value.trace();
  RC_TAG(traces_equal);
  RC_ASSERT((prove_equal(left.free, right.free).truth == Truth::yes) ==
            (left.value == right.value));
  RC_ASSERT((prove_equal(left.free.trace(), right.free.trace()).truth == Truth::yes) ==
            traces_equal);
}

RC_GTEST_PROP(ProverSoundness, WicksRuleAgreesWithTheMomentsOfMonomials, (std::uint64_t seed)) {
  const World world(seed, 3, true);
  const Twin& g = world["g"];
  Size size = World::any_size();
  Twin a = world.expression(World::any_size(), size, 1);
  for (std::size_t n = 2 * (1 + below(3)); n > 0; --n) {  // g or gᵀ, between other factors
    const Twin normal = below(2) == 0 ? g : g.transpose();
    a = a * world.expression(size, normal.free.rows(), 0) * normal;
    size = normal.free.cols();
  }
  const PolynomialMatrix mean = gaussian_mean(a.value, g.value);
  RC_ASSERT(bool(world.value(gaussian_mean(a.free, g.free)) == mean));
}

}  // namespace
}  // namespace quadlaw::verify::prover_soundness
