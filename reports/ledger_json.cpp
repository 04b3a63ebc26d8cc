#include "reports/ledger_json.hpp"

#include "reports/claim_text.hpp"

namespace quadlaw::reports {
namespace {

Json erratum_json(const verify::Result& result) {
  if (result.verdict != verify::Verdict::erratum) return nullptr;
  const verify::Erratum& erratum = *result.claim->erratum;
  return {{"severity", name(erratum.severity)},
          {"printed", erratum.printed},
          {"witness", result.findings.printed->detail},
          {"correction", result.claim->statement},
          {"consequence", erratum.consequence}};
}

}  // namespace

Json result_json(const verify::Result& result, const verify::Context& context) {
  const verify::Claim& claim = *result.claim;
  Json variants = Json::array();
  for (const verify::VariantOutcome& variant : result.findings.wrong) {
    variants.push_back({{"name", variant.name},
                        {"rejected", variant.outcome.truth == verify::Truth::no},
                        {"detail", variant.outcome.detail}});
  }
  return {{"id", claim.id},
          {"ref", claim.ref},
          {"title", claim.title},
          {"evidence", name(claim.evidence)},
          {"verdict", name(result.verdict)},
          {"recorded_verdict", name(claim.verdict)},
          {"reason", result.reason},
          {"statement", claim.statement},
          {"hypotheses", claim.hypotheses},
          {"method", claim.method},
          {"sizes", claim.sizes},
          {"note", claim.note},
          {"rests_on", claim.rests_on},
          {"erratum", erratum_json(result)},
          {"detail", result.findings.check.detail},
          {"allowance_used", or_null(result.findings.check.usage)},
          {"wrong_variants", variants},
          {"false_alarm", or_null(claim.false_alarm)},
          {"seconds", result.seconds},
          {"replay", replay_command(claim, context)}};
}

void write_ledger_json(const std::filesystem::path& path, const Ledger& ledger) {
  Json claims = Json::array();
  for (const verify::Result& result : ledger.results) {
    claims.push_back(result_json(result, ledger.context));
  }
  const FalseAlarms alarms = false_alarms(ledger);
  write_json(path, {{"tier", name(ledger.context.tier)},
                    {"seed", ledger.context.seed},
                    {"false_alarm", alarms.stated},
                    {"pilot_calibrated", alarms.calibrated},
                    {"claims", claims}});
}

}  // namespace quadlaw::reports
