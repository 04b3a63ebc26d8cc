// Equation (3.2): the mean of Ŝ.
#include "verify/core/claim.hpp"
#include "verify/prover/wick.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::eq3_2 {
namespace {

/// E Ŝ = factor · Σ^½ S* Σ^½, or factor · S* if it is not coloured.
struct Mean {
  int factor = 2;
  bool coloured = true;

  template <class Mat>
  Mat of(const Teacher<Mat>& teacher) const {
    return ScalarOf<Mat>(factor) * (coloured ? stiefel::target(teacher) : teacher.signal);
  }
};

Outcome check_mean(const Mean& form) {
  const Teacher<RationalMatrix> small{stiefel::diagonal_of({Rational(1) / 2}),
                                      stiefel::diagonal_of({1})};
  const PolynomialMatrix scalar = Symbols().matrix(1, 1);
  const auto one = stiefel::symbolic_sample(small, scalar);
  const Rational mean = gaussian_mean(one.y * square(one.x(0)), scalar).constant();

  const Teacher<FreeMatrix> teacher{FreeMatrix::symbol("Σ^½", "d", "d", Kind::symmetric),
                                    FreeMatrix::symbol("S*", "d", "d", Kind::symmetric)};
  const FreeMatrix g = FreeMatrix::symbol("g", "d", kOne);
  const FreeNoise noise{FreeScalar::symbol("ε"), FreeScalar::symbol("Eε²")};
  const auto sample = make_sample(teacher, g, noise.symbol);
  const FreeMatrix term = sample.y * stiefel::outer(sample.x);
  return each_of({stiefel::agrees(mean, form.of(small)(0), "at d = 1, σ = 1/4 and λ = 4, E Ŝ"),
                  prove_equal(noise_mean(gaussian_mean(term, g), noise), form.of(teacher))});
}

Findings mean_of_estimator(const Context&) {
  return examine_erratum(check_mean, Mean{}, {.factor = 1, .coloured = false},
                         {{"the 2 is lost", {.factor = 1}}, {"2S*", {.coloured = false}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "eq3_2.mean",
           .ref = "Equation (3.2)",
           .title = "the mean of Ŝ is 2ΣTΣ",
           .statement = "The mean of Ŝ, the average of y xxᵀ, is 2ΣTΣ = 2Σ^½S*Σ^½, where T = ΘΛΘᵀ. "
                        "So the unbiased estimator of S* is ½Σ^−½ŜΣ^−½.",
           .hypotheses = "Any Σ, any symmetric T, and centred independent noise.",
           .method = "Wick's rule in the free algebra, on the library's sample. The witness is "
                     "integrated separately, as a polynomial.",
           .sizes = "every d and r",
           .evidence = Evidence::proved,
           .verdict = Verdict::erratum,
           .erratum = Erratum{Severity::typo, "Ŝ is unbiased for S* = Σ^½TΣ^½.",
                              "Whitening and halving Ŝ repairs it. Only Proposition 3 and the "
                              "discussion around it use Ŝ; Theorems 1 and 4 do not."},
           .run = mean_of_estimator}};
}

}  // namespace quadlaw::verify::eq3_2
