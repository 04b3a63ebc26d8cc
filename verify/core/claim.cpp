#include "verify/core/claim.hpp"

#include <array>
#include <random>

namespace quadlaw::verify {

std::string_view name(Evidence evidence) {
  constexpr std::array names{"proved", "exact", "certified", "sampled", "simulated", "none"};
  return names.at(static_cast<std::size_t>(evidence));
}

std::string_view name(Severity severity) {
  constexpr std::array names{"typo", "hypothesis", "proof-step", "result"};
  return names.at(static_cast<std::size_t>(severity));
}

std::string_view name(Tier tier) { return tier == Tier::quick ? "quick" : "paper"; }

std::string_view name(Verdict verdict) {
  constexpr std::array names{"holds",          "supported", "erratum",   "proof-gap",
                             "not-reproduced", "unchecked", "undecided", "fails"};
  return names.at(static_cast<std::size_t>(verdict));
}

std::uint64_t Context::run_seed(std::uint64_t n) const {
  std::seed_seq words{seed, seed >> 32U, n, n >> 32U};
  return std::mt19937_64(words)();
}

}  // namespace quadlaw::verify
