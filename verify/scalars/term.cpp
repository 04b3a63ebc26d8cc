#include "verify/scalars/term.hpp"

#include <z3++.h>

#include <algorithm>
#include <future>
#include <map>
#include <thread>
#include <utility>

namespace quadlaw::verify {

struct TermNode {
  enum class Kind {
    number,
    variable,
    sum,
    difference,
    product,
    quotient,
    root,
    less,
    equal,
    both,
    negation
  };
  Kind kind;
  std::string text;  ///< of a number or a variable
  std::shared_ptr<const TermNode> left{};
  std::shared_ptr<const TermNode> right{};
};

namespace {

using Kind = TermNode::Kind;
using Node = std::shared_ptr<const TermNode>;

Node leaf(Kind kind, std::string text) {
  return std::make_shared<const TermNode>(TermNode{kind, std::move(text)});
}

Node branch(Kind kind, const Node& left, const Node& right = nullptr) {
  return std::make_shared<const TermNode>(TermNode{kind, "", left, right});
}

/// One proof, in a Z3 context of its own.
class Proof {
 public:
  explicit Proof(z3::context& context) : context_(context) {}

  Outcome run(const std::vector<Formula>& hypotheses, const Formula& goal) {
    z3::expr given = context_.bool_val(true);
    for (const Formula& hypothesis : hypotheses) given = given && translate(hypothesis.node);
    const z3::expr wanted = translate(goal.node);
    for (const auto& [radicand, root] : roots_) {
      given = given && root >= 0 && (radicand < 0 || root * root == radicand);
    }

    if (solve(given).result != z3::sat) {
      return {Truth::undecided, "no values were found that meet the hypotheses"};
    }
    for (const auto& [radicand, root] : roots_) {
      if (const Answer negative = solve(given && radicand < 0); negative.result != z3::unsat) {
        return {Truth::undecided, "a radicand may be negative" + negative.where};
      }
    }
    for (const z3::expr& denominator : denominators_) {
      if (const Answer zero = solve(given && denominator == 0); zero.result != z3::unsat) {
        return {Truth::undecided, "a denominator may vanish" + zero.where};
      }
    }
    const Answer failure = solve(given && !wanted);
    if (failure.result == z3::unknown) return {Truth::undecided, "Z3 could not tell"};
    return failure.result == z3::unsat ? exactly(true, "proved for all real values")
                                       : exactly(false, "false" + failure.where);
  }

 private:
  struct Answer {
    z3::check_result result;
    std::string where;  ///< such as " at a = 7/8, c = 9/16"
  };

  /// A fresh nlsat solver each time: Z3's incremental one can hang on such goals.
  Answer solve(const z3::expr& formula) {
    z3::solver solver = z3::tactic(context_, "qfnra-nlsat").mk_solver();
    solver.add(formula);
    Answer answer{solver.check(), ""};
    if (answer.result != z3::sat) return answer;
    const z3::model model = solver.get_model();
    for (const auto& [name, variable] : variables_) {
      const z3::expr value = model.eval(variable, true);
      answer.where += (answer.where.empty() ? " at " : ", ") + name;
      if (value.is_algebraic()) {
        std::string digits = value.get_decimal_string(8);
        std::erase(digits, '?');
        answer.where += " ≈ " + digits;
      } else {
        answer.where += std::string(" = ") + Z3_get_numeral_string(context_, value);
      }
    }
    return answer;
  }

  z3::expr translate(const Node& node) {
    if (const auto known = done_.find(node.get()); known != done_.end()) return known->second;
    return done_.emplace(node.get(), build(*node)).first->second;
  }

