#include "alignment/features.hpp"

#include "kernel/tall.hpp"

namespace quadlaw::phase2 {
namespace {

using kernel::for_each_panel;
using kernel::kTallPanel;
using kernel::Padded;

/// AB, where panel(first, count) gives those rows of A.
template <class Panel>
Matrix<double> product_by_panels(Index rows, const Panel& panel, const Matrix<double>& b) {
  if (b.size() == 0) return Matrix<double>::Zero(rows, b.cols());
  Matrix<double> result(rows, b.cols());
  Padded<double> right(b.rows(), b.cols());
  Padded<double> sum(kTallPanel, b.cols());
  right.view() = b;
  for_each_panel(0, rows, kTallPanel, [&](Index first, Index count) {
    const kernel::Rows<const double> a = panel(first, count);
    sum.clear();
    for_each_panel(0, b.rows(), kTallPanel, [&](Index k, Index depth) {
      kernel::primitives<double>().multiply(
          {sum.from(0), {a.data + k, a.stride, 1}, right.from(k), count, b.cols(), depth});
    });
    result.middleRows(first, count) = sum.view().topRows(count);
  });
  return result;
}

}  // namespace

Matrix<double> product(const Matrix<double>& a, const Matrix<double>& b) {
  Padded<double> rows(kTallPanel, std::max<Index>(a.cols(), 1));
  const auto panel = [&](Index first, Index count) {
    rows.view().topRows(count) = a.middleRows(first, count);
    return rows.from(0);
  };
  return product_by_panels(a.rows(), panel, b);
}

Matrix<double> weighted_gram(const Matrix<double>& a, const Vector<double>& weights) {
  return a.cols() == 0 ? Matrix<double>() : kernel::gram(a, weights);
}

Features::Features(const Matrix<double>& z)
    : axes_(eigensystem(
          weighted_gram(z, Vector<double>::Constant(z.rows(), 1 / static_cast<double>(z.rows()))))),
      z_(z.rows(), z.cols()) {
  axes_.values = axes_.values.cwiseMax(0);
  z_.view() = product(z, axes_.vectors);
}

Matrix<double> Features::to_axes(const Matrix<double>& factor) const {
  return product(axes_.vectors.transpose(), factor);
}

Matrix<double> Features::from_axes(const Matrix<double>& factor) const {
  return product(axes_.vectors, factor);
}

Matrix<double> Features::times(const Matrix<double>& u, Index rows) const {
  const auto panel = [&](Index first, Index) { return z_.from(first); };
  return product_by_panels(rows, panel, u);
}

Matrix<double> Features::transposed_times(const Matrix<double>& g) const {
  Padded<double> sum(width(), g.cols());
  Padded<double> right(kTallPanel, g.cols());
  for_each_panel(0, g.rows(), kTallPanel, [&](Index first, Index count) {
    right.view().topRows(count) = g.middleRows(first, count);
    kernel::primitives<double>().multiply(
        {sum.from(0), kernel::transposed(z_.from(first)), right.from(0), width(), g.cols(), count});
  });
  return sum.view();
}

Matrix<double> Features::gram(const Vector<double>& weights) const {
  return kernel::gram(z_.view().topRows(weights.size()), weights);
}

}  // namespace quadlaw::phase2
