// Section 4 names GELU and tanh as activations with a second Hermite component. tanh has none.
#include "verify/core/claim.hpp"
#include "verify/scalars/ball.hpp"
#include "verify/scalars/term.hpp"

namespace quadlaw::verify::conclusion_tanh {
namespace {

/// tanh u, given e^2u.
template <class T>
T tanh_from(const T& growth) {
  return (growth - T(1)) / (growth + T(1));
}

/// He₂ is even, so E φ(g) He₂(g) sees φ only through ψ(u) = φ(u) + φ(−u) for u ≥ 0.
using EvenPart = Ball (*)(const Ball& u);

Ball even_relu2(const Ball& u) { return u * u; }
Ball even_gelu(const Ball& u) { return u * gamma_cdf(Ball(1) / 2, u * u / 2); }  // u(2Φ(u) − 1)
Ball even_tanh(const Ball& u) { return tanh_from(exp(2 * u)) + tanh_from(exp(-2 * u)); }

/// Encloses E φ(g) He₂(g) = ∫ ψ(u)(u² − 1)γ(u) du over u > 0, for a ψ ≤ u² that never falls.
Ball second_component(EvenPart psi) {
  constexpr long kCellsInUnit = 128;
  constexpr long kEnd = 8;
  // (u² − 1)γ is the derivative of −uγ. It keeps its sign on a cell, since 1 ends one.
  const auto primitive = [](const Ball& u) { return -u * exp(-u * u / 2); };
  // Beyond kEnd the integrand is below u⁴γ, whose integral there is under 2 kEnd³ γ(kEnd).
  Ball sum = hull(0, -2 * kEnd * kEnd * primitive(kEnd));
  Ball left = 0;
  Ball psi_left = 0;  // φ(0) = 0 for all three
  for (long cell = 1; cell <= kEnd * kCellsInUnit; ++cell) {
    const Ball right = Ball(cell) / kCellsInUnit;
    const Ball psi_right = psi(right);
    sum = sum + hull(psi_left, psi_right) * (primitive(right) - primitive(left));
    left = right;
    psi_left = psi_right;
  }
  const Ball pi = hull(Ball(314159) / 100000, Ball(314160) / 100000);
  return sum / sqrt(2 * pi);
}

/// Which activations are said to have a second component.
struct Listed {
  bool relu2 = true;
  bool gelu = true;
  bool tanh = false;
};

Findings components(const Context&) {
  constexpr double kWidth = 0.02;
  const Term growth = Term::variable("e^2u");
  Outcome odd = prove({growth > 0}, tanh_from(growth) + tanh_from(1 / growth) == 0);
  const Ball of_relu2 = second_component(even_relu2);
  const Ball of_gelu = second_component(even_gelu);
  const Ball of_tanh = second_component(even_tanh);

  const auto agrees = [&](const Ball& component, bool listed, const std::string& name) {
    const Ball small = Ball(1) / 1000000;
    const std::string what = "E φ(g) He₂(g) for " + name;
    return listed ? certainly_at_least(component, small, what, kWidth)
                  : certainly_between(component, -small, small, what, kWidth);
  };
  const auto check = [&](const Listed& listed) {
    // No enclosure shows that a component is exactly 0. Oddness does.
    if (odd.truth != Truth::yes) return odd;
    return each_of({agrees(of_relu2, listed.relu2, "squared ReLU"),
                    agrees(of_gelu, listed.gelu, "GELU"),
                    agrees(of_tanh, listed.tanh, "tanh, proved odd,")});
  };
  return examine_erratum(
      check, Listed{}, {.tanh = true},
      {{"GELU has none", {.gelu = false}}, {"squared ReLU has none", {.relu2 = false}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "section4.tanh",
           .ref = "Section 4",
           .title = "tanh has no second Hermite component; GELU has one",
           .statement = "For a standard normal g, E φ(g) He₂(g) is positive for GELU and squared "
                        "ReLU, and zero for tanh, which is odd.",
           .hypotheses =
               "Centred inputs and no bias inside the activation, as in the paper's networks.",
           .method = "Z3 proves that tanh u + tanh(−u) = 0, as a rational function of e^2u. Arb "
                     "encloses each component from the activation's even part, which is monotone, "
                     "with a bound on the tail.",
           .sizes = "1024 cells on [0, 8]",
           .evidence = Evidence::certified,
           .verdict = Verdict::erratum,
           .erratum = Erratum{Severity::typo,
                              "GELU and tanh are given as examples of activations whose second "
                              "Hermite component is not zero.",
                              "Only the example changes; the conjecture and every result stand. A "
                              "shifted tanh(u + c) would serve."},
           .run = components}};
}

}  // namespace quadlaw::verify::conclusion_tanh
