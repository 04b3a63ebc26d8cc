// Lemma 32: what the event ℰ_t says about the noise ν.
//
// Write S = Λ₁Σ₁₁, ρ = r_u^(−(α+β)/2) and ν̃ = R^−½νR^−½. The event is ‖ν̃‖ ≤ κρ and ‖S^½ν̃S^½‖ ≤
// κ²ρ/4. At even α and β, and R = 1.2κΣ₁₁, its largest value, every root that is needed is
// rational.
#include <fmt/format.h>

#include <algorithm>

#include "verify/core/claim.hpp"
#include "verify/support/instances.hpp"
#include "verify/support/stiefel_exact.hpp"
#include "verify/support/stiefel_step.hpp"

namespace quadlaw::verify::lemma32 {
namespace {

using stiefel::ordered;
using stiefel::outer;

struct Item {
  int number;

  bool lower() const { return number % 2 == 1; }  ///< in Λ_ℓ, not Λ_u
  bool linear() const { return number <= 2; }
};

/// Λ as printed, or ΛΣ₁ in its place as prop30.drift asks, or that and α + 2β for α + β in ρ.
enum class Reading { printed, corrected, corrected_event };

struct Model {
  int alpha;
  int beta;
  Reading reading;

  int s_power() const { return alpha + (reading == Reading::printed ? 1 : 2) * beta; }
  int rho_power() const { return reading == Reading::corrected_event ? s_power() : alpha + beta; }
};

/// i^−power.
Rational decay(Index i, int power) {
  Rational result = 1;
  for (int k = 0; k < power; ++k) result /= i;
  return result;
}

/// Mode i of r_u, with κ = 1/(10 r_u log d), log d = r_u^(α+β) and Cη tr Σ = κ.
struct Coordinate {
  Coordinate(const Item& item, const Model& model, Index i, Index count)
      : sigma(decay(i, model.beta)),
        s(decay(i, model.s_power())),
        kappa(decay(count, model.alpha + model.beta + 1) / 10) {
    first = s - (item.lower() ? decay(count + 1, model.s_power())
                              : kappa * (sigma - decay(count + 1, model.beta)));
    second = s / sigma - (item.lower() ? 0 : kappa);
  }

