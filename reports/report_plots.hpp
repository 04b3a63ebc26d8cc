// The plots of the report.
#pragma once

#include <string>
#include <vector>

#include "reports/ledger.hpp"
#include "reports/plot.hpp"

namespace quadlaw::reports {

struct CaptionedPlot {
  Plot plot;
  std::string caption;
};

/// All but the first show what the ledger's checks measured, and are left out if those did not run.
std::vector<CaptionedPlot> report_plots(const Ledger& ledger);

}  // namespace quadlaw::reports
