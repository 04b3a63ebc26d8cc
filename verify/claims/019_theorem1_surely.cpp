// Theorem 1: its "almost surely".
#include "verify/support/borel_cantelli.hpp"

namespace quadlaw::verify::theorem1_surely {

std::vector<Claim> claims() {
  return {
      borel_cantelli({.id = "theorem1.almost_surely",
                      .ref = "Theorem 1",
                      .title = "the step to almost surely, if b₀ = 0",
                      .note = "This is the step of cor28.almost_surely, and shows nothing of (3.1) "
                              "itself. The theorem draws b₀ from N(0, 1), and then the proof's "
                              "starting event fails with a chance that does not fall with d, so "
                              "the step does not apply as it stands; see lemma9.initial_bias.",
                      .rests_on = {"Corollary 28"}})};
}

}  // namespace quadlaw::verify::theorem1_surely
