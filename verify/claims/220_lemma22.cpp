// Lemma 22: the noise in single entries of the fast block.
#include <algorithm>
#include <cmath>

#include "verify/support/moment_bounds.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::lemma22 {
namespace {

/// The least ℓ̃ that the lemma allows beside h: before ν*, h ≤ (1 + ε*/2) ℓ̃ with ε* < ½.
double level(double h) { return 0.8 * h; }

Findings diagonal_noise(const Context& context) {
  const Probes axis;
  return examine_bounds(
      context, {{"Z_ii",
                 inner(axis.i, free_step().z() * axis.i),
                 LeftSide::norm,
                 [](auto& at, double p) { return 158 * p * p * std::sqrt(level(at.h_i)); },
                 {{"ℓ̃ for √ℓ̃", [](auto& at, double p) { return 158 * p * p * level(at.h_i); }}}}});
}

Findings off_diagonal_noise(const Context& context) {
  const Probes axis;
  const auto sum = [](const Magnitudes& at, double p) {
    return 79 * p * p * (std::sqrt(level(at.h_i)) + std::sqrt(level(at.h_j)));
  };
  const auto product = [](const Magnitudes& at, double p) {
    return 158 * p * p * std::sqrt(level(at.h_i) * level(at.h_j));
  };
  return examine_bounds(context, {{"Z_ij",
                                   inner(axis.i, free_step().z() * axis.j),
                                   LeftSide::norm,
                                   sum,
                                   {{"√(ℓ̃_i ℓ̃_j) for the sum", product}}}});
}

/// constant · p^power · √k · max(1, θ) at k = 2. The lemma has θ ≤ 1.
MomentBound entry_bound(const std::string& name, const FreeScalar& entry, LeftSide left) {
  const auto bound = [left](const Magnitudes&, double p) {
    return std::sqrt(2) * (left == LeftSide::mean ? 17200 : 126000 * std::pow(p, 4));
  };
  return {name, entry, left,
          [bound](auto& at, double p) { return bound(at, p) * std::max(1.0, at.theta); }};
}

Findings second_order(const Context& context) {
  const Probes axis;
  const FreeMatrix q = free_step().q();
  const FreeScalar diagonal = inner(axis.i, q * axis.i);
  const FreeScalar off = inner(axis.i, q * axis.j);
  std::vector bounds{entry_bound("Q_ii", diagonal, LeftSide::mean),
                     entry_bound("Q_ij", off, LeftSide::mean),
                     entry_bound("Q_ii − EQ_ii", diagonal, LeftSide::centred_norm),
                     entry_bound("Q_ij − EQ_ij", off, LeftSide::centred_norm)};
  bounds[0].wrong = {{"θ ≤ 1 is not needed", [right = bounds[0].right](Magnitudes at, double p) {
                        at.theta = 0;
                        return right(at, p);
                      }}};
  return examine_bounds(context, bounds);
}

}  // namespace

std::vector<Claim> claims() {
  const std::string matched = "The fast block is the first k = 2 coordinates, h ≤ 5ℓ̃/4, ";
  const std::string column =
      "As for (B.17), with ‖Me_i‖² ≤ 5h_i ≤ 25ℓ̃_i/4 bounding both ‖K‖ and |tr K|.";
  return {moment_claim({.id = "lemma22.diagonal",
                        .ref = "Lemma 22",
                        .title = "the noise in a diagonal entry, (B.40)",
                        .statement = "‖Z_ii‖_p ≤ 158p² √ℓ̃_i.",
                        .hypotheses = matched,
                        .verdict = Verdict::holds,
                        .note = column,
                        .rests_on = {"Lemma 10", "Lemma 21"},
                        .run = diagonal_noise}),
          moment_claim({.id = "lemma22.off_diagonal",
                        .ref = "Lemma 22",
                        .title = "the noise in an off-diagonal entry, (B.41)",
                        .statement = "‖Z_ij‖_p ≤ 79p² (√ℓ̃_i + √ℓ̃_j).",
                        .hypotheses = matched,
                        .verdict = Verdict::holds,
                        .note = column,
                        .rests_on = {"Lemma 10", "Lemma 21"},
                        .run = off_diagonal_noise}),
          moment_claim(
              {.id = "lemma22.second_order",
               .ref = "Lemma 22",
               .title = "second-order entries are bounded, free of r_s",
               .statement =
                   "Each fast entry of Q has a mean of at most 17200 √k max(1, θ) in size, and "
                   "a centred L^p norm of at most 126000p⁴ √k max(1, θ). The lemma has θ ≤ 1.",
               .hypotheses = "The fast block is the first k = 2 coordinates, ",
               .verdict = Verdict::holds,
               .note = "As for (B.18) and (B.19), with tr M ≤ 5√k + θ in place of 5√r_s.",
               .rests_on = {"Lemma 10", "Lemma 21"},
               .run = second_order})};
}

}  // namespace quadlaw::verify::lemma22
