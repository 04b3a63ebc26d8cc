#pragma once

namespace quadlaw {

struct Interval {
  double low;
  double high;
};

}  // namespace quadlaw
