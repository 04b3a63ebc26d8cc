// Corollary 28 (iii): its "almost surely".
#include "verify/support/borel_cantelli.hpp"

namespace quadlaw::verify::cor28_surely {

std::vector<Claim> claims() {
  return {borel_cantelli(
      {.id = "cor28.almost_surely",
       .ref = "Corollary 28",
       .title = "(iii): the Borel–Cantelli step",
       .note = "Only this step is checked, and (B.53) is taken as given. The paper lets K be any "
               "fixed number, so K = 2 is allowed. The conclusion is about the sequence d → ∞ at a "
               "fixed reduced time, and not about one d.",
       .rests_on = {"Theorem 27"}})};
}

}  // namespace quadlaw::verify::cor28_surely
