#include "quadlaw/random.hpp"

#include <Eigen/Cholesky>
#include <cmath>
#include <stdexcept>

#include "kernel/sampler.hpp"
#include "kernel/tall.hpp"

namespace quadlaw {

using kernel::Draws;

template <class T>
Matrix<T> normals(const Stream& stream, Index coordinates, const Steps& steps) {
  Matrix<T> result(coordinates, steps.count);
  kernel::Padded<T> tile(kernel::kTallPanel, Draws::kMaxSteps);
  kernel::for_each_panel(0, steps.count, Draws::kMaxSteps, [&](Index column, Index columns) {
    kernel::for_each_panel(0, coordinates, kernel::kTallPanel, [&](Index row, Index rows) {
      kernel::primitives<T>().normals(
          {stream.seed, static_cast<std::uint32_t>(stream.purpose), row, rows, steps.first + column,
           kernel::round_up(columns, kernel::kColumnGroup)},
          tile.from(0));
      result.block(row, column, rows, columns) = tile.view().topLeftCorner(rows, columns);
    });
  });
  return result;
}

template Matrix<float> normals(const Stream&, Index, const Steps&);
template Matrix<double> normals(const Stream&, Index, const Steps&);

Matrix<double> draw_samples(const Spectrum<double>& spectrum, double noise, std::uint64_t seed,
                            const Steps& steps, Activation activation) {
  const Index d = spectrum.dimension();
  Matrix<double> samples(d + 1, steps.count);
  kernel::Sampler<double> sampler(
      spectrum, {.noise = noise, .seed = seed, .activation = activation}, Draws::kMaxSteps);
  kernel::Padded<double> x(d, Draws::kMaxSteps);
  kernel::Padded<double> labels(1, Draws::kMaxSteps);
  kernel::for_each_panel(0, steps.count, Draws::kMaxSteps, [&](Index first, Index count) {
    sampler.seek(steps.first + first);
    std::copy_n(sampler.label_offsets(), Draws::kMaxSteps, labels[0]);
    sampler.fill(0, kernel::round_up(d, kernel::kRowGroup), x.from(0), labels[0]);
    samples.block(0, first, d, count) = x.view().leftCols(count);
    samples.block(d, first, 1, count) = labels.view().leftCols(count);
  });
  return samples;
}

Matrix<double> gaussian_weights(Index d, Index width, std::uint64_t seed, double scale) {
  Matrix<double> weights = normals({seed, Purpose::initial_weights}, d, {0, width});
  weights *= scale / std::sqrt(static_cast<double>(d));
  return weights;
}

// Q of a Gaussian matrix's QR is uniform when R has a positive diagonal, as Cholesky's has. One
// round leaves a defect of ε · cond², so an ill-conditioned draw, which is a square one, gets more.
Matrix<double> haar_weights(Index d, Index width, std::uint64_t seed) {
  if (width > d) throw std::invalid_argument("orthonormal columns need width ≤ d");
  Matrix<double> weights = gaussian_weights(d, width, seed);
  const Matrix<double> identity = Matrix<double>::Identity(width, width);
  for (int round = d >= 4 * width && d >= 64 ? 1 : 3; round > 0; --round) {
    kernel::multiply_right(weights, kernel::gram(weights).llt().matrixU().solve(identity));
  }
  return weights;
}

}  // namespace quadlaw
