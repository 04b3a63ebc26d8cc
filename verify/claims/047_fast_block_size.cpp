// Appendix A: at a fixed reduced time, the number of learned modes does not grow with the sizes.
#include <fmt/format.h>

#include "quadlaw/exponents.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::fast_block_size {
namespace {

using Rate = Ball (*)(const Ball& alpha, const Ball& beta);

/// Counts the modes with t̄κ_i > 1, and compares with k < t̄^(1/rate) ≤ k + 1.
Outcome counts_modes(const CertifiedLaw& law, long rank, long time, Rate rate) {
  long k = 0;
  for (; k < rank; ++k) {
    Outcome learned = certainly_at_least(time * law.kappa(k + 1), 1, "t̄κ");
    if (learned.truth == Truth::undecided) return learned;
    if (learned.truth == Truth::no) break;
  }
  const Ball reach = pow(Ball(time), 1 / rate(law.alpha(), law.beta()));
  const std::string what =
      fmt::format("{}, r = {}, t̄ = {}: k = {}, and the root of t̄ is", law.label(), rank, time, k);
  return k == rank ? certainly_at_least(reach, k, what) : certainly_between(reach, k, k + 1, what);
}

Findings bounded_count(const Context&) {
  const auto check = [](Rate rate) {
    std::vector<Outcome> parts;
    for (const Hundredths& pair : kExponentPairs) {
      for (const long rank : {1'000'000'000, 1000, 4}) {
        const CertifiedLaw law(pair, rank);
        for (const long time : {30, 7, 2}) parts.push_back(counts_modes(law, rank, time, rate));
      }
    }
    return all_of(parts);
  };
  return examine<Rate>(
      check, rate_exponent<Ball>,
      {{"α + β for α + 2β", [](const Ball& a, const Ball& b) { return a + b; }},
       {"2α + β for α + 2β", [](const Ball& a, const Ball& b) { return 2 * a + b; }}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "appendixA.fast_block",
           .ref = "Appendix A",
           .title = "the fast block has O(1) modes",
           .statement = "k = min(r, ⌈t̄^(1/(α + 2β))⌉ − 1), so k is bounded whatever d and r are. "
                        "The same formula at t̄/ρ gives m_ρ.",
           .hypotheses = "σ_i = i^−β and λ_i = i^−α.",
           .method = "Count the library's modes with t̄κ_i > 1 in Arb, and compare with the root.",
           .sizes = "six pairs (α, β); r = 4, 10³ and 10⁹; t̄ = 2, 7 and 30",
           .evidence = Evidence::certified,
           .verdict = Verdict::holds,
           .run = bounded_count}};
}

}  // namespace quadlaw::verify::fast_block_size
