// Where Phase 2 meets the teacher: its fresh samples, and the risk of its answer.
#include <cmath>
#include <stdexcept>

#include "alignment/features.hpp"
#include "kernel/sampler.hpp"
#include "kernel/tall.hpp"
#include "quadlaw/risk.hpp"
#include "quadlaw/sampled_alignment.hpp"

namespace quadlaw {

AlignmentData draw_alignment_data(const Spectrum<double>& spectrum, const Matrix<double>& weights,
                                  const AlignmentSampling& sampling,
                                  const std::function<bool()>& keep_going) {
  const Index d = spectrum.dimension();
  const Index width = weights.cols();
  if (weights.size() == 0 || weights.rows() != d || spectrum.signal.size() != d) {
    throw std::invalid_argument("the weights need a column, and a row for each coordinate");
  }
  if (sampling.count < 1) throw std::invalid_argument("alignment needs at least one sample");
  if (!(sampling.noise >= 0 && std::isfinite(sampling.noise))) {
    throw std::invalid_argument("the noise must be finite and not negative");
  }
  constexpr Index kBlock = kernel::Draws::kMaxSteps;
  kernel::Sampler<double> sampler(spectrum, {.noise = sampling.noise, .seed = sampling.seed},
                                  kBlock);
  kernel::Padded<double> w(d, width);
  kernel::Padded<double> x(kernel::kTallPanel, kBlock);
  kernel::Padded<double> z(kBlock, width);
  kernel::Padded<double> labels(1, kBlock);
  w.view() = weights;
  AlignmentData data{Matrix<double>(sampling.count, width), Vector<double>(sampling.count)};
  for (Index first = 0; first < sampling.count; first += kBlock) {
    if (keep_going && !keep_going()) return {data.features.topRows(first), data.labels.head(first)};
    sampler.seek(kFirstAlignmentStep + first);
    std::copy_n(sampler.label_offsets(), kBlock, labels[0]);
    z.clear();
    kernel::for_each_panel(0, d, kernel::kTallPanel, [&](Index row, Index rows) {
      sampler.fill(row, kernel::round_up(rows, kernel::kRowGroup), x.from(0), labels[0]);
      kernel::primitives<double>().multiply(
          {z.from(0), kernel::transposed(x.from(0)), w.from(row), kBlock, width, rows});
    });
    const Index count = std::min(kBlock, sampling.count - first);
    data.features.middleRows(first, count) = z.view().topRows(count);
    std::copy_n(labels[0], count, &data.labels[first]);
  }
  return data;
}

double excess_risk(const Spectrum<double>& spectrum, const Matrix<double>& weights,
                   const Alignment& fit) {
  if (weights.rows() != spectrum.dimension() || weights.cols() != fit.factor.rows()) {
    throw std::invalid_argument("the sizes of the spectrum, the weights and the factor disagree");
  }
  if (fit.rank() == 0) return spectrum.signal.squaredNorm() + square(fit.bias) / 2;
  const Matrix<double> aligned = phase2::product(weights, fit.factor);
  const Overlaps<Matrix<double>> o{
      spectrum.signal.squaredNorm(), phase2::weighted_gram(aligned, spectrum.sigma),
      phase2::weighted_gram(aligned, spectrum.sigma.cwiseProduct(spectrum.signal))};
  return std::max(excess_risk(o, 1.0, fit.bias), 0.0);  // rounding can take it below zero
}

SampledAlignment align(const Spectrum<double>& spectrum, const Matrix<double>& weights,
                       const AlignmentSampling& sampling, const AlignmentControl& control) {
  const AlignmentData data = draw_alignment_data(spectrum, weights, sampling, control.keep_going);
  // With no solve behind it, the zero predictor has only the trivial bound on its gap.
  TunedAlignment tuned{{AlignmentStatus::interrupted, Matrix<double>(weights.cols(), 0), 0, 0, 1},
                       {}};
  if (data.labels.size() == sampling.count) tuned = tune_alignment(data, control);
  const double risk = excess_risk(spectrum, weights, tuned.fit);
  return {std::move(tuned), risk};
}

// At full rank: the features twice, and three sets of outputs; one copy of W; the square matrices
// of the eigensolver and of conjugate gradients; and vectors.
double alignment_bytes(double d, double width, double samples) {
  const double padded = width + 2 * kernel::kColumnGroup;
  return sizeof(double) * padded * (5 * samples + d + 16 * padded + 4 * kernel::kTallPanel);
}

}  // namespace quadlaw
