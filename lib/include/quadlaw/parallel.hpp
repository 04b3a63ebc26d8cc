// Parallel loops, on oneTBB. An exception in a job reaches the caller.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace quadlaw {

using Job = std::function<void(std::ptrdiff_t)>;

/// The cores that this process may use.
int core_count();

/// Runs job(0), …, job(count − 1) on every core, and starts them in that order. A thread that waits
/// inside one job does not start another.
void run_jobs(std::ptrdiff_t count, const Job& job);

/// For one short loop that is run again and again. A share of it tends to stay on its core.
class Crew {
 public:
  explicit Crew(int threads);  ///< at most this many; 0 means every core
  ~Crew();

  void run(std::ptrdiff_t shares, const Job& share);

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace quadlaw
