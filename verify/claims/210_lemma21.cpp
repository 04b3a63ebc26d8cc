// Lemma 21: the recursions for the fast block.
#include "verify/support/direct_sum.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/step_routes.hpp"

namespace quadlaw::verify::lemma21 {
namespace {

/// Two fast coordinates i ≠ j. Blocks are held as d × d matrices, padded with zeros.
template <class Mat>
struct FastPair {
  using T = ScalarOf<Mat>;

  Landscape<Mat> at;
  T e;
  Mat i;
  Mat j;
  Mat fast;      ///< P_f
  Mat diagonal;  ///< D, the diagonal of H
  Mat drift;     ///< (M' − M − ηZ − η²Q)/η

  Mat off() const { return fast * at.m * fast - diagonal; }  ///< E
  Mat gamma() const {
    const Mat cross = fast * at.m - fast * at.m * fast;
    return cross * cross.transpose();
  }
  T sigma(const Mat& axis) const { return inner(axis, at.sigma * axis); }
  T tau(const Mat& axis) const { return inner(axis, at.sigma * at.signal * axis); }
  T h(const Mat& axis) const { return inner(axis, at.m * axis); }
};

/// The terms of order η in (B.38), apart from the noise.
struct DiagonalEntry {
  int leak = 2;   ///< the factor of σ_i Γ_ii
  int mixed = 2;  ///< the factor of σ_i Σ_j E_ij²

  template <class Mat>
  Outcome check(const FastPair<Mat>& p) const {
    const auto sigma = p.sigma(p.i);
    const auto h = p.h(p.i);
    const auto q = mixed * sigma * squared_norm(Mat(p.off() * p.i)) +
                   leak * sigma * inner(p.i, p.gamma() * p.i);
    return same(inner(p.i, p.drift * p.i),
                2 * p.tau(p.i) * h - 2 * sigma * square(h) - q + sigma * p.e * h);
  }

  static std::vector<Wrong<DiagonalEntry>> wrong() {
    return {{"Γ is dropped", {.leak = 0}}, {"the 2 before Σ E_ij² is lost", {.mixed = 1}}};
  }
};

/// The same in (B.39).
struct OffDiagonalEntry {
  int leak = 1;
  bool matched = false;  ///< σ_i h_i + σ_j h_j in place of (σ_i + σ_j)(h_i + h_j)

  template <class Mat>
  Outcome check(const FastPair<Mat>& p) const {
    const auto entry = [&](const Mat& a) { return inner(p.i, a * p.j); };
    const Mat off = p.off();
    const auto sigmas = p.sigma(p.i) + p.sigma(p.j);
    const auto c = p.tau(p.i) + p.tau(p.j) -
                   (matched ? p.sigma(p.i) * p.h(p.i) + p.sigma(p.j) * p.h(p.j)
                            : sigmas * (p.h(p.i) + p.h(p.j)));
    return same(entry(p.drift), c * entry(off) - sigmas * entry(off * off) -
                                    leak * sigmas * entry(p.gamma()) +
                                    sigmas * p.e * entry(off) / 2);
  }

