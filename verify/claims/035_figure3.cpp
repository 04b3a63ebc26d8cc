// Figure 3: the exponents under its panels, against the formula in its caption.
#include <fmt/format.h>

#include "quadlaw/exponents.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/rational.hpp"

namespace quadlaw::verify::figure3 {
namespace {

/// The decay rates of panels (a) and (b), in hundredths.
struct Labels {
  int a;
  int b;
};

Outcome labels_match(const Labels& labels) {
  const auto a = time_exponent<Rational>(Rational(60) / 100, Rational(10) / 100);
  const auto b = time_exponent<Rational>(Rational(35) / 100, Rational(35) / 100);
  const auto rounds_to = [](const Rational& p, int label) { return 2 * abs(100 * p - label) <= 1; };
  return exactly(rounds_to(a, labels.a) && rounds_to(b, labels.b),
                 fmt::format("the formula gives −{} and −{}, against labels of −0.{} and −0.{}",
                             a.str(), b.str(), labels.a, labels.b));
}

Findings caption(const Context&) {
  return examine_erratum(
      labels_match, Labels{50, 38}, {53, 33},
      {{"only (a) is corrected", {50, 33}}, {"only (b) is corrected", {53, 38}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "figure3.caption",
           .ref = "Figure 3",
           .title = "the ideal exponents are −0.50 and −0.38",
           .statement = "To two decimals, the caption's formula gives −0.50 at (α, β) = (0.6, 0.1) "
                        "and −0.38 at (0.35, 0.35).",
           .hypotheses = "None.",
           .method = "Evaluate the library's time exponent in exact rationals.",
           .sizes = "the two panels",
           .evidence = Evidence::exact,
           .verdict = Verdict::erratum,
           .erratum = Erratum{Severity::typo,
                              "In our text copy the panels give the ideal exponents as −0.53 and "
                              "−0.33.",
                              "No result depends on the labels."},
           .note = "Our copy has no images. The two numbers may be fitted slopes under the wrong "
                   "name, or may have been misread when the copy was made.",
           .rests_on = {"Theorem 1"},
           .run = caption}};
}

}  // namespace quadlaw::verify::figure3
