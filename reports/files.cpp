#include "reports/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace quadlaw::reports {

void require_success(bool succeeded, std::string_view action, const std::filesystem::path& path) {
  if (succeeded) return;
  const std::error_code cause(errno, std::generic_category());
  throw std::system_error(cause, fmt::format("cannot {} {}", action, path.string()));
}

AtomicFile::AtomicFile(const std::filesystem::path& path) : path_(path) {
  if (!exists(path) || is_regular_file(path)) {
    path_ = weakly_canonical(path);  // so that a link stays a link
    partial_ = fmt::format("{}.{}.partial", path_.string(), getpid());
  }
  file_.reset(std::fopen((partial_.empty() ? path_ : partial_).c_str(), "wb"));
  require_success(file_ != nullptr, "write", path);
}

AtomicFile::~AtomicFile() {
  std::error_code already_renamed;
  std::filesystem::remove(partial_, already_renamed);
}

void AtomicFile::write(std::string_view bytes) {
  const std::size_t written = std::fwrite(bytes.data(), 1, bytes.size(), file_.get());
  require_success(written == bytes.size(), "write", path_);
}

void AtomicFile::commit() {
  require_success(std::fflush(file_.get()) == 0, "write", path_);
  if (partial_.empty()) return;
  require_success(fsync(fileno(file_.get())) == 0, "write", path_);
  std::filesystem::rename(partial_, path_);
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

bool is_partial(const std::filesystem::path& path) {
  const std::string process = path.stem().extension();
  return path.extension() == ".partial" && process.size() > 1 &&
         process.find_first_not_of("0123456789", 1) == std::string::npos;
}

File open_input(const std::filesystem::path& path) {
  if (!is_regular_file(path)) {
    throw std::invalid_argument(path.string() +
                                (exists(path) ? " is not a regular file" : " does not exist"));
  }
  File file(std::fopen(path.c_str(), "rb"));
  if (!file) {
    const std::string cause = std::generic_category().message(errno);
    throw std::invalid_argument(path.string() + " cannot be opened: " + cause);
  }
  return file;
}

std::string read_file(const std::filesystem::path& path) {
  const File file = open_input(path);
  std::string bytes(file_size(path), '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  require_success(std::ferror(file.get()) == 0, "read", path);
  return bytes;
}

void require_writable(const std::filesystem::path& path) {
  // Opening and closing a pipe would tell its reader that the data had ended.
  if (!is_fifo(path)) const AtomicFile trial(path);
}

}  // namespace quadlaw::reports
