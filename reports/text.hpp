// Plain text for a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace quadlaw::reports {

inline constexpr std::size_t kColumns = 100;

/// The columns that UTF-8 text takes. A combining accent takes none.
std::size_t columns(std::string_view text);

/// `lead` and then `text`, broken at spaces to fit kColumns, with later lines indented.
std::string wrapped(std::string_view lead, std::string_view text, std::size_t indent);

/// An indented label with its text wrapped beside it, or nothing if the text is empty.
std::string field(std::string_view label, std::string_view text);

/// Such as "1 claim" or "3 claims".
std::string counted(std::size_t count, std::string_view noun);

/// In a unit that suits the size, such as "2.5 min" or "256 GB".
std::string duration_text(double seconds);
std::string bytes_text(double bytes);

}  // namespace quadlaw::reports
