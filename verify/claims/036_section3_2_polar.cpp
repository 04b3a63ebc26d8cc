// Section 3.2: the retraction keeps the columns of W orthonormal.
#include <fmt/format.h>

#include <Eigen/Eigenvalues>
#include <limits>

#include "quadlaw/trainer.hpp"
#include "verify/core/claim.hpp"
#include "verify/scalars/term.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::section3_2_polar {
namespace {

/// The step W + (μWz + νx)zᵀ, z = Wᵀx, with the library's μ and ν or with others.
enum class Coefficients { shipped, unretracted, other_root };

Outcome check_coefficients(Coefficients form) {
  // With k = μ + ν and ν = a(1 + k‖z‖²), the step is Ŵ(I + k zzᵀ), and its Gram matrix is
  // I + (2k + k²‖z‖² + ν²‖u‖²) zzᵀ.
  const auto step = stiefel::free_step();
  const FreeMatrix z = step.weights.transpose() * step.sample.x;
  const FreeMatrix identity = FreeMatrix::identity("r_s");
  const FreeScalar k = FreeScalar::symbol("k");
  const FreeScalar nu = stiefel_gain(step.h, step.sample.y) * (1 + k * squared_norm(z));
  const FreeMatrix next =
      step.weights + ((k - nu) * step.inside() + nu * step.sample.x) * z.transpose();
  const FreeScalar excess =
      2 * k + k * k * squared_norm(z) + nu * nu * squared_norm(step.outside());

  const Term a = Term::variable("a");
  const Term inside = Term::variable("‖z‖²");
  const Term outside = Term::variable("‖u‖²");
  PolarCoefficients<Term> c = polar_coefficients(a, inside, outside);
  if (form == Coefficients::unretracted) c = {-a, a};
  if (form == Coefficients::other_root) c = {-c.mu - 2 / inside, -c.nu};
  const Term sum = c.mu + c.nu;
  std::vector<Formula> given{inside >= 0, outside >= 0};
  if (form == Coefficients::other_root) given.push_back(inside > 0);
  return all_of({prove(given, c.nu == a * (1 + sum * inside)),
                 prove(given, 2 * sum + sum * sum * inside + c.nu * c.nu * outside == 0),
                 prove(given, 1 + sum * inside > 0),
                 prove_equal(next, step.moved() * (identity + k * stiefel::outer(z))),
                 prove_equal(next.transpose() * next, identity + excess * stiefel::outer(z))});
}

Findings rank_one_form(const Context&) {
  return examine(check_coefficients, Coefficients::shipped,
                 {{"no retraction", Coefficients::unretracted},
                  {"the negative square root", Coefficients::other_root}});
}

/// The step equals Ŵ (ŴᵀŴ)^−exponent.
struct Polar {
  Real exponent = Real(1) / 2;
};

Findings against_eigendecomposition(const Context& context) {
  const auto check = [&](const Polar& form) {
    Instances draw(context.seed);
    std::vector<Outcome> parts;
    for (Index d = 1; d <= context.by_tier(6, 12); ++d) {
      for (const Real& eta : {Real("1e-9"), Real(1), Real(1000)}) {
        const Index width = draw.integer(1, static_cast<int>(std::max<Index>(1, d - 1)));
        const RealMatrix w = draw.orthonormal(d, width).cast<Real>();
        const Sample<RealMatrix> sample{draw.matrix(d, 1).cast<Real>(), Real(draw.number())};
        const RealMatrix moved = tangent_step(w, sample, eta);
        const Eigen::SelfAdjointEigenSolver<RealMatrix> gram(RealMatrix(moved.transpose() * moved));
        RealMatrix scaled = gram.eigenvectors();
        for (Index j = 0; j < width; ++j)
          scaled.col(j) /= pow(gram.eigenvalues()[j], form.exponent);
        const RealMatrix polar = moved * scaled * gram.eigenvectors().transpose();

        // Each route rounds terms as large as the square of a‖x‖².
        const Real norm = 1 + square(stiefel_gain(eta, sample.y) * squared_norm(sample.x));
        const auto error = [&](const RealMatrix& step, double epsilon, const char* type) {
          return within_rounding(RealMatrix(step - polar).norm().convert_to<double>(),
                                 {static_cast<double>(d), norm.convert_to<double>(), epsilon},
                                 fmt::format("{} at d = {}", type, d));
        };
        const Matrix<double> rounded = stiefel_step<Matrix<double>>(
            w.cast<double>(), {sample.x.cast<double>(), sample.y.convert_to<double>()},
            eta.convert_to<double>());
        parts.push_back(error(stiefel_step(w, sample, eta),
                              std::numeric_limits<Real>::epsilon().convert_to<double>(), "MPFR"));
        parts.push_back(
            error(rounded.cast<Real>(), std::numeric_limits<double>::epsilon(), "float64"));
      }
    }
    return all_of(parts);
  };
  return examine(check, Polar{},
                 {{"no retraction", {.exponent = 0}}, {"the root is lost", {.exponent = 1}}});
}

constexpr PowerLaw kLaw{.alpha = 0.5, .beta = 0.5, .d = 37, .r = 8};
constexpr Index kWidth = 11;
constexpr Index kSteps = 1'000'000;
constexpr double kEta = 0.002;

Outcome orthonormal_within(const Matrix<double>& w, double allowance, const std::string& run) {
  const Matrix<double> defect = w.transpose() * w - Matrix<double>::Identity(kWidth, kWidth);
  return at_most(defect.cwiseAbs().maxCoeff<Eigen::PropagateNaN>(), allowance,
                 run + ": max |WᵀW − I| is");
}

Outcome fast_run(std::uint64_t seed, Precision precision, double allowance) {
  const std::string run = precision == Precision::float64 ? "float64" : "float32";
  Trainer trainer(
      power_law_spectrum(kLaw),
      {.algorithm = Algorithm::stiefel, .precision = precision, .rates = {kEta, 1}, .seed = seed},
      haar_weights(kLaw.d, kWidth, seed));
  const double before = trainer.observe().excess_risk;
  if (!trainer.advance_to(kSteps)) return exactly(false, run + " diverged");
  return each_of({orthonormal_within(trainer.weights(), allowance, run),
                  at_most(trainer.observe().excess_risk / before, 0.25,
                          "the aligned risk over its first value is")});
}

Matrix<double> unretracted_run(std::uint64_t seed) {
  constexpr Index kBlock = 1000;
  const Spectrum<double> spectrum = power_law_spectrum(kLaw);
  Matrix<double> w = haar_weights(kLaw.d, kWidth, seed);
  for (Index first = 0; first < kSteps; first += kBlock) {
    const Matrix<double> samples = draw_samples(spectrum, 0, seed, {first, kBlock});
    for (Index k = 0; k < kBlock; ++k) w = tangent_step(w, sample_at(samples, k), kEta);
  }
  return w;
}

Findings long_run(const Context& context) {
  const std::uint64_t seed = context.run_seed(0);
  const auto check = [&](bool retract) {
    if (!retract) return orthonormal_within(unretracted_run(seed), 1e-5, "float64");
    return each_of(
        {fast_run(seed, Precision::float64, 1e-12), fast_run(seed, Precision::float32, 1e-5)});
  };
  return examine(check, true, {{"the same samples without the retraction", false}});
}

}  // namespace

