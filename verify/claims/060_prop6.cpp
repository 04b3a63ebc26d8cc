// Proposition 6: the sandwich recursion (B.4), its expansion (B.5) and its drift (B.6).
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::prop6 {
namespace {

/// (B.4): M' = A M Aᵀ with A = I + (η/2) ρ Σχ.
struct Sandwich {
  int divisor = 2;
  bool swapped = false;  ///< χΣ in place of Σχ

  template <class Mat>
  Outcome check(const OneStep<Mat>& step) const {
    const Mat product = swapped ? Mat(step.chi() * step.sigma()) : Mat(step.sigma() * step.chi());
    const Mat a = step.identity + step.rates.eta * step.rho() / divisor * product;
    return same(step.next_m(), Mat(a * step.m() * a.transpose()));
  }

  static std::vector<Wrong<Sandwich>> wrong() {
    return {{"the ½ is lost", {.divisor = 1}}, {"χΣ for Σχ", {.swapped = true}}};
  }
};

/// (B.5): M' = M + η𝓕♯ + ηZ + η²Q.
struct Expansion {
  int q_factor = 1;

  template <class Mat>
  Outcome check(const OneStep<Mat>& step) const {
    const auto& eta = step.rates.eta;
    return same(step.next_m(), Mat(step.m() + eta * step.landscape().drift(step.e()) +
                                   eta * step.z() + q_factor * square(eta) * step.q()));
  }

  static std::vector<Wrong<Expansion>> wrong() {
    return {{"Q is dropped", {0}}, {"½ for ¼ in Q", {2}}};
  }
};

/// (B.6): EZ = 0, that is, the linear part of the step has mean 𝓕(M) + e𝓑(M).
struct Drift {
  int bias_factor = 1;
  bool as_ideal_flow = false;  ///< 2MΣM in place of ΣM² + M²Σ

  template <class Mat>
  Outcome check(const OneStep<Mat>& step) const {
    const Landscape<Mat> at = step.landscape();
    const Mat ideal_half = (at.sigma * at.signal - at.m * at.sigma) * at.m;
    const Mat f = as_ideal_flow ? Mat(ideal_half + ideal_half.transpose()) : at.f();
    const Mat delta = step.delta();
    return all_of({same(mean_over(step, step.linear()), Mat(f + bias_factor * step.e() * at.b())),
                   same(mean_over(step, Mat(step.rho() * step.chi())),
                        Mat(delta + delta + step.e() * step.identity))});
  }

  static std::vector<Wrong<Drift>> wrong() {
    return {{"𝓑 without its ½", {.bias_factor = 2}},
            {"𝓕 as in the ideal flow, with 2MΣM", {.as_ideal_flow = true}}};
  }
};

/// One of the three displays, and one of the routes to it.
struct Display {
  std::string id;
  std::string title;
  std::string statement;
  std::string method;
  std::string note{};
};

struct Route {
  std::string id;
  std::string title;
  std::string method;
  std::string sizes;
  Evidence evidence;
};

Claim record(const Display& display, const Route& by, Findings (*run)(const Context&)) {
  return {.id = "prop6." + display.id + by.id,
          .ref = "Proposition 6",
          .title = display.title + by.title,
          .statement = display.statement,
          .hypotheses =
              "Any symmetric Σ^½ and S*, any W, b and η. Where a mean is taken, g is "
              "standard normal and the noise is centred and independent of it.",
          .method = display.method + " " + by.method,
          .sizes = by.sizes,
          .evidence = by.evidence,
          .verdict = Verdict::holds,
          .note = display.note,
          .rests_on = {"Equation (B.1)"},
          .run = run};
}

}  // namespace

std::vector<Claim> claims() {
  const std::string undefined =
      "Our copy of the paper never defines 𝓕 or 𝓑. The proof of (B.6) forces 𝓕(M) = ΣΔM + MΔΣ and "
      "𝓑(M) = (ΣM + MΣ)/2, where Δ = S* − M, and these are used throughout.";
  const Display sandwich{"sandwich", "the sandwich recursion (B.4)",
                         "One SGD step maps M to A M Aᵀ, where A = I + (η/2) ρ Σχ and ρ = y − ŷ.",
                         "Step W with the library's update and form M; compare with the sandwich."};
  const Display expansion{
      "expansion", "the expansion (B.5)",
      "One SGD step maps M to M + η𝓕♯(M, e) + ηZ + η²Q, where Q = ρ² ΣχMχΣ / 4.",
      "Step W with the library's update and form M; compare with the expansion.",
      undefined + " 𝓕♯ cancels against Z here, so it is (B.6) that tests them."};
  const Display drift{"drift", "the drift (B.6)",
                      "E[ρχ] = 2Δ + eI, and ρ(ΣχM + MχΣ)/2 has mean 𝓕(M) + e𝓑(M). So EZ = 0.",
                      "Take the Gaussian mean with the library's residual; compare with the drift.",
                      undefined};

  const Route proof{"", "", "Both sides have one normal form in the free algebra.",
                    route::kEverySize, Evidence::proved};
  const Route symbols{"_symbolic", ", on symbols", "Every entry is a symbol of a polynomial ring.",
                      route::kSymbolSizes, Evidence::exact};
  const Route rationals{"_rational", ", on rationals", "The entries are random rationals.",
                        route::kRationalSizes, Evidence::exact};
  const Route moments{"_moments", ", by exact Gaussian moments",
                      "The model is random and rational, and each monomial in g is replaced by "
                      "its moment.",
                      route::kRationalSizes, Evidence::exact};

  return {record(sandwich, proof, along<Sandwich, route::free_algebra>),
          record(sandwich, symbols, along<Sandwich, route::symbols>),
          record(sandwich, rationals, along<Sandwich, route::rationals>),
          record(expansion, proof, along<Expansion, route::free_algebra>),
          record(expansion, symbols, along<Expansion, route::symbols>),
          record(expansion, rationals, along<Expansion, route::rationals>),
          record(drift, proof, along<Drift, route::free_algebra>),
          record(drift, symbols, along<Drift, route::symbols>),
          record(drift, moments, along<Drift, route::moments>)};
}

}  // namespace quadlaw::verify::prop6
