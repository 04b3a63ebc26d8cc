// Lemma 5: the order (A.4) of the rank floor.
#include <fmt/format.h>

#include "quadlaw/exponents.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/certified_law.hpp"

namespace quadlaw::verify::lemma5_tail {
namespace {

struct Order {
  long (*least_rank)(long width) = [](long width) { return 2 * width; };
  Ball shift = 0;  ///< added to the width exponent
};

Outcome tail_has_order(const Order& form) {
  std::vector<Outcome> parts;
  for (const Hundredths& pair : kExponentPairs) {
    for (const long width : {1'000'000'000, 10'000, 10}) {
      for (const long rank : {form.least_rank(width), 1000 * width}) {
        const CertifiedLaw law(pair, rank);
        const Ball exponent = width_exponent(law.alpha(), law.beta());
        // Below: r_s terms, each at least (2r_s)^−2(α+β). Above: the integral from r_s.
        parts.push_back(certainly_between(
            square(law.z()) * law.tail(width) * pow(Ball(width), exponent + form.shift),
            pow(Ball(2), -exponent - 1), 1 / exponent,
            fmt::format("{}, r_s = {}, r = {}: Z_r² times the tail, over its order, is",
                        law.label(), width, rank)));
      }
    }
  }
  return all_of(parts);
}

Findings order(const Context&) {
  return examine_erratum(tail_has_order, Order{},
                         {.least_rank = [](long width) { return width + 1; }},
                         {{"the exponent is 0.05 larger", {.shift = Ball(1) / 20}},
                          {"the exponent is 0.05 smaller", {.shift = Ball(-1) / 20}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "lemma5.tail_order",
       .ref = "Lemma 5",
       .title = "the floor's order (A.4) needs a wider teacher",
       .statement = "With q = 2(α + β) and r ≥ 2r_s, Z_r² Σ_{i > r_s} s_i² lies between 2^−q and "
                    "1/(q − 1) times r_s^(1−q).",
       .hypotheses = "Exact power laws with q > 1, so that 1 ≤ Z_r² ≤ ζ(q), and r ≥ 2r_s.",
       .method =
           "Enclose the tail by Hurwitz's zeta, and divide by the library's order. For r = r_s + 1 "
           "the tail is one term, so the ratio is below 1/r_s and no constant can serve.",
       .sizes = "six pairs (α, β); r_s = 10, 10⁴ and 10⁹; r = 2r_s and 1000r_s",
       .evidence = Evidence::certified,
       .verdict = Verdict::erratum,
       .erratum = Erratum{Severity::hypothesis,
                          "The tail has the order r_s^(1−2(α+β)) as r_s grows, given only r_s < r.",
                          "The conclusions survive for a teacher that is wider than the student by "
                          "a fixed factor. The upper bound needs no such condition."},
       .run = order}};
}

}  // namespace quadlaw::verify::lemma5_tail
