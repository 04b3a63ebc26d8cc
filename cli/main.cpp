// quadlaw verify [ID-PREFIX…] [--tier quick|paper] [--seed N]
#include <fmt/format.h>

#include "verify/core/judge.hpp"
#include "verify/core/registry.hpp"

int main(int argc, char** argv) {
  using namespace quadlaw::verify;
  Context context;
  std::vector<std::string> prefixes;
  for (int i = 2; i < argc; ++i) {
    const std::string word = argv[i];
    if (word == "--seed" && i + 1 < argc) {
      context.seed = std::stoull(argv[++i]);
    } else if (word == "--tier" && i + 1 < argc) {
      context.tier = std::string(argv[++i]) == "paper" ? Tier::paper : Tier::quick;
    } else {
      prefixes.push_back(word);
    }
  }
  int status = 0;
  judge_all(select_claims(prefixes), context, [&](const Result& result) {
    fmt::print("{} {} {:.2f}s {}\n  {}\n", result.claim->id, name(result.verdict), result.seconds,
               result.reason, result.findings.check.detail);
    for (const auto& wrong : result.findings.wrong) {
      fmt::print("  wrong: {}: {}\n", wrong.name, wrong.outcome.detail);
    }
    if (result.verdict != result.claim->verdict) status = 1;
  });
  return status;
}
