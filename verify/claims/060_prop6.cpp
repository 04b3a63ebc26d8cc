// Proposition 6: the sandwich recursion.
#include "quadlaw/sgd.hpp"
#include "verify/core/claim.hpp"
#include "verify/support/instances.hpp"

namespace quadlaw::verify::prop6 {
namespace {

/// (B.4) is M' = A M Aᵀ with A = I + gain · ηρ Σχ.
struct Sandwich {
  Rational gain = Rational(1) / 2;
  bool swapped = false;  ///< χΣ in place of Σχ
};

Findings sandwich_on_rationals(const Context& context) {
  const auto check = [&](const Sandwich& form) {
    Instances draw(context.seed);
    for (Index d = 1; d <= 5; ++d) {
      const auto teacher = draw.teacher(d, d);
      const auto student = draw.student(d, draw.integer(1, 4));
      const RationalMatrix g = draw.matrix(d, 1);
      const auto sample = make_sample(teacher, g, draw.number());
      const Rates<Rational> rates{draw.fraction(), draw.fraction()};

      const RationalMatrix product = teacher.root * teacher.root * g * g.transpose();
      const RationalMatrix a = RationalMatrix::Identity(d, d) +
                               form.gain * rates.eta * residual(student, sample) *
                                   (form.swapped ? RationalMatrix(product.transpose()) : product);
      if (student_matrix(teacher, sgd_step(student, sample, rates)) !=
          a * student_matrix(teacher, student) * a.transpose()) {
        return exactly(false, "the sides differ at d = " + std::to_string(d));
      }
    }
    return exactly(true, "the sides are equal on 5 instances");
  };
  return examine(check, Sandwich{},
                 {{"the ½ is lost", {.gain = 1}}, {"χΣ for Σχ", {.swapped = true}}});
}

}  // namespace

std::vector<Claim> claims() {
  return {{.id = "prop6.sandwich_rational",
           .ref = "Proposition 6",
           .title = "the sandwich recursion (B.4), on rationals",
           .statement = "One SGD step maps M to A M Aᵀ, where A = I + (η/2) ρ Σχ.",
           .hypotheses = "Any W, b, η and sample.",
           .method = "Step W with the library's update and form M; compare with the sandwich.",
           .sizes = "d = 1 to 5, r_s = 1 to 4",
           .evidence = Evidence::exact,
           .verdict = Verdict::holds,
           .run = sandwich_on_rationals}};
}

}  // namespace quadlaw::verify::prop6
