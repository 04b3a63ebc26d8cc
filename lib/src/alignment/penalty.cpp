// Phase 2 on given data: at one λ, or at the λ that held-out samples choose.
#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "alignment/problem.hpp"

namespace quadlaw {
namespace {

constexpr int kMostHalvings = 24;
constexpr int kPatience = 2;             // halvings without a gain that end the path
constexpr double kPathTolerance = 1e-2;  // the path only ranks values of λ

phase2::Features checked_features(const AlignmentData& data) {
  if (data.features.size() == 0 || data.features.rows() != data.labels.size()) {
    throw std::invalid_argument("alignment needs a sample, a feature, and a label for each sample");
  }
  if (!std::isfinite(data.features.squaredNorm() + data.labels.squaredNorm())) {
    throw std::invalid_argument("alignment needs features and labels whose squares are finite");
  }
  return phase2::Features(data.features);
}

/// μ = λ r_s, since ‖Ω‖² = r_s tr B.
double trace_penalty(const AlignmentData& data, double lambda) {
  const double mu = lambda * static_cast<double>(data.features.cols());
  if (!(mu > 0 && std::isfinite(mu))) throw std::invalid_argument("λ must be positive and finite");
  return mu;
}

double held_out_error(const phase2::Features& features, const Vector<double>& labels, Index held,
                      const Alignment& fit) {
  Vector<double> errors = labels.tail(held).array() + fit.bias;
  const Matrix<double> outputs = features.times(fit.factor, labels.size());
  for (Index j = 0; j < fit.rank(); ++j) errors -= outputs.col(j).tail(held).cwiseAbs2();
  return errors.squaredNorm() / (2 * static_cast<double>(held));
}

}  // namespace

double alignment_gap(const AlignmentData& data, const Matrix<double>& factor, double lambda) {
  const phase2::Features features = checked_features(data);
  if (factor.rows() != features.width() || !factor.allFinite()) {
    throw std::invalid_argument("the factor must be finite, with a row for each feature");
  }
  const phase2::Problem problem{features, data.labels, trace_penalty(data, lambda)};
  return certify(problem, {problem, features.to_axes(factor)}).gap;
}

Alignment solve_alignment(const AlignmentData& data, double lambda,
                          const AlignmentControl& control) {
  const phase2::Features features = checked_features(data);
  Alignment fit = phase2::solve({features, data.labels, trace_penalty(data, lambda)},
                                Matrix<double>(features.width(), 0), control);
  fit.factor = features.from_axes(fit.factor);
  return fit;
}

TunedAlignment tune_alignment(const AlignmentData& data, const AlignmentControl& control) {
  const Index count = data.labels.size();
  if (count < kHeldOutOneIn) {
    throw std::invalid_argument(fmt::format(
        "choosing λ on held-out samples needs at least {} samples, not {}", kHeldOutOneIn, count));
  }
  const phase2::Features features = checked_features(data);
  const auto width = static_cast<double>(features.width());
  const Index held = count / kHeldOutOneIn;
  // The penalty has to outweigh the noise in the pull, which grows as √T.
  const double share = std::sqrt(1 - static_cast<double>(held) / static_cast<double>(count));
  phase2::Problem part{features, data.labels.head(count - held), 0};
  AlignmentControl rough = control;
  rough.tolerance = std::max(control.tolerance, kPathTolerance);

  // B = 0 is optimal exactly when μ is at least this.
  double mu = std::max(0.0, eigensystem(features.gram(2 * phase2::centred(data.labels))).values[0]);
  Alignment fit{AlignmentStatus::certified, Matrix<double>(features.width(), 0),
                -part.labels.mean(), 0, 0};
  std::vector<PenaltyTrial> path{{mu / width, held_out_error(features, data.labels, held, fit)}};
  Matrix<double> best_factor = fit.factor;
  int best = 0;
  for (int k = 1; mu > 0 && k <= std::min(kMostHalvings, best + kPatience); ++k) {
    part.mu = share * std::ldexp(mu, -k);
    fit = phase2::solve(part, fit.factor, rough);
    if (fit.status == AlignmentStatus::interrupted) break;
    path.push_back({std::ldexp(mu, -k) / width, held_out_error(features, data.labels, held, fit)});
    // A gain smaller than one held-out sample's share does not earn a smaller penalty.
    const double to_beat = path[best].held_out_error / (1 + 1 / static_cast<double>(held));
    if (path.back().held_out_error < to_beat) {
      best = k;
      best_factor = fit.factor;
    }
  }
  AlignmentControl last = control;
  if (fit.status == AlignmentStatus::interrupted) last.keep_going = [] { return false; };
  fit = phase2::solve({features, data.labels, std::ldexp(mu, -best)}, best_factor, last);
  fit.factor = features.from_axes(fit.factor);
  return {std::move(fit), std::move(path)};
}

}  // namespace quadlaw
