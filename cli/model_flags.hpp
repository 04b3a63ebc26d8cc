// The flags that describe a teacher and a student, which several commands share.
#pragma once

#include <initializer_list>
#include <vector>

#include "cli/command.hpp"
#include "quadlaw/theory.hpp"

namespace quadlaw::cli {

/// Of α and β. Far beyond it, the later modes underflow.
inline constexpr Range kDecayRange{0, 10};

struct Model {
  PowerLaw law;
  Index width;
  double noise;
  double init_scale;
};

/// --alpha and --beta, either required or with defaults.
std::vector<Flag> decay_flags(bool required);

/// --d, --r, --width, --noise and --init-scale.
std::vector<Flag> size_flags();

std::vector<Flag> joined(std::initializer_list<std::vector<Flag>> lists);

/// Reads all of those, with their defaults.
Model read_model(const Arguments& arguments);

/// The steps that reach the schedule's time at this η, but at least 1000: enough for too large an
/// η to show itself.
double default_steps(const Schedule& schedule, double eta);

}  // namespace quadlaw::cli