std::vector<Claim> claims() {
  return {
      {.id = "section3_2.polar",
       .ref = "Section 3.2",
       .title = "the retraction is a rank-one update",
       .statement = "With the library's coefficients μ and ν, W + (μWz + νx)zᵀ has orthonormal "
                    "columns and is Ŵ times a positive definite matrix. So it is Ŵ(ŴᵀŴ)^−½.",
       .hypotheses = "WᵀW = I and z = Wᵀx, for any sample and any step size.",
       .method =
           "The free algebra reduces both facts to three conditions on μ and ν, and Z3 proves "
           "these of the library's formula, square root included.",
       .sizes = "every d and r_s",
       .evidence = Evidence::proved,
       .verdict = Verdict::holds,
       .note = "The last sentence is the uniqueness of the polar decomposition.",
       .run = rank_one_form},
      {.id = "section3_2.polar_mpfr",
       .ref = "Section 3.2",
       .title = "ours: the library's step is the polar factor",
       .statement = "Our statement, not the paper's. The library's one-sample step equals "
                    "Ŵ(ŴᵀŴ)^−½ to rounding, in 60 digits and in float64.",
       .hypotheses = "Random orthonormal W and samples; η = 10⁻⁹, 1 and 1000.",
       .method = "Take the inverse root by an eigendecomposition in MPFR.",
       .sizes = "d = 1 to 6 (12 in the paper tier)",
       .evidence = Evidence::sampled,
       .verdict = Verdict::holds,
       .false_alarm = std::nullopt,
       .run = against_eigendecomposition},
      {.id = "section3_2.orthonormal",
       .ref = "Section 3.2",
       .title = "ours: W stays orthonormal over a million fast steps",
       .statement = "Our statement, not the paper's. After 10⁶ steps of the blocked kernel, no "
                    "entry of WᵀW − I exceeds 10⁻¹² in float64 or 10⁻⁵ in float32, and the aligned "
                    "risk is at most a quarter of its first value.",
       .hypotheses = "α = β = ½, η = 0.002, a uniform W₀ and no noise.",
       .method = "Train in both precisions. The wrong variant takes the same samples in float64 "
                 "without the retraction, and is held to the looser of the two limits.",
       .sizes = "d = 37, r = 8, r_s = 11",
       .evidence = Evidence::simulated,
       .verdict = Verdict::supported,
       .false_alarm = std::nullopt,
       .slow = true,
       .run = long_run}};
}

}  // namespace quadlaw::verify::section3_2_polar
