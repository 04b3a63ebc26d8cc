// Compiles the primitives for each instruction set, and chooses among them at run time.
#include "kernel/primitives.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <numbers>
#include <string>
#include <utility>

#include "kernel/mills_ratio.hpp"

// Register tiles are arrays, which sizeless vectors cannot form; Arm machines use NEON. The other
// two targets would add to the build and offer nothing that these loops use.
#define HWY_DISABLED_TARGETS \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_AVX3_DL)
#define QUADLAW_UNROLL _Pragma("GCC unroll 16")

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/primitives.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "kernel/activations-inl.hpp"
#include "kernel/normals-inl.hpp"
#include "kernel/products-inl.hpp"

namespace quadlaw::kernel::HWY_NAMESPACE {

template <class T, std::size_t... kIndex>
constexpr Primitives<T> make_table(std::index_sequence<kIndex...>) {
  return {normals<T>,
          multiply<T>,

          carry<T>,
          {{{colour<kActivations[kIndex], T>, activate<kActivations[kIndex], T>}...}}};
}

template <class T>
constexpr Primitives<T> kTable = make_table<T>(std::make_index_sequence<kActivations.size()>());

const Primitives<float>* single_table() { return &kTable<float>; }
const Primitives<double>* double_table() { return &kTable<double>; }
const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace quadlaw::kernel::HWY_NAMESPACE

#if HWY_ONCE
#include "quadlaw/vector_target.hpp"

namespace quadlaw::kernel {

HWY_EXPORT(single_table);
HWY_EXPORT(double_table);
HWY_EXPORT(target_name);

template <>
const Primitives<float>& primitives() {
  return *HWY_DYNAMIC_DISPATCH(single_table)();
}

template <>
const Primitives<double>& primitives() {
  return *HWY_DYNAMIC_DISPATCH(double_table)();
}

const char* chosen_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace quadlaw::kernel

namespace quadlaw {

std::string vector_target() { return kernel::chosen_target(); }

void for_each_vector_target(const std::function<void()>& action) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } const restore;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    action();
  }
}

}  // namespace quadlaw
#endif
