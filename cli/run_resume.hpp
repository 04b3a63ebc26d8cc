// The settings of a run that is resumed.
#pragma once

#include "cli/arguments.hpp"
#include "reports/run_settings.hpp"

namespace quadlaw::cli {

/// The settings in a checkpoint's record, with the user's --steps, --threads and new places for the
/// input files. Refuses, by name, any other change of a setting or of a file's contents.
reports::RunConfig resumed_config(Arguments arguments, const reports::Json& record);

/// Gives a notice if the record was written by another build, or on another instruction set.
void note_changed_build(const std::filesystem::path& folder, const reports::Json& record);

}  // namespace quadlaw::cli
