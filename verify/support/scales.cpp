#include "verify/support/scales.hpp"

namespace quadlaw::verify {

Scales<Term> unknown_scales() {
  const auto log_of = [](const std::string& name) { return Term::variable("log " + name); };
  return {log_of("d"),    log_of("Λ"),  log_of("η"),   log_of("δ"),    log_of("R_s"),
          log_of("1+L₂"), log_of("c₀"), log_of("d^ρ"), log_of("d^a_s")};
}

Outcome prove_vanishing(const LogSum<Term>& assumed, const LogSum<Term>& goal) {
  const Term t = Term::variable("t");
  const Scales<Term> s = unknown_scales();
  std::vector<Formula> hypotheses{t > 0};
  for (const Term& large : {s.d, s.lambda, s.root_width, s.l2, s.tail_growth, s.slow_growth}) {
    hypotheses.push_back(large >= 0);
  }
  for (const Term& term : assumed) hypotheses.push_back(term <= -t);
  Formula all = t > 0;
  for (const Term& term : goal) all = all && term <= -t / 2;
  return prove(hypotheses, all);
}

}  // namespace quadlaw::verify
