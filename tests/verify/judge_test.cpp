#include "verify/core/judge.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>

namespace quadlaw::verify::judge_test {

using testing::HasSubstr;

Outcome yes() { return exactly(true, "equal"); }
Outcome no() { return exactly(false, "unequal"); }
Outcome undecided() { return {Truth::undecided, "out of time"}; }
Findings sound() { return {yes(), {{"a sign", no()}}}; }

Claim claim_that_finds(const Findings& findings, Verdict verdict = Verdict::holds,
                       Evidence evidence = Evidence::exact) {
  Claim claim{.evidence = evidence, .verdict = verdict};
  claim.run = [findings](const Context&) { return findings; };
  if (verdict == Verdict::erratum) claim.erratum = Erratum{Severity::typo, "2 = 3", "Harmless."};
  return claim;
}

void expect_verdict(const Claim& claim, Verdict verdict, const std::string& reason = "") {
  const Result result = judge(claim, {});
  EXPECT_EQ(name(result.verdict), name(verdict)) << result.reason;
  EXPECT_THAT(result.reason, HasSubstr(reason));
  EXPECT_EQ(result.reason.empty(), reason.empty());
}

TEST(Judge, ATrueCheckThatRejectsItsVariantsHolds) {
  expect_verdict(claim_that_finds(sound()), Verdict::holds);
}

TEST(Judge, AFalseCheckFailsAndAnUndecidedOneIsUndecided) {
  expect_verdict(claim_that_finds({no(), sound().wrong}), Verdict::fails, "unequal");
  expect_verdict(claim_that_finds({undecided(), sound().wrong}), Verdict::undecided, "out of time");
}

TEST(Judge, ASurvivingVariantFailsTheClaimAndIsNamed) {
  expect_verdict(claim_that_finds({yes(), {{"a sign", no()}, {"a factor", yes()}}}), Verdict::fails,
                 "'a factor' passed");
}

TEST(Judge, AnUndecidedVariantIsNotARejection) {
  expect_verdict(claim_that_finds({yes(), {{"a sign", undecided()}}}), Verdict::undecided,
                 "'a sign' is undecided");
}

TEST(Judge, AFailureOutranksAnUndecidedPart) {
  expect_verdict(claim_that_finds({undecided(), {{"a sign", yes()}}}), Verdict::fails, "passed");
}

TEST(Judge, ACheckWithoutAVariantFails) {
  expect_verdict(claim_that_finds({yes(), {}}), Verdict::fails, "no wrong variant");
}

TEST(Judge, ACheckOfNothingIsUndecided) {
  expect_verdict(claim_that_finds({all_of({}), sound().wrong}), Verdict::undecided, "nothing");
}

TEST(Judge, NaNFails) {
  const double nan = std::nan("");
  for (const Outcome& outcome : {at_most(nan, 1, "gap"), at_most(0, nan, "gap"),
                                 near(0, nan, 1, "gap"), within_rounding(nan, {1, 1, 1}, "gap")}) {
    expect_verdict(claim_that_finds({each_of({yes(), outcome}), sound().wrong}), Verdict::fails,
                   "gap");
  }
}

TEST(Judge, ACheckThatThrowsFails) {
  Claim claim = claim_that_finds(sound());
  claim.run = [](const Context&) -> Findings { throw std::domain_error("a zero pivot"); };
  expect_verdict(claim, Verdict::fails, "a zero pivot");
}

TEST(Judge, SimulationsSupportAndNothingElseDoes) {
  expect_verdict(claim_that_finds(sound(), Verdict::supported, Evidence::simulated),
                 Verdict::supported);
  expect_verdict(claim_that_finds(sound(), Verdict::holds, Evidence::simulated), Verdict::fails,
                 "`supported` at most");
  expect_verdict(claim_that_finds(sound(), Verdict::supported), Verdict::fails, "for simulations");
}

Findings erratum_printed_as(int printed) {
  return examine_erratum([](int sum) { return exactly(1 + 1 == sum, "1 + 1"); }, 2, printed);
}

TEST(Judge, AnErratumNeedsItsPrintedFormToBeFalse) {
  expect_verdict(claim_that_finds(erratum_printed_as(3), Verdict::erratum), Verdict::erratum);
  expect_verdict(claim_that_finds(erratum_printed_as(2), Verdict::erratum), Verdict::fails,
                 "'as printed' passed");
  expect_verdict(claim_that_finds({yes(), sound().wrong, yes()}, Verdict::erratum), Verdict::fails,
                 "the printed statement passed");
  expect_verdict(claim_that_finds(sound(), Verdict::erratum), Verdict::fails, "never checked");
}

TEST(Judge, AnErratumNeedsARigorousWitnessAndASeverity) {
  expect_verdict(claim_that_finds(erratum_printed_as(3), Verdict::erratum, Evidence::sampled),
                 Verdict::fails, "witness");
  Claim claim = claim_that_finds(erratum_printed_as(3), Verdict::erratum);
  claim.erratum.reset();
  expect_verdict(claim, Verdict::fails, "severity");
}

TEST(Judge, AGapOrAnUncheckedItemNeedsANote) {
  for (Claim claim : {claim_that_finds(sound(), Verdict::proof_gap),
                      Claim{.evidence = Evidence::none, .verdict = Verdict::unchecked}}) {
    expect_verdict(claim, Verdict::fails, "needs a note");
    claim.note = "The constant is never named.";
    expect_verdict(claim, claim.verdict);
  }
}

TEST(Judge, AVerdictWithoutACheckFails) {
  expect_verdict({.evidence = Evidence::proved, .verdict = Verdict::holds}, Verdict::fails,
                 "no check");
}

TEST(Judge, UndecidedCannotBePutOnRecord) {
  expect_verdict(claim_that_finds(sound(), Verdict::undecided), Verdict::fails, "on record");
}

TEST(Judge, ManyResultsKeepTheirOrderAndEachIsReported) {
  const Claim good = claim_that_finds(sound());
  const Claim bad = claim_that_finds({no(), {}});
  int reported = 0;
  const auto results = judge_all({&bad, &good, &good}, {}, [&](const Result&) { ++reported; });
  EXPECT_EQ(reported, 3);
  EXPECT_THAT(results, testing::ElementsAre(testing::Field(&Result::verdict, Verdict::fails),
                                            testing::Field(&Result::verdict, Verdict::holds),
                                            testing::Field(&Result::claim, &good)));
}

TEST(Context, RunsOfNeighbouringSeedsShareNoStream) {
  EXPECT_EQ(Context{.seed = 1}.run_seed(2), Context{.seed = 1}.run_seed(2));
  EXPECT_NE(Context{.seed = 1}.run_seed(2), Context{.seed = 2}.run_seed(1));
  EXPECT_NE(Context{.seed = 1}.run_seed(2), Context{.seed = 1 + (1ULL << 32U)}.run_seed(2));
}

}  // namespace quadlaw::verify::judge_test
