// A power law in ball arithmetic, and enclosures of its ideal flow whose cost does not grow with d.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "quadlaw/logistic.hpp"
#include "verify/scalars/ball.hpp"

namespace quadlaw::verify {

/// α and β in hundredths, so that they are the decimals as written.
struct Hundredths {
  int alpha;
  int beta;
};

/// The pairs at which Theorem 1's exponent is checked.
inline const std::vector<Hundredths> kExponentPairs{{60, 10}, {35, 35}, {10, 60},
                                                    {20, 80}, {50, 50}, {100, 25}};

Ball power_of_ten(long exponent);

/// σ_i = i^−β and λ_i = i^−α, with α + β > ½.
class CertifiedLaw {
 public:
  /// Without a rank r, the teacher is infinite.
  explicit CertifiedLaw(const Hundredths& pair, std::optional<long> rank = std::nullopt);

  const Ball& alpha() const { return alpha_; }
  const Ball& beta() const { return beta_; }
  const Ball& z() const { return z_; }  ///< Z_r
  std::string label() const;            ///< such as "(α, β) = (0.6, 0.1)"

  Mode<Ball> mode(long index) const;  ///< counted from 1, up to r
  Ball kappa(long index) const;       ///< κ_i = σ_i² λ_i
  Ball tail(long index) const;        ///< Σ s_i² over index < i ≤ r

  /// T_eff = η N_eff = (Z_r/2) log(d/Z_r), the unit of reduced time.
  Ball time_unit(const Ball& d) const;

  /// Encloses Σ (s_i − ℓ_i)² over all i > index, at this time of the ideal flow from ℓ_i = σ_i/d.
  /// It holds for (B.7) and for its limit, and is narrow while those modes are far from learned.
  Ball unlearned_risk(long index, const Ball& d, const Ball& time) const;

 private:
  Ball unscaled_tail(long index) const;

  Hundredths pair_;
  std::optional<long> rank_;
  Ball alpha_;
  Ball beta_;
  Ball z_;
};

/// 1/(d log⁹ d), a step that meets (B.10) and the condition on dη in (B.51).
Ball small_step(const Ball& d);

/// Encloses 1 − a_n for (B.8) at n = ⌊steps⌋, given 0 < start < 1 and 0 < c < ½. It rests on the
/// claim lemma8.odds, and is narrow when c² · steps is small.
Ball discrete_shortfall(const Ball& start, const Ball& c, const Ball& steps);

/// The same by taking every step with the library's logistic_step.
Ball iterated_shortfall(Ball start, const Ball& c, const Ball& steps);

}  // namespace quadlaw::verify
