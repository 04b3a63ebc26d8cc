// The list of activations. quadlaw/activation.hpp has their mathematics.
#pragma once

#include <array>

namespace quadlaw {

enum class Activation { quadratic, relu2, gelu };

inline constexpr std::array kActivations{Activation::quadratic, Activation::relu2,
                                         Activation::gelu};

}  // namespace quadlaw