  Rational sigma;
  Rational s;
  Rational kappa;
  Rational first;   ///< of Λ_ℓ1 or Λ_u1
  Rational second;  ///< of Λ_ℓ2 or Λ_u2
};

/// The noise lies on the edge of ℰ_t, or only of ‖ν̃‖ ≤ 1 or ‖ν̃‖ ≤ κ.
enum class Event { stated, order_one, order_kappa };

/// The item at the noise whose binding norm is a multiple of that of `shape`, which is 1.
Outcome item_at(const Item& item, const Model& model, Event event, const RationalMatrix& shape) {
  const Index n = shape.rows();
  const Rational kappa = Coordinate(item, model, n, n).kappa;
  RationalMatrix root = RationalMatrix::Zero(n, n);  // Σ₁₁^½
  RationalMatrix lift = root;                        // S^−½
  RationalMatrix first = root;
  RationalMatrix second = root;
  for (Index i = 0; i < n; ++i) {
    const Coordinate mode(item, model, i + 1, n);
    root(i, i) = decay(i + 1, model.beta / 2);
    lift(i, i) = 1 / decay(i + 1, model.s_power() / 2);
    first(i, i) = mode.first;
    second(i, i) = mode.second;
  }
  // Row sums bound the norm, so dividing by `excess` keeps the noise in the event's first half too.
  const RationalMatrix edge = kappa / 4 * lift * shape * lift;
  const Rational excess = std::max(Rational(1), edge.cwiseAbs().rowwise().sum().maxCoeff());
  const RationalMatrix whitened =
      event == Event::stated
          ? RationalMatrix(kappa * decay(n, model.rho_power() / 2) / excess * edge)
          : RationalMatrix((event == Event::order_one ? 1 : kappa) * shape);
  const RationalMatrix r = 6 * kappa / 5 * outer(root);
  const RationalMatrix nu = 6 * kappa / 5 * root * whitened * root;

  const std::string what =
      fmt::format("item {} at α = {}, β = {}, r_u = {}", item.number, model.alpha, model.beta, n);
  if (item.linear()) {
    const RationalMatrix sum = Rational(item.lower() ? -1 : 1) * (first * nu + nu * first);
    return ordered(sum, 3 * kappa * first * r, what);
  }
  return ordered(nu * second * nu,
                 square(kappa) / 4 * first * r * first * stiefel::inverse_of(second), what);
}

/// Every norm is largest at the last mode, so one inequality there covers the whole event.
Outcome covers_event(const Item& item, const Model& model, Index n) {
  const Coordinate last(item, model, n, n);
  const Rational size = square(last.kappa) * decay(n, model.rho_power());
  const bool covered = item.linear()
                           ? size <= 36 * last.s * last.first
                           : 6 * last.kappa / 5 * size <= 4 * square(last.first) * last.sigma;
  return exactly(
      covered, fmt::format("item {}'s condition for the whole event at α = {}, β = {}, r_u = {} {}",
                           item.number, model.alpha, model.beta, n, covered ? "holds" : "fails"));
}

Outcome check_item(const Item& item, const Model& model, Event event, const Context& context) {
  Instances draw(context.seed);
  std::vector<Outcome> parts;
  const bool rational_roots = model.alpha % 2 == 0 && model.beta % 2 == 0;
  for (Index n = 2; rational_roots && n <= context.by_tier(6, 10); n += 2) {
    const RationalMatrix identity = RationalMatrix::Identity(n, n);
    const RationalMatrix exchange = identity.rowwise().reverse();
    RationalMatrix corners = RationalMatrix::Zero(n, n);
    corners(0, n - 1) = corners(n - 1, 0) = 1;
    const RationalMatrix mirror = identity - Rational(2) * outer(draw.orthonormal(n, 1));
    for (const RationalMatrix& shape : {identity, exchange, corners, mirror}) {
      parts.push_back(item_at(item, model, event, shape));
      parts.push_back(item_at(item, model, event, -shape));
    }
  }
  for (Index n = 2; n <= 1'000'000; n *= 4) parts.push_back(covers_event(item, model, n));
  return all_of(parts);
}

Findings corrected_drift(const Context& context) {
  using Models = std::vector<Model>;
  const auto check = [&](const Models& models) {
    std::vector<Outcome> parts;
    for (const Model& model : models) {
      for (const int number : {1, 2, 3, 4})
        parts.push_back(check_item({number}, model, Event::stated, context));
    }
    return all_of(parts);
  };
  constexpr Reading kKept = Reading::corrected;
  constexpr Reading kChanged = Reading::corrected_event;
  return examine(check,
                 Models{{1, 2, kKept},
                        {2, 3, kKept},
                        {5, 1, kKept},
                        {1, 3, kChanged},
                        {5, 1, kChanged},
                        {2, 12, kChanged}},
                 {{"the event may keep α + β at α = 2, β = 12", Models{{2, 12, kKept}}},
                  {"the condition reaches β = α + 2 with α + β kept", Models{{1, 3, kKept}}}});
}

Findings item_findings(const Item& item, const Context& context) {
  const auto check = [&](Event event) {
    return all_of({check_item(item, {2, 2, Reading::printed}, event, context),
                   check_item(item, {2, 2, Reading::corrected}, event, context)});
  };
  std::vector<Wrong<Event>> wrong{{"−R ⪯ ν ⪯ R is enough", Event::order_one}};
  if (item.linear()) wrong.push_back({"−κR ⪯ ν ⪯ κR is enough", Event::order_kappa});
  return examine(check, Event::stated, wrong);
}

Claim item_claim(const Item& item, const std::string& title, const std::string& statement) {
  return {.id = fmt::format("lemma32.item{}", item.number),
          .ref = "Lemma 32",
          .title = title,
          .statement = "On the event ℰ_t, " + statement + ".",
          .hypotheses =
              "λ_i = σ_i = i⁻², which is normalised to within 0.3%; log d = r_u^(α+β), as in "
              "D.3.1; κ = 1/(10 r_u log d) = Cη tr Σ; and R = 1.2κΣ₁₁, its largest value.",
          .method =
              "Decide the order exactly for noises on the edge of the event. Then check one "
              "inequality at the last mode, which covers the whole event by products of norms.",
          .sizes = "noises at r_u = 2 to 6 (10 in the paper tier); the inequality up to r_u = 2¹⁹",
          .evidence = Evidence::exact,
          .verdict = Verdict::holds,
          .note =
              "The lemma does not tie r_u to d. Our check uses the choice that D.3.1 makes. It "
              "runs with Λ as printed and with the ΛΣ₁ of prop30.drift; for other exponents see "
              "lemma32.corrected_drift.",
          .run = [item](const Context& context) { return item_findings(item, context); }};
}

}  // namespace

std::vector<Claim> claims() {
  return {
      item_claim({1}, "the linear noise term, from below", "Λ_ℓ1ν + νΛ_ℓ1 ⪰ −3κΛ_ℓ1^½RΛ_ℓ1^½"),
      item_claim({2}, "the linear noise term, from above", "Λ_u1ν + νΛ_u1 ⪯ 3κΛ_u1^½RΛ_u1^½"),
      item_claim({3}, "the quadratic noise term of the lower system",
                 "(Λ_ℓ2^½νΛ_ℓ2^½)² ⪯ (κ²/4)Λ_ℓ1RΛ_ℓ1"),
      item_claim({4}, "the quadratic noise term of the upper system",
                 "(Λ_u2^½νΛ_u2^½)² ⪯ (κ²/4)Λ_u1RΛ_u1"),
      {.id = "lemma32.corrected_drift",
       .ref = "Lemma 32",
       .title = "ours: with ΛΣ₁, the event needs α + 2β for large β",
       .statement =
           "Our statement, not the paper's. Put ΛΣ₁ for Λ, as prop30.drift asks. With ℰ_t's factor "
           "r_u^(−(α+β)/2) kept, the four items hold at our pairs with β ≤ α + 1, and item 1 fails "
           "at α = 2, β = 12. With r_u^(−(α+2β)/2) in its place they hold there too.",
       .hypotheses = "λ_i = i^−α and σ_i = i^−β; log d = r_u^(α+β); κ = 1/(10 r_u log d) = Cη tr "
                     "Σ; and R = 1.2κΣ₁₁.",
       .method = "As for the four items: one exact inequality that covers the whole event, and at "
                 "even α and β the exact order for noises inside the event.",
       .sizes = "(α, β) = (1, 2), (2, 3), (5, 1) with the factor kept; (1, 3), (5, 1), (2, 12) "
                "with it changed; r_u up to 2¹⁹",
       .evidence = Evidence::exact,
       .verdict = Verdict::holds,
       .note = "Counting powers of r_u by hand, at this κ and with the factor kept, items 1 to 4 "
               "need β to be at most α + 1, α + 2, 2α + 1 and 2α + 3. With it changed they need "
               "nothing. A κ smaller by a power of r_u serves too. Either way the event is "
               "smaller, and we have not checked its probability again.",
       .rests_on = {"Proposition 30"},
       .run = corrected_drift}};
}

}  // namespace quadlaw::verify::lemma32
