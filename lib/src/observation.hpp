// The population risk of an engine's present weights.
#pragma once

#include "kernel/engine.hpp"
#include "quadlaw/activation.hpp"
#include "quadlaw/alignment.hpp"
#include "quadlaw/risk.hpp"

namespace quadlaw {

template <class T>
Matrix<double> leading_rows(kernel::Engine<T>& engine, Index count) {
  Matrix<double> rows(count, engine.width());
  engine.look(count, [&](Index first, const auto& panel) {
    rows.middleRows(first, panel.rows()) = panel.template cast<double>();
  });
  return rows;
}

/// overlaps(), without a copy of W. Unless `whole_signal`, only the diagonal of H is filled.
template <class T>
Overlaps<Matrix<double>> streamed_overlaps(kernel::Engine<T>& engine,
                                           const Spectrum<double>& spectrum, bool whole_signal) {
  kernel::Gram covariance(engine.width());
  kernel::Gram signal(whole_signal ? engine.width() : 1);
  Eigen::RowVectorXd diagonal = Eigen::RowVectorXd::Zero(engine.width());
  engine.look(engine.dimension(), [&](Index first, const auto& panel) {
    const Vector<double> sigma = spectrum.sigma.segment(first, panel.rows());
    const Vector<double> rates = sigma.cwiseProduct(spectrum.signal.segment(first, panel.rows()));
    covariance.add(panel, sigma);
    if (rates.isZero(0)) return;
    if (whole_signal) {
      signal.add(panel, rates);
    } else {
      for (Index i = 0; i < panel.rows(); ++i) {
        diagonal += rates[i] * panel.row(i).template cast<double>().cwiseAbs2();
      }
    }
  });
  return {spectrum.signal.squaredNorm(), covariance.sum(),
          whole_signal ? signal.sum() : Matrix<double>(diagonal.asDiagonal())};
}

/// For a student wider than d: overlaps of a d × d matrix with the same WWᵀ.
Overlaps<Matrix<double>> narrowed_overlaps(const Spectrum<double>& spectrum,
                                           const Matrix<double>& weights);

/// For a Σ so ill-conditioned that C would be singular to rounding: overlaps of the matrix with the
/// span of W for which C = I.
Overlaps<Matrix<double>> whitened_overlaps(const Spectrum<double>& spectrum,
                                           const Matrix<double>& weights);

// A risk is a difference of terms of order 1, so rounding can take a vanishing one below zero.
inline double nonnegative(double risk) { return risk < 0 ? 0 : risk; }

template <class T>
Observation observe_sgd(kernel::Engine<T>& engine, const Spectrum<double>& spectrum, double bias) {
  const auto o = engine.width() > engine.dimension()
                     ? narrowed_overlaps(spectrum, leading_rows(engine, engine.dimension()))
                     : streamed_overlaps(engine, spectrum, false);
  const auto width = static_cast<double>(engine.width());
  return {engine.step(), nonnegative(excess_risk(o, width, bias)),
          nonnegative(matrix_error(o, width)), bias_error(o, width, bias)};
}

template <class T>
Observation observe_activated(kernel::Engine<T>& engine, const Spectrum<double>& spectrum,
                              double bias, Activation activation) {
  const RiskParts parts = activated_risk(
      activation, spectrum,
      {leading_rows(engine, engine.dimension()), bias, static_cast<double>(engine.width())});
  const double centred = nonnegative(parts.centred);
  return {engine.step(), centred + square(parts.bias_error) / 2, centred, parts.bias_error};
}

template <class T>
Observation observe_stiefel(kernel::Engine<T>& engine, const Spectrum<double>& spectrum) {
  constexpr double kConditionLimit = 1e8;  // of Σ, which bounds that of C
  const bool tame = spectrum.sigma.maxCoeff() < kConditionLimit * spectrum.sigma.minCoeff();
  const double risk = nonnegative(
      aligned_risk(tame ? streamed_overlaps(engine, spectrum, true)
                        : whitened_overlaps(spectrum, leading_rows(engine, engine.dimension()))));
  return {engine.step(), risk, risk, 0};
}

}  // namespace quadlaw
