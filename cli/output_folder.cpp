#include "cli/output_folder.hpp"

#include <sys/file.h>

#include <cerrno>
#include <stdexcept>

namespace quadlaw::cli {
namespace {

[[noreturn]] void refuse_folder(const Arguments& arguments, const std::system_error& error) {
  arguments.refuse("out", error.code().message() + "; name a folder that you can write to");
}

}  // namespace

void require_fresh_folder(const Arguments& arguments) {
  const std::optional<std::filesystem::path> path = arguments.path("out");
  if (!path) throw std::invalid_argument("--out is required: name a new folder for the results");
  try {
    if (exists(*path) && !(is_directory(*path) && is_empty(*path))) {
      arguments.refuse("out",
                       "it already holds something, and nothing is overwritten; name a "
                       "new or empty folder");
    }
  } catch (const std::system_error& error) {
    refuse_folder(arguments, error);
  }
}

OutputFolder::OutputFolder(const Arguments& arguments) : path_(arguments["out"].text) {
  try {
    create_directories(path_);
    lock_.reset(std::fopen(path_.c_str(), "r"));
    reports::require_success(lock_ != nullptr, "open", path_);
    if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      arguments.refuse("out", "another run is using it; name another folder");
    }
    require_fresh_folder(arguments);
    reports::require_writable(path_ / "run.json");
  } catch (const std::system_error& error) {
    refuse_folder(arguments, error);
  }
}

}  // namespace quadlaw::cli
