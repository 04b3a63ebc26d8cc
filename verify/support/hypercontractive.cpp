#include "verify/support/hypercontractive.hpp"

#include <fmt/format.h>

#include "verify/support/exact_laws.hpp"

namespace quadlaw::verify {

Findings examine_hypercontractive(const Hypercontractive& bound, const Context& context) {
  struct Factor {
    int squared_constant;
    bool linear = true;  ///< in p − 1, and not its root
  };
  const auto check = [&](const Factor& form) {
    Instances draw(context.seed);
    std::vector<Outcome> parts;
    for (Index d = 1; d <= context.by_tier(3, 4); ++d) {
      const PolynomialMatrix x = Symbols().matrix(d, 1);
      const ScaledQuadratic quadratic = bound.instance(draw, x);
      for (int p = 2; p <= bound.last_order; p += bound.order_step) {
        const int squared_factor = form.squared_constant * (p - 1) * (form.linear ? p - 1 : 1);
        parts.push_back(squared_norm_at_most(quadratic.value, x, p,
                                             squared_factor * quadratic.squared_scale,
                                             fmt::format("d = {}", d)));
      }
    }
    return all_of(parts);
  };
  const int c = bound.squared_constant;
  return examine(check, Factor{c},
                 {{fmt::format("√{} is dropped", c), {1}}, {"√(p − 1) for p − 1", {c, false}}});
}

}  // namespace quadlaw::verify
