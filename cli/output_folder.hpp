// The folder that --out names.
#pragma once

#include <filesystem>

#include "cli/arguments.hpp"
#include "reports/files.hpp"

namespace quadlaw::cli {

/// Refuses an --out that is left out, is a file, or holds anything. Changes nothing.
void require_fresh_folder(const Arguments& arguments);

/// Makes the folder, sees that it can be written, and keeps other runs out while this one lives.
class OutputFolder {
 public:
  explicit OutputFolder(const Arguments& arguments);

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  reports::File lock_;
};

}  // namespace quadlaw::cli
