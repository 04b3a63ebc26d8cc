// Lemma 26: the fast modes forget a constant factor in where they start.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::lemma26 {
namespace {

constexpr long kFastModes = 3;

struct Setting {
  Ball last_mode = Ball(11) / 10;  ///< t̄κ_k
  Ball start_power = 0;            ///< the matched start has a further factor d^−start_power
};

Outcome flows_meet(const Setting& form) {
  std::vector<Outcome> parts;
  for (const Hundredths& pair : kExponentPairs) {
    const CertifiedLaw law(pair, 64);
    for (const long digits : {100, 30, 12, 6}) {
      const Ball d = power_of_ten(digits);
      const Ball eta = small_step(d);
      const Ball steps = form.last_mode / law.kappa(kFastModes) * law.time_unit(d) / eta;
      for (const Ball& factor : {Ball(1) / 2, Ball(3) / 2}) {
        Ball squared_gap = 0;
        for (long i = 1; i <= kFastModes; ++i) {
          const Mode<Ball> mode = law.mode(i);
          const auto from = [&](const Ball& level) {
            return mode.signal * discrete_shortfall(level / mode.signal, eta * mode.rate(), steps);
          };
          const Ball start = mode.sigma / d;
          squared_gap =
              squared_gap + square(from(start) - from(factor * start / pow(d, form.start_power)));
        }
        parts.push_back(certainly_at_most(
            squared_gap, pow(d / law.z(), Ball(-2) / 10),
            fmt::format("{}, d = 1e{}: the squared distance is", law.label(), digits)));
      }
    }
  }
  return all_of(parts);
}

Findings matched(const Context&) {
  return examine(flows_meet, Setting{},
                 {{"no gap: t̄κ_k = 1", {.last_mode = 1}},
                  {"the starts may differ by √d", {.start_power = Ball(1) / 2}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "lemma26.matched",
           .ref = "Lemma 26",
           .title = "matched and canonical flows meet, (B.50)",
           .statement = "At step N the two fast blocks are within (d/Z_r)^−0.1 of each other, "
                        "where 0.1 is the off-transition gap.",
           .hypotheses = "The matched start is ½ or 3/2 times σ_i/d, which is more than (B.12) "
                         "allows once p_d/r_s is small. t̄κ_k = 1.1 and η = 1/(d log⁹ d).",
           .method = "Enclose both discrete recursions in Arb, by the bounds of lemma8.odds.",
           .sizes = "six pairs (α, β); k = 3, r = 64; d = 10⁶, 10¹², 10³⁰ and 10¹⁰⁰",
           .evidence = Evidence::certified,
           .verdict = Verdict::holds,
           .note = "The chance that the start is in this range is the subject of lemma9.diagonal.",
           .rests_on = {"Lemma 8", "Lemma 9"},
           .run = matched}};
}

}  // namespace quadlaw::verify::lemma26
