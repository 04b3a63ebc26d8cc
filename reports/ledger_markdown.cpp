#include "reports/ledger_markdown.hpp"

#include <algorithm>
#include <map>

#include "reports/embedded.hpp"
#include "reports/fill_template.hpp"

namespace quadlaw::reports {
namespace {

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_|<[&").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

Json markdown_entry(const verify::Claim& claim) {
  Json entry{{"id", claim.id},
             {"ref", claim.ref},
             {"title", markdown_text(claim.title)},
             {"verdict", name(claim.verdict)},
             {"evidence", name(claim.evidence)},
             {"statement", markdown_text(claim.statement)},
             {"hypotheses", markdown_text(claim.hypotheses)},
             {"note", markdown_text(claim.note)}};
  if (claim.erratum) {
    entry.update({{"severity", name(claim.erratum->severity)},
                  {"printed", markdown_text(claim.erratum->printed)},
                  {"consequence", markdown_text(claim.erratum->consequence)}});
  }
  return entry;
}

}  // namespace

std::string ledger_markdown(const std::vector<const verify::Claim*>& claims) {
  using verify::Verdict;
  Json values;
  std::map<Verdict, int> counts;
  std::vector<const verify::Claim*> errata;
  for (const verify::Claim* claim : claims) {
    ++counts[claim->verdict];
    values["claims"].push_back(markdown_entry(*claim));
    if (claim->erratum) {
      errata.push_back(claim);
    } else if (claim->verdict != Verdict::holds && claim->verdict != Verdict::supported) {
      values["open"].push_back(markdown_entry(*claim));
    }
  }
  std::ranges::stable_sort(errata, std::greater{},
                           [](const verify::Claim* claim) { return claim->erratum->severity; });
  for (const verify::Claim* claim : errata) values["errata"].push_back(markdown_entry(*claim));
  for (const auto& [verdict, count] : counts) {
    values["counts"].push_back({{"verdict", name(verdict)}, {"count", count}});
  }
  return fill_template(embedded_file("page/ledger.md.in"), values);
}

}  // namespace quadlaw::reports
