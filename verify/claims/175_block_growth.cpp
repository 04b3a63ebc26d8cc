// Propositions 17 and 18: how much the tail block and the slow block can grow in N steps.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::block_growth {
namespace {

enum class Block { tail, slow };

struct Growth {
  int gain = 2;    ///< γ = 1 + gain · ητ
  long early = 0;  ///< the block starts this many modes too soon
};

/// The first mode of the block has t̄κ ≤ the exponent.
Outcome in_logarithms(const Growth& form) {
  const auto v = Term::variable;
  const Term eta = v("η"), z = v("Z"), kappa = v("κ"), time = v("t"), n = v("N");
  const Term log_gamma = v("log γ"), log_d = v("log(d/Z)"), exponent = v("exponent");
  return prove({eta > 0, z > 0, kappa >= 0, log_d >= 0, time * kappa <= exponent, n >= 0,
                n <= time * z / (2 * eta) * log_d, log_gamma <= form.gain * eta * kappa / z},
               n * log_gamma <= exponent * log_d);
}

/// At t̄ = 3.3 and ρ = 1/20. N is not rounded down, which can only raise γ^N.
Outcome on_law(const Growth& form, Block block, const CertifiedLaw& law, long digits) {
  const Ball time = Ball(33) / 10;
  const Ball rho = Ball(1) / 20;
  long first = 1;
  while (midpoint(time * law.kappa(first)) > (block == Block::tail ? midpoint(rho) : 1)) ++first;
  const Ball exponent = block == Block::tail ? rho : time * law.kappa(first);
  const Ball d = power_of_ten(digits);
  const Ball eta = 1 / d;
  const Ball gamma = 1 + form.gain * eta * law.mode(first - form.early).rate();
  return certainly_at_most(pow(gamma, time * law.time_unit(d) / eta) / pow(d / law.z(), exponent),
                           1,
                           fmt::format("{}, d = 1e{}: γ^N over its bound is", law.label(), digits));
}

Claim growth_claim(Block block, Claim claim) {
  claim.hypotheses = "η > 0, d ≥ Z_r, and the block and N as Appendix A defines them.";
  claim.method =
      "Z3 proves it in logarithms, given log(1 + x) ≤ x. Arb confirms it on the library's power "
      "laws, with the block found from its definition.";
  claim.sizes = "all values; in Arb, six pairs (α, β) at t̄ = 3.3, ρ = 0.05 and 1/η = d = 10², 10⁶";
  claim.evidence = Evidence::proved;
  claim.verdict = Verdict::holds;
  claim.run = [block](const Context&) {
    const auto check = [&](const Growth& form) {
      std::vector<Outcome> parts;
      for (const Hundredths& pair : kExponentPairs) {
        for (const long digits : {2, 6})
          parts.push_back(on_law(form, block, CertifiedLaw(pair), digits));
      }
      return each_of({in_logarithms(form), all_of(parts)});
    };
    return examine(
        check, Growth{},
        {{"γ = 1 + 4ητ", {.gain = 4}}, {"the block starts one mode sooner", {.early = 1}}});
  };
  return claim;
}

}  // namespace

std::vector<Claim> claims() {
  return {
      growth_claim(
          Block::tail,
          {.id = "prop17.growth",
           .ref = "Proposition 17",
           .title = "the tail block grows by at most (d/Z)^ρ",
           .statement = "γ_t^N ≤ (d/Z_r)^ρ. The proof's o(1) in the exponent is not needed."}),
      growth_claim(
          Block::slow,
          {.id = "prop18.growth",
           .ref = "Proposition 18",
           .title = "the slow block grows by at most (d/Z)^a_s",
           .statement = "γ_s^N ≤ (d/Z_r)^a_s. The proof's o(1) in the exponent is not needed."})};
}

}  // namespace quadlaw::verify::block_growth
