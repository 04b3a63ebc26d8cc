// `quadlaw baseline`.
#include <fmt/format.h>

#include <array>
#include <fstream>
#include <stdexcept>

#include "cli/command.hpp"
#include "reports/baseline.hpp"
#include "reports/files.hpp"

namespace quadlaw::cli {
namespace {

reports::Baseline read_baseline(const std::filesystem::path& path) {
  std::ifstream file(path);
  if (!file || std::filesystem::is_directory(path)) {
    throw std::invalid_argument(fmt::format(
        "cannot read {}; name a baseline with --file, or make one with `quadlaw baseline update`",
        path.string()));
  }
  try {
    return reports::parse_baseline(file);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(
        fmt::format("{} is not a baseline that can be used: {}", path.string(), error.what()));
  }
}

int guard_numbers(const Arguments& arguments) {
  constexpr std::array<std::string_view, 2> kActions{"check", "update"};
  const bool update = arguments.choice("action", kActions) == 1;
  const auto path = arguments.path("file").value_or(QUADLAW_COMMITTED_BASELINE);
  const reports::Baseline stored =
      update && !std::filesystem::exists(path) ? reports::Baseline() : read_baseline(path);
  if (update) arguments.output_file("file");

  const auto today = reports::measure_quantities();
  const auto changes = reports::baseline_changes(stored, today);
  for (const std::string& change : changes) fmt::print("{}\n", change);
  if (changes.empty()) {
    fmt::print("All {} quantities are within their allowances.\n", today.size());
    return kDone;
  }
  if (!update) {
    fmt::print(
        "Changes: {}. If they are meant, run `quadlaw baseline update` and commit the diff.\n",
        changes.size());
    return kFailed;
  }
  reports::write_file(path, reports::format_baseline(reports::accept_changes(stored, today)));
  fmt::print("Changes accepted: {}. Review the diff of {}\n", changes.size(), path.string());
  return kDone;
}

}  // namespace

Command baseline_command() {
  using enum Flag::Kind;
  return {
      "baseline",
      "Compare today's numbers with the committed ones, or accept a change",
      "quadlaw baseline check",
      {{"action", operand, "check|update", "name what moved, or also rewrite those lines", true},
       {"file", path, "FILE", "[reports/baseline.json in the checkout that was built]"}},
      guard_numbers};
}

}  // namespace quadlaw::cli
