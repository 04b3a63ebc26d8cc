#include "reports/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <sstream>

namespace quadlaw::reports {
namespace {

struct Unit {
  const char* name;
  double size;
};

/// In the last of the ascending units that the amount fills.
std::string in_units(double amount, std::initializer_list<Unit> units) {
  Unit chosen = *units.begin();
  for (const Unit& unit : units) {
    if (amount >= unit.size) chosen = unit;
  }
  return fmt::format("{:.3g} {}", amount / chosen.size, chosen.name);
}

}  // namespace

std::size_t columns(std::string_view text) {
  // 0x80-0xBF continue a character, and 0xCC and 0xCD begin the combining marks from U+0300.
  return std::ranges::count_if(text, [](unsigned char byte) {
    return (byte < 0x80 || byte > 0xBF) && byte != 0xCC && byte != 0xCD;
  });
}

std::string wrapped(std::string_view lead, std::string_view text, std::size_t indent) {
  std::string done;
  std::string line(lead);
  std::string gap;
  std::istringstream words{std::string(text)};
  for (std::string word; words >> word; gap = " ") {
    if (columns(line) > indent && columns(line) + gap.size() + columns(word) > kColumns) {
      done += line + '\n';
      line.assign(indent, ' ');
    } else {
      line += gap;
    }
    line += word;
  }
  return done + line + '\n';
}

std::string field(std::string_view label, std::string_view text) {
  return text.empty() ? "" : wrapped(fmt::format("  {:15} ", label), text, 18);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string duration_text(double seconds) {
  if (seconds < 60) return fmt::format("{:.1f} s", seconds);
  return in_units(seconds, {{"min", 60}, {"h", 3600}, {"days", 86400}, {"years", 31557600}});
}

std::string bytes_text(double bytes) {
  return in_units(bytes, {{"bytes", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}});
}

}  // namespace quadlaw::reports
