#include "reports/checksum.hpp"

#include <fmt/format.h>
#define XXH_STATIC_LINKING_ONLY  // lets the state live on the stack
#include <xxhash.h>
#undef XXH_STATIC_LINKING_ONLY

#include <algorithm>

#include "reports/files.hpp"

namespace quadlaw::reports {
namespace {

class RunningChecksum {
 public:
  RunningChecksum() { XXH3_64bits_reset(&state_); }
  void add(std::string_view bytes) { XXH3_64bits_update(&state_, bytes.data(), bytes.size()); }
  std::string digits() const { return fmt::format("{:016x}", XXH3_64bits_digest(&state_)); }

 private:
  XXH3_state_t state_{};
};

}  // namespace

std::string checksum(std::initializer_list<std::string_view> parts) {
  RunningChecksum sum;
  for (const std::string_view part : parts) sum.add(part);
  return sum.digits();
}

std::string file_checksum(const std::filesystem::path& path, std::uintmax_t bytes) {
  const File file = open_input(path);
  RunningChecksum sum;
  std::string chunk(std::size_t{1} << 18, '\0');
  while (const std::size_t got = std::fread(
             chunk.data(), 1, std::min<std::uintmax_t>(chunk.size(), bytes), file.get())) {
    sum.add({chunk.data(), got});
    bytes -= got;
  }
  require_success(std::ferror(file.get()) == 0, "read", path);
  return sum.digits();
}

}  // namespace quadlaw::reports
