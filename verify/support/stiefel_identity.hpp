// The record that Appendix D's displayed identities share.
#pragma once

#include <string>

#include "verify/core/claim.hpp"

namespace quadlaw::verify::stiefel {

inline Claim step_identity(const std::string& id, const std::string& title,
                           const std::string& statement, Findings (*run)(const Context&),
                           const std::string& note = "") {
  return {.id = id,
          .ref = "Appendix D",
          .title = title,
          .statement = statement,
          .hypotheses = "WᵀW = I, and any sample. Here h is η/r_s and G is WWᵀ.",
          .method = "Normal forms in the free algebra, with Ŵ and ∇L from the library's step.",
          .sizes = "every d and r_s",
          .evidence = Evidence::proved,
          .verdict = Verdict::holds,
          .note = note,
          .run = run};
}

}  // namespace quadlaw::verify::stiefel
