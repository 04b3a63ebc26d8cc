#include "cli/run_resume.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "cli/progress.hpp"
#include "cli/run_config.hpp"
#include "cli/spelling.hpp"
#include "reports/checksum.hpp"

namespace quadlaw::cli {
namespace {

using reports::Json;

std::string setting_text(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

[[noreturn]] void refuse_change(const Arguments& arguments, const std::string& name,
                                const Json& stored) {
  arguments.refuse(name,
                   fmt::format("the run was started {}, and --resume may only raise --steps "
                               "and change --threads; leave it out, or start a new run",
                               stored.is_null() ? "without it" : "with " + setting_text(stored)));
}

bool may_resume_with(const Arguments& arguments, const std::string& name, const Json& stored) {
  if (name == "threads") return true;
  if (name == "seed") return arguments.seed() == stored.get<std::uint64_t>();
  if (stored.is_string()) return folded(arguments[name].text) == stored.get<std::string>();
  const std::optional<double> typed = arguments.number(name, {0});
  return name == "steps" ? typed >= stored.get<double>() : typed == stored.get<double>();
}

void require_same_file(const Arguments& arguments, const std::string& name, const Json& checksum) {
  const std::filesystem::path path = arguments[name].text;
  if (exists(path) && reports::file_checksum(path) == checksum.get<std::string>()) return;
  arguments.refuse(name, fmt::format("that file {} since the run started; restore it, or give "
                                     "--{} the place of the original",
                                     exists(path) ? "has changed" : "has gone", name));
}

}  // namespace

reports::RunConfig resumed_config(Arguments arguments, const Json& record) {
  const Json& settings = record.at("config");
  const Json& checksums = record.at("checksums");
  for (const auto& setting : settings.items()) {
    const Json& stored = setting.value();
    if (stored.is_null()) continue;
    const std::string name = folded(setting.key());
    arguments.add(name, {setting_text(stored), "the run's " + name});
    if (checksums.contains(setting.key())) {
      require_same_file(arguments, name, checksums.at(setting.key()));
    } else if (!may_resume_with(arguments, name, stored)) {
      refuse_change(arguments, name, stored);
    }
  }
  reports::RunConfig config = RunReader().read(arguments);
  // A setting that was null may be given only if it still has no effect.
  const Json now = reports::settings_json(config).at("config");
  for (const auto& setting : settings.items()) {
    if (setting.value().is_null() && !now.at(setting.key()).is_null()) {
      refuse_change(arguments, folded(setting.key()), setting.value());
    }
  }
  return config;
}

void note_changed_build(const std::filesystem::path& folder, const Json& record) {
  const Json build = reports::build_json();
  for (const auto& part : build.items()) {
    const Json& before = record.at("build").at(part.key());
    if (before == part.value()) continue;
    notice(
        fmt::format("{} was saved with {} {}, and this is {}, so the result may differ by "
                    "rounding from that of an unbroken run",
                    folder.string(), part.key(), before.dump(), part.value().dump()));
  }
}

}  // namespace quadlaw::cli
