#include "verify/support/moment_bounds.hpp"

#include <fmt/format.h>

#include <cmath>
#include <stdexcept>

#include "verify/support/step_routes.hpp"

namespace quadlaw::verify {
namespace {

Magnitudes magnitudes(const LocalisedState& state) {
  const OneStep<FreeMatrix> step = free_step();
  const Probes probe;
  const FreeMatrix m = step.m();
  const FreeMatrix sigma = step.sigma();
  const auto value = [&](const FreeScalar& a) { return moment(state, a, 1).convert_to<double>(); };
  const Magnitudes at{
      .error = std::sqrt(value(squared_norm(step.delta()))),
      .m = std::sqrt(value(squared_norm(m))),
      .trace_sigma = value(sigma.trace()),
      .top_sigma = square(state.root.maxCoeff()).convert_to<double>(),
      .root_width = 1 + std::sqrt(state.width.convert_to<double>()),
      .l_2 = value(squared_norm(sigma)),
      .l_p = value(squared_norm(probe.p * sigma)),
      .rank_p = value(probe.p.trace()),
      .u = value(inner(probe.p, m)),
      .s = value(step.s()),
      .delta = state.delta.convert_to<double>(),
      .h_i = value(inner(probe.i, m * probe.i)),
      .h_j = value(inner(probe.j, m * probe.j)),
      .theta = value(m.trace() - inner(probe.i, m * probe.i) - inner(probe.j, m * probe.j))};
  if (at.error > 4 || at.m > 5 || std::abs(value(step.e())) > 4) {
    throw std::logic_error(state.name + " is not localised");
  }
  return at;
}

/// The left side of a bound, at one state and one p.
struct Reading {
  std::string what;
  Magnitudes at;
  double p;
  double value;
};

std::vector<Reading> readings_at(const LocalisedState& state, const MomentBound& bound,
                                 const std::vector<unsigned>& orders) {
  const Magnitudes at = magnitudes(state);
  const Rational centre =
      bound.left == LeftSide::centred_norm ? moment(state, bound.quantity, 1) : 0;
  std::vector<Reading> readings;
  for (const unsigned p : orders) {
    const Real power(abs(moment(state, bound.quantity, p, centre)));
    const std::string left = p == 1 ? "the mean" : fmt::format("the L^{} norm", p);
    readings.push_back({fmt::format("on {}, {} of {} is", state.name, left, bound.name), at,
                        static_cast<double>(p), pow(power, Real(1) / p).convert_to<double>()});
  }
  return readings;
}

Findings examine_bound(const Context& context, const MomentBound& bound) {
  const bool has_p = bound.left != LeftSide::mean;
  std::vector<Reading> readings;
  for (const LocalisedState& state : localised_states(context)) {
    const auto more = readings_at(state, bound, has_p ? std::vector{2U, 4U} : std::vector{1U});
    readings.insert(readings.end(), more.begin(), more.end());
  }
  std::vector<Wrong<RightSide>> wrong = bound.wrong;
  if (has_p) {
    const auto high = readings_at(spiked_state(), bound, {32, 64});
    readings.insert(readings.end(), high.begin(), high.end());
    wrong.push_back({"one power of p fewer",
                     [&](const Magnitudes& at, double p) { return bound.right(at, p) * 2 / p; }});
  }
  const auto check = [&](const RightSide& right) {
    std::vector<Outcome> parts;
    parts.reserve(readings.size());
    for (const Reading& r : readings) parts.push_back(at_most(r.value, right(r.at, r.p), r.what));
    if (!has_p) return all_of(parts);
    const Reading& low = readings[readings.size() - 2];
    const Reading& high = readings.back();
    return each_of({all_of(parts), near(std::log2(high.value / low.value),
                                        std::log2(right(high.at, high.p) / right(low.at, low.p)),
                                        0.25, "its power of p is")});
  };
  return examine(check, bound.right, wrong);
}

}  // namespace

Findings examine_bounds(const Context& context, const std::vector<MomentBound>& bounds) {
  std::vector<Outcome> checks;
  std::vector<VariantOutcome> wrong;
  for (const MomentBound& bound : bounds) {
    const Findings findings = examine_bound(context, bound);
    checks.push_back(findings.check);
    for (const VariantOutcome& variant : findings.wrong) {
      wrong.push_back({bound.name + ": " + variant.name, variant.outcome});
    }
  }
  return {each_of(checks), wrong};
}

Claim moment_claim(Claim claim) {
  claim.hypotheses +=
      "‖Δ‖ ≤ 4, |e| ≤ 4, ‖M‖ ≤ 5 and σ₁ ≤ 1. Any noise is Gaussian, of deviation at most 1.";
  claim.method =
      "Form the quantity in the free algebra from the library's formulas, and compute its "
      "moments exactly on each state; only the last root and the bound are rounded. The bound must "
      "hold on all of them, and a norm's power of p must be the bound's to within ¼. " +
      claim.method;
  claim.sizes =
      "p = 2 and 4 on random states with d = 2 (paper tier: and 3), and on states with r_s up to "
      "256¹⁶ or tr PM = 10⁻¹²; p = 32 and 64 on a state of rank 1";
  claim.evidence = Evidence::exact;
  claim.note += " That derivation, for every p and state, is on paper and not machine-checked.";
  return claim;
}

}  // namespace quadlaw::verify