  z3::expr build(const TermNode& node) {
    if (node.kind == Kind::number) return context_.real_val(node.text.c_str());
    if (node.kind == Kind::variable) {
      return variables_.emplace(node.text, context_.real_const(node.text.c_str())).first->second;
    }
    const z3::expr a = translate(node.left);
    if (node.kind == Kind::negation) return !a;
    if (node.kind == Kind::root) {
      const z3::expr root(context_, Z3_mk_fresh_const(context_, "root", context_.real_sort()));
      return roots_.emplace_back(a, root).second;
    }
    const z3::expr b = translate(node.right);
    switch (node.kind) {
      case Kind::sum:
        return a + b;
      case Kind::difference:
        return a - b;
      case Kind::product:
        return a * b;
      case Kind::quotient:
        note_denominator(b.simplify());
        return a / b;
      case Kind::less:
        return a < b;
      case Kind::equal:
        return a == b;
      default:
        return a && b;
    }
  }

  void note_denominator(const z3::expr& b) {
    const auto same = [&](const z3::expr& other) { return z3::eq(b, other); };
    if (!(b != 0).simplify().is_true() && std::ranges::none_of(denominators_, same)) {
      denominators_.push_back(b);
    }
  }

  z3::context& context_;
  std::map<const TermNode*, z3::expr> done_;
  std::map<std::string, z3::expr> variables_;
  std::vector<z3::expr> denominators_;
  std::vector<std::pair<z3::expr, z3::expr>> roots_;  ///< each radicand, and its root
};

}  // namespace

Term::Term(int value) : node_(leaf(Kind::number, std::to_string(value))) {}
Term::Term(Node node) : node_(std::move(node)) {}
Term Term::variable(const std::string& name) { return Term(leaf(Kind::variable, name)); }

Term operator+(const Term& a, const Term& b) { return Term(branch(Kind::sum, a.node(), b.node())); }
Term operator-(const Term& a, const Term& b) {
  return Term(branch(Kind::difference, a.node(), b.node()));
}
Term operator*(const Term& a, const Term& b) {
  return Term(branch(Kind::product, a.node(), b.node()));
}
Term operator/(const Term& a, const Term& b) {
  return Term(branch(Kind::quotient, a.node(), b.node()));
}
Term operator-(const Term& a) { return 0 - a; }
Term sqrt(const Term& a) { return Term(branch(Kind::root, a.node())); }

Formula operator<(const Term& a, const Term& b) { return {branch(Kind::less, a.node(), b.node())}; }
Formula operator<=(const Term& a, const Term& b) { return !(b < a); }
Formula operator>(const Term& a, const Term& b) { return b < a; }
Formula operator>=(const Term& a, const Term& b) { return !(a < b); }
Formula operator==(const Term& a, const Term& b) {
  return {branch(Kind::equal, a.node(), b.node())};
}

Formula operator!(const Formula& p) { return {branch(Kind::negation, p.node)}; }
Formula operator&&(const Formula& p, const Formula& q) {
  return {branch(Kind::both, p.node, q.node)};
}
Formula operator||(const Formula& p, const Formula& q) { return !(!p && !q); }
Formula implies(const Formula& p, const Formula& q) { return !p || q; }
Formula iff(const Formula& p, const Formula& q) { return implies(p, q) && implies(q, p); }

Outcome prove(const std::vector<Formula>& hypotheses, const Formula& goal,
              std::chrono::milliseconds limit) {
  // Z3 does not always heed its own limits, so it runs on a thread that owns all that it touches
  // and can be left behind.
  const auto context = std::make_shared<z3::context>();
  std::packaged_task<Outcome()> task([=] { return Proof(*context).run(hypotheses, goal); });
  std::future<Outcome> outcome = task.get_future();
  std::thread worker(std::move(task));
  if (outcome.wait_for(limit) == std::future_status::ready) {
    worker.join();
    return outcome.get();
  }
  // An interrupt that falls between two solver calls is lost, so it is repeated for a second.
  bool stopped = false;
  for (int attempt = 0; attempt < 100 && !stopped; ++attempt) {
    context->interrupt();
    stopped = outcome.wait_for(std::chrono::milliseconds(10)) == std::future_status::ready;
  }
  stopped ? worker.join() : worker.detach();
  return {Truth::undecided, "Z3 had no answer within " + std::to_string(limit.count()) + " ms"};
}

}  // namespace quadlaw::verify
