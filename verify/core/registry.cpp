#include "verify/core/registry.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace quadlaw::verify {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool names_claim(const std::string& prefix, const Claim& claim) {
  if (claim.id == prefix) return true;
  if (prefix.empty() || !claim.id.starts_with(prefix)) return false;
  if (is_digit(prefix.back()) && is_digit(claim.id[prefix.size()])) return false;
  return std::ranges::count(all_claims(), prefix, &Claim::id) == 0;
}

}  // namespace

const std::vector<Claim>& all_claims() {
  static const std::vector<Claim> claims = [] {
    std::vector<Claim> joined;
    for (auto& file : claims_by_file()) std::ranges::move(file, std::back_inserter(joined));
    return joined;
  }();
  return claims;
}

std::vector<const Claim*> select_claims(const std::vector<std::string>& prefixes) {
  for (const std::string& prefix : prefixes) {
    if (std::ranges::none_of(all_claims(),
                             [&](const Claim& c) { return names_claim(prefix, c); })) {
      throw std::invalid_argument(
          fmt::format("no claim's id starts with '{}'; `quadlaw claims` lists them", prefix));
    }
  }
  std::vector<const Claim*> chosen;
  for (const Claim& claim : all_claims()) {
    const auto names_it = [&](const std::string& prefix) { return names_claim(prefix, claim); };
    if (prefixes.empty() || std::ranges::any_of(prefixes, names_it)) chosen.push_back(&claim);
  }
  return chosen;
}

}  // namespace quadlaw::verify
