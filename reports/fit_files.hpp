// A fit, as text, JSON and a plot. docs/fit.md gives the keys.
#pragma once

#include "reports/fit_prediction.hpp"

namespace quadlaw::reports {

struct FitResult {
  std::vector<CurveFile> files;
  std::size_t curves = 0;
  PowerLawFit fit;
  std::vector<CurveBin> bins;  ///< of all the files' points, inside the window or not
  std::optional<FitPrediction> prediction;
};

std::string fit_text(const FitResult& result);

void write_fit_json(const std::filesystem::path& path, const FitResult& result);

/// The curve with its fit, and the local slope. Throws std::runtime_error if gnuplot fails.
std::string fit_svg(const FitResult& result);

}  // namespace quadlaw::reports
