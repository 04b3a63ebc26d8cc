// The folder that --out names.
#pragma once

#include <filesystem>
#include <optional>
#include <system_error>

#include "cli/arguments.hpp"
#include "reports/files.hpp"

namespace quadlaw::cli {

/// Keeps other processes out of a folder while it lives. It ends with the process, however that
/// ends.
class FolderLock {
 public:
  enum class IfTaken { refuse, wait };

  /// Makes the folder if need be. A refusal throws std::invalid_argument.
  explicit FolderLock(const std::filesystem::path& folder, IfTaken if_taken = IfTaken::refuse);

 private:
  reports::File handle_;
};

/// Whether the path is a file, or a folder with more in it than the remains of a killed write.
bool holds_anything(const std::filesystem::path& path);

/// Refuses --out for this cause.
[[noreturn]] void refuse_folder(const Arguments& arguments, const std::system_error& error);

/// Refuses an --out that is left out, is a file, or holds anything. Changes nothing.
void require_fresh_folder(const Arguments& arguments);

/// Makes the folder, sees that it can be written, and keeps other runs out while this one lives.
class OutputFolder {
 public:
  explicit OutputFolder(const Arguments& arguments);

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::optional<FolderLock> lock_;
};

}  // namespace quadlaw::cli
