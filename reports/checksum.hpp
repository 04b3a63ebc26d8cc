// Checksums, by XXH3, as 16 hexadecimal digits. They detect accidents, not forgery.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

namespace quadlaw::reports {

inline constexpr std::size_t kChecksumDigits = 16;

/// Of the parts, one after another.
std::string checksum(std::initializer_list<std::string_view> parts);

/// Of the file's first `bytes` bytes, or of all of it.
std::string file_checksum(const std::filesystem::path& path, std::uintmax_t bytes = UINTMAX_MAX);

}  // namespace quadlaw::reports
