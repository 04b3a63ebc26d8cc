#include "cli/output_folder.hpp"

#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <stdexcept>

#include "reports/checkpoint_file.hpp"

namespace quadlaw::cli {

FolderLock::FolderLock(const std::filesystem::path& folder, IfTaken if_taken) {
  create_directories(folder);
  handle_.reset(std::fopen(folder.c_str(), "re"));  // e: a child process must not keep the lock
  reports::require_success(handle_ != nullptr, "open", folder);
  const int operation = if_taken == IfTaken::wait ? LOCK_EX : LOCK_EX | LOCK_NB;
  if (flock(fileno(handle_.get()), operation) != 0 && errno == EWOULDBLOCK) {
    throw std::invalid_argument(folder.string() +
                                " is locked: another run is using it; wait for that one to end, "
                                "or give another --out");
  }
}

bool holds_anything(const std::filesystem::path& path) {
  if (!is_directory(path)) return exists(path);
  return !std::all_of(std::filesystem::directory_iterator(path), {}, reports::is_partial);
}

void refuse_folder(const Arguments& arguments, const std::system_error& error) {
  arguments.refuse("out", error.code().message() + "; name a folder that you can write to");
}

void require_fresh_folder(const Arguments& arguments) {
  const std::optional<std::filesystem::path> path = arguments.path("out");
  if (!path) throw std::invalid_argument("--out is required: name a new folder for the results");
  try {
    if (!holds_anything(*path)) return;
    const bool is_run = exists(*path / reports::kCheckpointName);
    arguments.refuse("out",
                     std::string("it already holds something, and nothing is overwritten; name a "
                                 "new or empty folder") +
                         (is_run ? ", or continue that run with `quadlaw run --resume`" : ""));
  } catch (const std::system_error& error) {
    refuse_folder(arguments, error);
  }
}

OutputFolder::OutputFolder(const Arguments& arguments) : path_(arguments["out"].text) {
  try {
    lock_.emplace(path_);
    require_fresh_folder(arguments);
    reports::require_writable(path_ / "run.json");
  } catch (const std::system_error& error) {
    refuse_folder(arguments, error);
  }
}

}  // namespace quadlaw::cli
