// ThreadSanitizer cannot see inside oneTBB's compiled library. So this file, the only one that uses
// oneTBB, is left uninstrumented, and declares the two orderings that a loop guarantees.
#include "quadlaw/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>

#ifdef QUADLAW_TSAN
#include <sanitizer/tsan_interface.h>
#endif

namespace quadlaw {
namespace {

#ifdef QUADLAW_TSAN
/// The caller comes before every job, and every job before the caller's return.
class Ordering {
 public:
  Ordering() { __tsan_release(&start_); }
  ~Ordering() { __tsan_acquire(&end_); }

  void run(const Job& job, std::ptrdiff_t index) {
    __tsan_acquire(&start_);
    const std::unique_ptr<void, void (*)(void*)> on_return_or_throw(&end_, __tsan_release);
    job(index);
  }

 private:
  long start_ = 0;
  long end_ = 0;
};
#else
struct Ordering {
  void run(const Job& job, std::ptrdiff_t index) const { job(index); }
};
#endif

}  // namespace

int core_count() { return tbb::this_task_arena::max_concurrency(); }

void run_jobs(std::ptrdiff_t count, const Job& job) {
  std::atomic<std::ptrdiff_t> next = 0;
  Ordering ordering;
  const auto take_next = [&](std::ptrdiff_t) {
    tbb::this_task_arena::isolate([&] { ordering.run(job, next++); });
  };
  tbb::parallel_for(std::ptrdiff_t{0}, count, take_next, tbb::simple_partitioner());
}

struct Crew::Arena {
  explicit Arena(int threads) : arena(threads) {}

  tbb::task_arena arena;
  tbb::affinity_partitioner affinity;
};

Crew::Crew(int threads) {
  const int size = threads > 0 ? std::min(threads, core_count()) : core_count();
  if (size > 1) arena_ = std::make_unique<Arena>(size);
}

Crew::~Crew() = default;

void Crew::run(std::ptrdiff_t shares, const Job& share) {
  if (!arena_ || shares == 1) {
    for (std::ptrdiff_t n = 0; n < shares; ++n) share(n);
    return;
  }
  Ordering ordering;
  const auto take = [&](std::ptrdiff_t n) { ordering.run(share, n); };
  arena_->arena.execute(
      [&] { tbb::parallel_for(std::ptrdiff_t{0}, shares, take, arena_->affinity); });
}

}  // namespace quadlaw
