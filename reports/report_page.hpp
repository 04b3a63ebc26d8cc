// The report: one HTML page that needs no other file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reports/ledger.hpp"
#include "verify/accuracy/accuracy.hpp"

namespace quadlaw::reports {

struct ReportPage {
  std::string html;
  std::vector<std::string> missing;  ///< why a picture could not be drawn, as the page says too
};

ReportPage report_page(const Ledger& ledger, const std::vector<verify::Accuracy>& accuracy);

/// Whether this file is such a page, and so can be made again.
bool is_report_page(const std::filesystem::path& path);

}  // namespace quadlaw::reports
