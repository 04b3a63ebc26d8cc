// Lemma 39: the tails of a Gaussian quadratic form.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/exact_laws.hpp"
#include "verify/support/instances.hpp"

namespace quadlaw::verify::lemma39 {
namespace {

/// P(|y| ≥ `linear` · ‖S‖_F u + `quadratic` · ‖S‖₂ u²) ≤ 2 exp(−u²).
struct Threshold {
  long linear = 2;
  long quadratic = 2;
};

struct Quadratic {
  std::string name;
  Ball frobenius;
  Ball spectral;
  std::function<Ball(const Ball&)> outside;
};

Quadratic projector(long rank) {
  return {fmt::format("a projector of rank {}", rank), sqrt(Ball(rank)), 1,
          [=](const Ball& t) { return chi_squared_outside(rank, t); }};
}

Quadratic paired(Instances& draw, int pairs) {
  std::vector<Rational> eigenvalues;
  Rational energy = 0;
  for (int j = 0; j < pairs; ++j) {
    const Rational size = j + draw.fraction();
    eigenvalues.push_back(j % 2 == 0 ? size : -size);
    energy += 2 * size * size;
  }
  return {fmt::format("a random spectrum at d = {}", 2 * pairs), sqrt(Ball(energy)),
          abs(Ball(eigenvalues.back())),
          [=](const Ball& t) { return paired_form_outside(eigenvalues, t); }};
}

Findings tails(const Context& context) {
  Instances draw(context.seed);
  std::vector<Quadratic> forms{projector(1), projector(3), projector(400)};
  for (int pairs = 2; pairs <= context.by_tier(6, 20); ++pairs)
    forms.push_back(paired(draw, pairs));
  const auto check = [&](const Threshold& threshold) {
    std::vector<Outcome> parts;
    for (const Quadratic& s : forms) {
      for (const int halves : {12, 6, 4, 3, 2}) {
        const Ball u = Ball(halves) / 2;
        parts.push_back(certainly_at_most(
            s.outside(threshold.linear * s.frobenius * u +
                      threshold.quadratic * s.spectral * u * u),
            2 * exp(-u * u), fmt::format("{}, u = {}: probability", s.name, halves / 2.0)));
      }
    }
    return all_of(parts);
  };
  return examine(check, Threshold{},
                 {{"the u² term is dropped", {.quadratic = 0}},
                  {"the u² term is halved", {.quadratic = 1}},
                  {"the u term is halved", {.linear = 1}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "lemma39.tails",
       .ref = "Lemma 39",
       .title = "the tails of a Gaussian quadratic form",
       .statement = "|xᵀSx − tr S| reaches 2‖S‖_F u + 2‖S‖₂ u² with a chance of at most "
                    "2 exp(−u²).",
       .hypotheses = "S is a projector, or is indefinite with each eigenvalue twice.",
       .method = "Enclose the exact probability in Arb: a χ² tail, or a sum of exponentials.",
       .sizes = "ranks 1, 3 and 400; random spectra at d = 4 to 12 (paper tier: 40); u = 1 to 6",
       .evidence = Evidence::certified,
       .verdict = Verdict::holds,
       .note = "The general case is Laurent and Massart's bound, which is not proved again "
               "here. S = 0 is tacitly left out: both sides of the event are then 0.",
       .run = tails}};
}

}  // namespace quadlaw::verify::lemma39