  static std::vector<Wrong<OffDiagonalEntry>> wrong() {
    return {{"Γ is dropped", {.leak = 0}}, {"σ_i h_i + σ_j h_j in c_ij", {.matched = true}}};
  }
};

/// The space is split into e_i, e_j, the other fast coordinates, and the rest.
std::vector<FastPair<FreeMatrix>> in_block_form(const Context&) {
  const auto number = FreeScalar::symbol;
  const FreeMatrix i = axes("e_i", kOne);
  const FreeMatrix j = axes("e_j", kOne);
  const FreeMatrix others = axes("U", "k − 2");
  const FreeMatrix rest = axes("V", "d − k");
  const FreeMatrix fast = i * i.transpose() + j * j.transpose() + others * others.transpose();
  const FreeMatrix whole = fast + rest * rest.transpose();
  const Landscape<FreeMatrix> at{
      direct_sum("Σ", {{number("σ_i"), i}, {number("σ_j"), j}}, {others, rest}),
      direct_sum("S*", {{number("s_i"), i}, {number("s_j"), j}}, {others, rest}),
      whole * FreeMatrix::symbol("M", "d", "d", Kind::symmetric) * whole};
  const FreeMatrix diagonal =
      direct_sum("D", {{inner(i, at.m * i), i}, {inner(j, at.m * j), j}}, {others});
  return {{at, number("e"), i, j, fast, diagonal, at.drift(number("e"))}};
}

FastPair<RationalMatrix> stepped_pair(Instances& draw, Index d, int k) {
  const RationalMatrix identity = RationalMatrix::Identity(d, d);
  const Rational eta = draw.fraction();
  const OneStep<RationalMatrix> step{draw.teacher(d, d - 1),
                                     draw.student(d, draw.integer(1, 4)),
                                     {eta, draw.fraction()},
                                     draw.matrix(d, 1),
                                     draw.number()};
  const RationalMatrix m = step.m();
  const RationalMatrix fast = identity.leftCols(k) * identity.topRows(k);
  const int i = draw.integer(0, k - 1);
  return {step.landscape(),
          step.e(),
          identity.col(i),
          identity.col((i + draw.integer(1, k - 1)) % k),
          fast,
          fast.cwiseProduct(m),
          (step.next_m() - m) / eta - step.z() - eta * step.q()};
}

std::vector<FastPair<RationalMatrix>> on_rationals(const Context& context) {
  Instances fixed(0);
  Instances draw(context.seed);
  std::vector pairs{stepped_pair(fixed, 5, 3)};
  for (int d = 3; d <= context.by_tier(6, 10); ++d) {
    pairs.push_back(stepped_pair(draw, d, draw.integer(2, d)));
  }
  return pairs;
}

Claim record(const std::string& id, const std::string& title, const std::string& statement,
             Evidence evidence, Findings (*run)(const Context&)) {
  const bool proved = evidence == Evidence::proved;
  return {.id = "lemma21." + id + (proved ? "" : "_rational"),
          .ref = "Lemma 21",
          .title = title + (proved ? "" : ", on rationals"),
          .statement = statement,
          .hypotheses = "Σ and S* diagonal, M symmetric. The localisation is not needed.",
          .method = proved ? "By (B.5), proved under Proposition 6, this is an identity for one "
                             "entry of 𝓕♯. The free algebra proves it in block form."
                           : "Take the library's step on random rationals, and compare the entry "
                             "of the new M with the recursion.",
          .sizes = proved ? "every d, k and r_s" : "d = 3 to 6 (paper tier: 10), k = 2 to d",
          .evidence = evidence,
          .verdict = Verdict::holds,
          .rests_on = {"Proposition 6"},
          .run = run};
}

}  // namespace

std::vector<Claim> claims() {
  const std::string diagonal =
      "A step adds η(2τ_i h_i − 2σ_i h_i² − q_i + σ_i e h_i) + ηZ_ii + η²Q_ii to h_i, where "
      "q_i = 2σ_i (Σ_j E_ij² + Γ_ii) is a sum of squares.";
  const std::string off =
      "A step adds η(c_ij E_ij − (σ_i + σ_j)(E² + Γ − eE/2)_ij) + ηZ_ij + η²Q_ij to E_ij, where "
      "c_ij = τ_i + τ_j − (σ_i + σ_j)(h_i + h_j).";
  return {record("diagonal", "the fast diagonal (B.38)", diagonal, Evidence::proved,
                 along<DiagonalEntry, in_block_form>),
          record("diagonal", "the fast diagonal (B.38)", diagonal, Evidence::exact,
                 along<DiagonalEntry, on_rationals>),
          record("off_diagonal", "the fast off-diagonal (B.39)", off, Evidence::proved,
                 along<OffDiagonalEntry, in_block_form>),
          record("off_diagonal", "the fast off-diagonal (B.39)", off, Evidence::exact,
                 along<OffDiagonalEntry, on_rationals>)};
}

}  // namespace quadlaw::verify::lemma21
