#include "quadlaw/spectrum_theory.hpp"

#include <algorithm>
#include <functional>

#include "theory_rules.hpp"

namespace quadlaw {

Spectrum<double> normalised_spectrum(const Vector<double>& sigma, const Vector<double>& lambda) {
  Spectrum<double> spectrum{sigma, lambda / lambda.maxCoeff()};
  spectrum.signal.array() *= spectrum.sigma.array();
  spectrum.signal.stableNormalize();
  return spectrum;
}

SpectrumTheory::SpectrumTheory(const Spectrum<double>& spectrum, double init_scale)
    : tails_(spectrum.dimension() + 1),
      init_scale_(init_scale),
      trace_(spectrum.sigma.sum()),
      norm_(spectrum.sigma.maxCoeff()) {
  modes_.reserve(spectrum.dimension());
  for (Index i = 0; i < spectrum.dimension(); ++i) modes_.push_back(spectrum.mode(i));
  std::ranges::stable_sort(modes_, std::greater{}, &Mode<double>::signal);
  for (std::size_t i = modes_.size(); i > 0; --i) {
    tails_[i - 1] = tails_[i] + square(modes_[i - 1].signal);
  }
}

double SpectrumTheory::rank_floor(Index width) const {
  return tails_[std::min<Index>(width, std::ssize(modes_))];
}

double SpectrumTheory::escape_time(Algorithm algorithm, const Mode<double>& mode,
                                   Index width) const {
  const Index d = std::ssize(modes_);
  return algorithm == Algorithm::stiefel
             ? stiefel_half_time(mode, width, d)
             : sgd_half_time(mode, starting_level(mode, init_scale_, d));
}

double SpectrumTheory::flow_risk(double time, Index width) const {
  const Index d = std::ssize(modes_);
  double risk = rank_floor(width);
  for (Index i = 0; i < std::min(width, d); ++i) {
    risk += mode_flow_risk(modes_[i], starting_level(modes_[i], init_scale_, d), time);
  }
  return risk;
}

Schedule SpectrumTheory::schedule(Algorithm algorithm, Index width, double noise) const {
  std::vector<Mode<double>> by_rate = modes_;
  std::ranges::stable_sort(by_rate, std::greater{}, &Mode<double>::rate);
  const Index rank =
      std::ranges::count_if(modes_, [](const auto& mode) { return mode.rate() > 0; });
  SpectrumOutline outline{std::ssize(modes_), rank, init_scale_, trace_, norm_};
  outline.mode = [&](Index index) { return by_rate[index - 1]; };
  outline.signal_sum = [&](Index count) {
    double sum = 0;
    for (Index i = 0; i < count; ++i) sum += modes_[i].signal;
    return sum;
  };
  return plan_schedule(outline, algorithm, width, noise);
}

double SpectrumTheory::delta(double eta) const { return scaled_delta(eta, norm_); }

}  // namespace quadlaw
