// Lemma 38: hypercontractivity.
#include <fmt/format.h>

#include "verify/core/claim.hpp"
#include "verify/support/exact_laws.hpp"
#include "verify/support/instances.hpp"

namespace quadlaw::verify::lemma38 {
namespace {

Polynomial random_polynomial(Instances& draw, const PolynomialMatrix& x, unsigned degree) {
  Polynomial sum;
  for (unsigned i = 0; i <= degree; ++i) {
    for (unsigned j = 0; i + j <= degree; ++j) {
      sum += Polynomial(draw.number()) * x(0, 0).power(i) * x(1, 0).power(j);
    }
  }
  return sum;
}

/// The power of √(q − 1) for a polynomial of degree k.
using Power = unsigned (*)(unsigned k);

Findings hypercontractive(const Context& context) {
  const auto check = [&](Power power) {
    Instances draw(context.seed);
    Symbols symbols;
    const PolynomialMatrix x = symbols.matrix(2, 1);
    std::vector<Outcome> parts;
    Polynomial hermite = 1;
    for (unsigned k = 1; k <= context.by_tier(4U, 6U); ++k) {
      hermite = x(0, 0) * hermite - hermite.derivative(x(0, 0));
      for (const Polynomial& p : {hermite, random_polynomial(draw, x, k)}) {
        const Rational energy = gaussian_mean(p * p, x).constant();
        for (int q = 4; q <= context.by_tier(6, 10); q += 2) {
          parts.push_back(
              squared_norm_at_most(p, x, q, Polynomial(q - 1).power(power(k)).constant() * energy,
                                   fmt::format("degree {}", k)));
        }
      }
    }
    return all_of(parts);
  };
  return examine<Power>(check, [](unsigned k) { return k; },
                        {{"(k − 1)/2 for k/2", [](unsigned k) { return k - 1; }},
                         {"√(q − 1) at every degree", [](unsigned) { return 1U; }}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "lemma38.hypercontractivity",
           .ref = "Lemma 38",
           .title = "hypercontractivity, at even orders",
           .statement = "A polynomial P of degree k has ‖P‖_q ≤ (q − 1)^(k/2) ‖P‖₂.",
           .hypotheses = "Standard normal variables, and even q.",
           .method = "Exact Gaussian moments of Hermite polynomials and of random rational ones.",
           .sizes = "two variables; k = 1 to 4 and q = 4, 6 (paper tier: k to 6, q to 10)",
           .evidence = Evidence::exact,
           .verdict = Verdict::holds,
           .note = "The general case is the classical theorem of Nelson and Bonami, which is not "
                   "proved again here. Our copy has P^q, which we read as |P|^q.",
           .run = hypercontractive}};
}

}  // namespace quadlaw::verify::lemma38
