#include "verify/core/registry.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <stdexcept>

namespace quadlaw::verify::registry_test {

/// Every byte of UTF-8 but a continuation byte, 10xxxxxx, starts a character.
auto characters(const std::string& text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::string family(const Claim& claim) { return claim.id.substr(0, claim.id.find('.')); }

TEST(Registry, IdsAreUniqueAndWellFormed) {
  std::set<std::string> seen;
  for (const Claim& claim : all_claims()) {
    EXPECT_TRUE(seen.insert(claim.id).second) << claim.id;
    EXPECT_THAT(claim.id, testing::MatchesRegex("[a-z][A-Za-z0-9_]*\\.[A-Za-z0-9_]+"));
  }
  EXPECT_FALSE(seen.empty());
}

TEST(Registry, NoProseFieldIsEmpty) {
  for (const Claim& claim : all_claims()) {
    std::vector<std::string> prose{claim.ref, claim.title, claim.statement};
    if (claim.run) prose.insert(prose.end(), {claim.hypotheses, claim.method, claim.sizes});
    if (claim.erratum) {
      prose.insert(prose.end(), {claim.erratum->printed, claim.erratum->consequence});
    }
    EXPECT_THAT(prose, testing::Each(testing::Ne(""))) << claim.id;
  }
}

TEST(Registry, TitlesFitOneRowOfTheLedger) {
  for (const Claim& claim : all_claims()) EXPECT_LE(characters(claim.title), 52) << claim.id;
}

TEST(Registry, NoPrefixSelectsEverything) {
  EXPECT_EQ(select_claims({}).size(), all_claims().size());
}

TEST(Registry, AWholeIdNamesOnlyItself) {
  for (const Claim& claim : all_claims()) {
    EXPECT_THAT(select_claims({claim.id}), testing::ElementsAre(&claim)) << claim.id;
  }
}

TEST(Registry, APrefixNeverSplitsANumber) {
  for (const Claim& claim : all_claims()) {
    if (family(claim).find_last_of("0123456789") + 1 != family(claim).size()) continue;
    const auto chosen = select_claims({family(claim)});
    EXPECT_THAT(chosen, testing::Contains(&claim));
    for (const Claim* other : chosen) {
      EXPECT_THAT(other->id, testing::MatchesRegex(family(claim) + "[^0-9].*"));
    }
  }
}

TEST(Registry, OverlappingPrefixesSelectEachClaimOnceInThePapersOrder) {
  const auto chosen = select_claims({"prop6", all_claims().front().id, "prop"});
  EXPECT_EQ(chosen.front(), &all_claims().front());
  EXPECT_EQ(std::ranges::adjacent_find(chosen, std::ranges::greater_equal{}), chosen.end());
}

TEST(Registry, APrefixThatNamesNothingIsRefusedByName) {
  EXPECT_THAT(
      [] {
        select_claims({"prop6", "lemma99"});
      },
      testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("'lemma99'")));
  EXPECT_THROW(select_claims({""}), std::invalid_argument);
}

}  // namespace quadlaw::verify::registry_test
