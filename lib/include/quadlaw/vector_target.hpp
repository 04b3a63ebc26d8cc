// The vector instruction set of the blocked kernel, which is chosen at run time.
#pragma once

#include <functional>
#include <string>

namespace quadlaw {

/// The one in use, such as "AVX2".
std::string vector_target();

/// Calls `action` once for each instruction set that this machine can run, with the kernel
/// switched to it. The switch is global, so nothing else may be training meanwhile.
void for_each_vector_target(const std::function<void()>& action);

}  // namespace quadlaw
