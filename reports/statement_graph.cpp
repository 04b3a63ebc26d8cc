#include "reports/statement_graph.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "reports/process.hpp"

namespace quadlaw::reports {
namespace {

struct Shade {
  verify::Verdict verdict;
  const char* colour;  ///< that of the verdict's label in the page
};

/// Gravest first.
constexpr std::array kShades{Shade{verify::Verdict::fails, "#ff9d9d"},
                             Shade{verify::Verdict::undecided, "#ff9d9d"},
                             Shade{verify::Verdict::erratum, "#ffd9b0"},
                             Shade{verify::Verdict::proof_gap, "#fff3b0"},
                             Shade{verify::Verdict::not_reproduced, "#ecd9f5"},
                             Shade{verify::Verdict::supported, "#d3e8fa"},
                             Shade{verify::Verdict::holds, "#cdeedb"},
                             Shade{verify::Verdict::unchecked, "#e6e6e6"}};

}  // namespace

std::string statement_graph_svg(const Ledger& ledger) {
  std::map<std::string, const Shade*> shades;
  std::set<std::pair<std::string, std::string>> arrows;
  for (const verify::Result& result : ledger.results) {
    const std::string& ref = result.claim->ref;
    const Shade* shade = std::ranges::find(kShades, result.verdict, &Shade::verdict);
    const Shade*& gravest = shades.try_emplace(ref, shade).first->second;
    gravest = std::min(gravest, shade);
    for (const std::string& used : result.claim->rests_on) {
      if (used != ref) arrows.emplace(used, ref);
    }
  }
  std::ostringstream dot;
  dot << "digraph { nodesep=0.12; ranksep=0.3\n"
         "node [shape=box, style=\"filled,rounded\", fillcolor=white, color=\"#777777\", "
         "fontname=\"sans-serif\", fontsize=12, height=0.3, margin=\"0.08,0.03\"]\n"
         "edge [color=\"#00000066\", arrowsize=0.6]\n";
  for (const auto& [ref, shade] : shades) {
    dot << std::quoted(ref) << " [fillcolor=" << std::quoted(shade->colour) << "]\n";
  }
  for (const auto& [from, to] : arrows)
    dot << std::quoted(from) << " -> " << std::quoted(to) << '\n';
  return output_of({"dot", "-Tsvg"}, dot.str() + "}\n");
}

}  // namespace quadlaw::reports
