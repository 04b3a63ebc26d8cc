#include "cli/regime.hpp"

#include <algorithm>
#include <boost/multiprecision/gmp.hpp>

#include "cli/model_flags.hpp"
#include "quadlaw/exponents.hpp"

namespace quadlaw::cli {
namespace {

using Fraction = boost::multiprecision::number<boost::multiprecision::gmp_rational,
                                               boost::multiprecision::et_off>;

Fraction typed_decimal(const Arguments& arguments, const std::string& name) {
  // What passes this is digits, perhaps a point, and perhaps a power of ten that a double can hold.
  if (arguments.number(name, kDecayRange) == 0.0) return 0;
  const std::string& text = arguments[name].text;
  const std::size_t end = std::min(text.find_first_of("eE"), text.size());
  long power = end < text.size() ? std::stol(text.substr(end + 1)) : 0;
  Fraction value = 0;
  for (std::size_t i = 0; i < end; ++i) {
    if (text[i] == '.') {
      power -= static_cast<long>(end - i - 1);
    } else {
      value = 10 * value + (text[i] - '0');
    }
  }
  for (; power > 0; --power) value *= 10;
  for (; power < 0; ++power) value /= 10;
  return value;
}

}  // namespace

std::optional<Exponents> typed_exponents(const Arguments& arguments) {
  const Fraction alpha = typed_decimal(arguments, "alpha");
  const Fraction beta = typed_decimal(arguments, "beta");
  if (width_exponent(alpha, beta) <= 0) return std::nullopt;
  return Exponents{static_cast<double>(time_exponent(alpha, beta)),
                   static_cast<double>(width_exponent(alpha, beta)),
                   static_cast<double>(rate_exponent(alpha, beta))};
}

}  // namespace quadlaw::cli
