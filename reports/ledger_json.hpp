// The ledger, for scripts. docs/cli.md gives the keys.
#pragma once

#include "reports/json.hpp"
#include "reports/ledger.hpp"

namespace quadlaw::reports {

Json result_json(const verify::Result& result, const verify::Context& context);

void write_ledger_json(const std::filesystem::path& path, const Ledger& ledger);

}  // namespace quadlaw::reports
