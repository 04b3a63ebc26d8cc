#include "cli/sweep_grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "cli/config_file.hpp"
#include "cli/progress.hpp"
#include "cli/run_config.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

std::size_t grid_size(const std::vector<Setting>& axes, const Arguments& arguments) {
  double size = 1;
  for (const Setting& axis : axes) size *= static_cast<double>(axis.texts.size());
  if (size > kLargestSweep) {
    arguments.refuse("grid", fmt::format("it has {:.0f} points, and a sweep takes at most {}; "
                                         "split it into several files",
                                         size, kLargestSweep));
  }
  return static_cast<std::size_t>(size);
}

SweepRun grid_point(const std::vector<Setting>& axes, std::size_t point, std::size_t size,
                    RunReader& reader) {
  Arguments settings;
  reports::Json files = reports::Json::object();
  std::vector<std::string> places;
  std::size_t stride = size;
  for (const Setting& axis : axes) {
    stride /= axis.texts.size();
    const std::size_t position = point / stride % axis.texts.size();
    settings.add(axis.flag.name, axis.value(position));
    std::string key = axis.flag.name;
    std::ranges::replace(key, '-', '_');
    if (axis.flag.kind == Flag::Kind::path) files[key] = axis.texts[position];
    if (axis.texts.size() > 1) places.push_back(key + " = " + axis.texts[position]);
  }
  const std::string label =
      places.empty() ? "the only point" : fmt::format("{}", fmt::join(places, ", "));
  try {
    const reports::RunConfig config = reader.read(settings);
    return {reports::run_name(reports::settings_json(config)), label, config, files};
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("{} (at {})", error.what(), label));
  }
}

}  // namespace

std::vector<SweepRun> read_grid(const Arguments& arguments) {
  const std::vector<Setting> axes = read_settings(arguments, "grid", run_flags(), Arrays::allowed);
  const std::size_t size = grid_size(axes, arguments);
  RunReader reader;
  std::vector<SweepRun> runs;
  std::set<std::string> names;
  for (std::size_t point = 0; point < size; ++point) {
    SweepRun run = grid_point(axes, point, size, reader);
    if (names.insert(run.name).second) runs.push_back(std::move(run));
  }
  if (runs.size() < size) {
    notice(
        fmt::format("the grid's {} points make {}: the others repeat one of those, or differ "
                    "from it only in a setting that has no effect",
                    size, reports::counted(runs.size(), "distinct run")));
  }
  return runs;
}

std::vector<SweepRun> shard_of(const std::vector<SweepRun>& runs, const Arguments& arguments) {
  if (!arguments.has("shard")) return runs;
  int index = 0;
  int count = 0;
  char more = 0;
  if (std::sscanf(arguments["shard"].text.c_str(), "%9d/%9d%c", &index, &count, &more) != 2 ||
      index < 1 || index > count) {
    arguments.refuse("shard", "give I/N with I from 1 to N, such as 2/8");
  }
  std::vector<SweepRun> own;
  for (std::size_t i = index - 1; i < runs.size(); i += count) own.push_back(runs[i]);
  return own;
}

}  // namespace quadlaw::cli
