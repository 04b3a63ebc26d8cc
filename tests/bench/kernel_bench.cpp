// The library's speed. compare.py runs this beside the peers and prints the ratios.
#include <benchmark/benchmark.h>

#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "quadlaw/flow.hpp"
#include "quadlaw/trainer.hpp"

namespace {

using quadlaw::Algorithm;
using quadlaw::Index;
using quadlaw::Precision;

struct Case {
  Algorithm algorithm;
  Precision precision;
  Index d;
  Index width;
  int threads = 1;
  int runs = 1;               ///< independent seeds, each on its own thread
  Index warm_up = 64;         ///< steps before the clock starts
  double noise_level = 0.01;  ///< η · tr Σ

  quadlaw::PowerLaw law() const { return {0.35, 0.35, d, d / 2}; }

  quadlaw::Matrix<double> weights() const {
    return algorithm == Algorithm::sgd ? quadlaw::gaussian_weights(d, width, 1)
                                       : quadlaw::haar_weights(d, width, 1);
  }

  quadlaw::Trainer trainer(int seed = 0) const {
    const auto spectrum = quadlaw::power_law_spectrum(law());
    return {spectrum,
            {.algorithm = algorithm,
             .precision = precision,
             .rates = {noise_level / spectrum.sigma.sum(), 0.025},
             .seed = static_cast<std::uint64_t>(seed),
             .threads = threads},
            weights()};
  }

  std::string name() const {
    return std::string(algorithm == Algorithm::sgd ? "sgd/" : "stiefel/") +
           (precision == Precision::float32 ? "float32/" : "float64/") + std::to_string(d) + '/' +
           std::to_string(width);
  }
};

/// Each iteration is a stretch of whole blocks, some 30 ms long. Like the peers, it reports the
/// best.
void time_steps(benchmark::State& state, const Case& setting) {
  std::vector<quadlaw::Trainer> trainers;
  for (int seed = 0; seed < setting.runs; ++seed) {
    trainers.push_back(setting.trainer(seed));
    trainers.back().advance_to(setting.warm_up);
  }
  const Index stretch = 64 * (1 + 6000000 / (setting.d * setting.width));
  const auto advance = [stretch](quadlaw::Trainer& trainer) {
    trainer.advance_to(trainer.step() + stretch);
  };
  double best = HUGE_VAL;
  Index expected = setting.warm_up;
  while (state.KeepRunning()) {
    const auto start = std::chrono::steady_clock::now();
    {
      std::vector<std::jthread> others;
      for (int run = 1; run < setting.runs; ++run)
        others.emplace_back(advance, std::ref(trainers[run]));
      advance(trainers[0]);
    }
    best = std::min(
        best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    expected += stretch;
  }
  if (trainers[0].step() != expected)
    state.SkipWithError("the run diverged, so its timing is void");
  state.counters["rate"] = static_cast<double>(stretch * setting.runs) / best;
}

void add_steps(const std::string& group, const Case& setting) {
  const bool large = setting.d * setting.width > 4000000;
  benchmark::RegisterBenchmark((group + '/' + setting.name()).c_str(), time_steps, setting)
      ->Iterations(large ? 6 : 12);
}

/// For the parts around the kernel. `prepare` returns the action to time.
template <class Prepare>
void add_part(const std::string& name, const Case& setting, Prepare prepare) {
  benchmark::RegisterBenchmark((name + '/' + setting.name()).c_str(),
                               [=](benchmark::State& state) {
                                 const auto action = prepare(setting);
                                 while (state.KeepRunning()) benchmark::DoNotOptimize(action());
                                 state.counters["rate"] =
                                     benchmark::Counter(static_cast<double>(state.iterations()),
                                                        benchmark::Counter::kIsRate);
                               })
      ->Iterations(setting.d > 10000 ? 1 : 5)
      ->UseRealTime();
}

void add_parts(const Case& setting) {
  add_part("start", setting, [](const Case& c) { return [c] { return c.trainer().step(); }; });
  add_part("observe", setting, [](const Case& c) {
    return [trainer = c.trainer()] { return trainer.observe().excess_risk; };
  });
  if (setting.algorithm != Algorithm::sgd) return;
  add_part("flow", setting, [](const Case& c) {
    return [spectrum = quadlaw::power_law_spectrum(c.law()), weights = c.weights()] {
      return quadlaw::population_flow(spectrum, weights, {0.25}).back();
    };
  });
}

void add_all(Algorithm algorithm, Precision precision) {
  for (const auto& [d, width] : {std::pair{256, 64}, {2048, 128}, {16384, 512}}) {
    add_steps("one", {algorithm, precision, d, width});
    if (precision == Precision::float64) add_parts({algorithm, precision, d, width});
    if (d == 256) continue;
    add_steps("threads", {algorithm, precision, d, width, 2});
    add_steps("seeds", {algorithm, precision, d, width, 1, 2});
  }
  for (const auto& [d, width] :
       {std::pair{255, 63}, {2047, 128}, {2048, 152}, {2048, 181}, {2048, 215}, {2048, 256}}) {
    add_steps("one", {algorithm, precision, d, width});
  }
  if (precision == Precision::float64) return;
  for (const Index d : {32768, 163840}) add_steps("one", {algorithm, precision, d, 128});
  add_steps("late", {algorithm, precision, 256, 64, 1, 1, 1000000, 0.1});
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  benchmark::AddCustomContext("vector_target", quadlaw::vector_target());
  for (const Algorithm algorithm : {Algorithm::sgd, Algorithm::stiefel}) {
    for (const Precision precision : {Precision::float32, Precision::float64})
      add_all(algorithm, precision);
  }
  benchmark::RunSpecifiedBenchmarks();
}
