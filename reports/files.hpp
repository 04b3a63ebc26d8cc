// Files that are either whole or absent. A failure throws std::system_error.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace quadlaw::reports {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Throws std::system_error with the cause that errno holds, unless the call succeeded.
void require_success(bool succeeded, std::string_view action, const std::filesystem::path& path);

/// Writes under another name, and takes its own only on commit(). A device or a pipe, which cannot
/// be replaced, is written in place.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path partial_;  ///< empty when writing in place
  File file_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Whether this is what an AtomicFile leaves behind when its process is killed.
bool is_partial(const std::filesystem::path& path);

/// A regular file that a user named. Throws std::invalid_argument, naming it, if it cannot be read.
File open_input(const std::filesystem::path& path);

/// The whole of such a file.
std::string read_file(const std::filesystem::path& path);

/// Throws now if write_file could not open this path later. Changes nothing.
void require_writable(const std::filesystem::path& path);

}  // namespace quadlaw::reports
