#include "reports/report_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "reports/claim_text.hpp"
#include "reports/embedded.hpp"
#include "reports/files.hpp"
#include "reports/fill_template.hpp"
#include "reports/ledger_json.hpp"
#include "reports/report_plots.hpp"
#include "reports/statement_graph.hpp"
#include "reports/typeset.hpp"
#include "verify/core/registry.hpp"
#include "verify/core/versions.hpp"

namespace quadlaw::reports {
namespace {

constexpr const char* kPageTemplate = "page/index.html";

/// As an image, an SVG runs no script, and its ids cannot clash with another's.
std::string svg_address(std::string_view svg) {
  std::string address = "data:image/svg+xml,";
  for (const char c : svg) {
    const bool plain = c >= ' ' && c <= '~' && c != '%' && c != '#' && c != '"';
    address += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return address;
}

void typeset_members(Json& object, std::initializer_list<const char*> keys) {
  for (const char* key : keys) object[key] = typeset(object.at(key).get<std::string>());
}

Json page_entry(const verify::Result& result, const verify::Context& context) {
  Json entry = result_json(result, context);
  typeset_members(
      entry, {"title", "reason", "statement", "hypotheses", "method", "sizes", "note", "detail"});
  for (Json& variant : entry["wrong_variants"]) typeset_members(variant, {"name", "detail"});
  if (!entry["erratum"].is_null()) {
    typeset_members(entry["erratum"], {"printed", "witness", "correction", "consequence"});
  }
  entry["rests_on"] = fmt::format("{}", fmt::join(result.claim->rests_on, ", "));
  entry["margin"] = margin_text(result.findings.check);
  entry["false_alarm"] = false_alarm_text(*result.claim);
  return entry;
}

/// {"count", "claims"}, for the entries that pass the test.
template <class Test>
Json page_group(const Json& entries, const Test& test) {
  Json claims = Json::array();
  std::ranges::copy_if(entries, std::back_inserter(claims), test);
  return {{"count", claims.size()}, {"any", !claims.empty()}, {"claims", claims}};
}

/// The entries, grouped as the first screen and the errata need them.
Json page_groups(const Json& entries) {
  Json groups;
  for (const char* verdict :
       {"holds", "supported", "erratum", "proof-gap", "not-reproduced", "unchecked"}) {
    groups[verdict] = page_group(entries, [&](const Json& e) { return e["verdict"] == verdict; });
  }
  groups["missed"] =
      page_group(entries, [](const Json& e) { return e["verdict"] != e["recorded_verdict"]; });
  for (const char* evidence : {"proved", "exact", "certified", "sampled"}) {
    groups[evidence] = page_group(groups["holds"]["claims"],
                                  [&](const Json& e) { return e["evidence"] == evidence; });
  }
  Json severities = Json::array();
  for (const char* severity : {"result", "proof-step", "hypothesis", "typo"}) {
    groups[severity] = page_group(groups["erratum"]["claims"], [&](const Json& e) {
      return e["erratum"]["severity"] == severity;
    });
    severities.push_back(groups[severity]);
  }
  groups["severities"] = severities;
  return groups;
}

/// Runs of entries with one label.
Json page_statements(const Json& entries) {
  Json statements = Json::array();
  for (const Json& entry : entries) {
    if (statements.empty() || statements.back()["ref"] != entry["ref"]) {
      statements.push_back({{"ref", entry["ref"]}, {"claims", Json::array()}});
    }
    statements.back()["claims"].push_back(entry);
  }
  return statements;
}

/// How the claims of each main result came out. An erratum is shown with its severity.
Json main_results(const Ledger& ledger) {
  Json results = Json::array();
  for (const char* ref : {"Theorem 1", "Proposition 3", "Theorem 4"}) {
    std::map<std::pair<verify::Verdict, std::string_view>, int> counts;
    for (const verify::Result& result : ledger.results) {
      if (result.claim->ref != ref) continue;
      const bool erratum = result.verdict == verify::Verdict::erratum;
      ++counts[{result.verdict, erratum ? name(result.claim->erratum->severity) : ""}];
    }
    Json tally = Json::array();
    for (const auto& [kind, count] : counts) {
      tally.push_back({{"verdict", name(kind.first)}, {"severity", kind.second}, {"count", count}});
    }
    if (!tally.empty()) results.push_back({{"ref", ref}, {"tally", tally}});
  }
  return results;
}

Json accuracy_rows(const std::vector<verify::Accuracy>& accuracy) {
  Json rows = Json::array();
  for (const verify::Accuracy& row : accuracy) {
    rows.push_back({{"routine", row.routine},
                    {"measure", typeset(row.measure)},
                    {"cases", row.cases},
                    {"peak", fmt::format("{:.1e}", row.peak)},
                    {"rms", fmt::format("{:.1e}", row.rms)},
                    {"allowance", fmt::format("{:.1e}", row.allowance)},
                    {"passes", row.passes()},
                    {"worst_input", typeset(row.worst_input)}});
  }
  return rows;
}

}  // namespace

ReportPage report_page(const Ledger& ledger, const std::vector<verify::Accuracy>& accuracy) {
  std::set<std::string> missing;
  const auto picture = [&](const auto& draw, const char* package) -> Json {
    try {
      return {{"address", svg_address(draw())}};
    } catch (const std::runtime_error& error) {
      const auto why =
          fmt::format("A picture was not drawn, which needs {}: {}", package, error.what());
      missing.insert(why);
      return {{"failure", why}};
    }
  };
  Json plots = Json::array();
  for (const CaptionedPlot& entry : report_plots(ledger)) {
    plots.push_back(picture([&] { return plot_svg(entry.plot); }, "gnuplot"));
    plots.back().update({{"title", entry.plot.title}, {"caption", typeset(entry.caption)}});
  }
  Json entries = Json::array();
  for (const verify::Result& result : ledger.results) {
    entries.push_back(page_entry(result, ledger.context));
  }
  const std::size_t known = verify::all_claims().size();
  Json values{{"tier", name(ledger.context.tier)},
              {"seed", ledger.context.seed},
              {"checked", entries.size()},
              {"out_of", entries.size() < known ? Json(known) : Json()},
              {"false_alarms", false_alarms_text(ledger)},
              {"build", build_json()},
              {"libraries", verify::library_versions()},
              {"groups", page_groups(entries)},
              {"main_results", main_results(ledger)},
              {"statements", page_statements(entries)},
              {"graph", picture([&] { return statement_graph_svg(ledger); }, "Graphviz")},
              {"plots", plots},
              {"accuracy", accuracy_rows(accuracy)},
              {"inaccurate", !std::ranges::all_of(accuracy, &verify::Accuracy::passes)},
              {"style", embedded_file("page/style.css")},
              {"script", embedded_file("page/filter.js")}};
  for (const int n : {1, 2, 3}) {
    values[fmt::format("figure{}", n)] =
        svg_address(embedded_file(fmt::format("figures/{}/figure.svg", n)));
  }
  return {fill_template(embedded_file(kPageTemplate), values), {missing.begin(), missing.end()}};
}

bool is_report_page(const std::filesystem::path& path) {
  constexpr std::string_view kOpening = "<!DOCTYPE html>\n<!-- Written by quadlaw report.";
  return is_regular_file(path) && read_file(path).starts_with(kOpening);
}

}  // namespace quadlaw::reports
