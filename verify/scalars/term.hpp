// Real terms as a scalar, so that Z3 can prove an inequality about a shipped template.
// A term is an immutable tree that knows nothing of Z3, so threads may share it.
#pragma once

#include <chrono>
#include <concepts>
#include <memory>
#include <string>
#include <vector>

#include "verify/core/outcome.hpp"

namespace quadlaw::verify {

struct TermNode;

/// A statement about terms. It does not convert to bool, so no formula can branch on it.
struct Formula {
  std::shared_ptr<const TermNode> node;
};

class Term {
 public:
  Term(int value = 0);
  Term(std::floating_point auto) = delete;  ///< write Term(3) / 5, not 0.6
  explicit Term(std::shared_ptr<const TermNode> node);

  /// A real unknown. Equal names are the same unknown.
  static Term variable(const std::string& name);

  const std::shared_ptr<const TermNode>& node() const { return node_; }

 private:
  std::shared_ptr<const TermNode> node_;
};

Term operator+(const Term& a, const Term& b);
Term operator-(const Term& a, const Term& b);
Term operator*(const Term& a, const Term& b);
Term operator/(const Term& a, const Term& b);
Term operator-(const Term& a);
/// The root that is not negative. A proof is undecided if `a` may be negative.
Term sqrt(const Term& a);

Formula operator<(const Term& a, const Term& b);
Formula operator<=(const Term& a, const Term& b);
Formula operator>(const Term& a, const Term& b);
Formula operator>=(const Term& a, const Term& b);
Formula operator==(const Term& a, const Term& b);

Formula operator!(const Formula& p);
Formula operator&&(const Formula& p, const Formula& q);
Formula operator||(const Formula& p, const Formula& q);
Formula implies(const Formula& p, const Formula& q);
Formula iff(const Formula& p, const Formula& q);

/// |value| ≤ bound.
inline Formula within(const Term& value, const Term& bound) {
  return -bound <= value && value <= bound;
}

/// Whether the goal holds for all real values that meet the hypotheses.
///
/// False means that there is a counterexample, which the detail gives. Hypotheses that cannot be
/// met, or that let a denominator vanish, neither prove nor refute anything: they are undecided,
/// as is a goal that Z3 has not settled within the limit.
Outcome prove(const std::vector<Formula>& hypotheses, const Formula& goal,
              std::chrono::milliseconds limit = std::chrono::seconds(30));

}  // namespace quadlaw::verify
