// The numeric guard: today's values of a fixed set of quantities, against the committed ones.
#pragma once

#include <iosfwd>
#include <map>
#include <string>
#include <vector>

namespace quadlaw::reports {

struct Quantity {
  std::string name;
  double value;
  double allowance;  ///< on the relative change. It lives in the code, so no file can loosen it.
};

/// Computes them all, in about a second.
std::vector<Quantity> measure_quantities(int threads = 0);

using Baseline = std::map<std::string, double>;

/// Throws std::invalid_argument, naming the cause, if the text is not a baseline.
Baseline parse_baseline(std::istream& text);

/// One quantity a line, sorted, with every digit.
std::string format_baseline(const Baseline& baseline);

/// A line for each quantity that moved beyond its allowance, is new, or is no longer computed.
std::vector<std::string> baseline_changes(const Baseline& stored,
                                          const std::vector<Quantity>& today);

/// Accepts those changes. The other values stay as stored, so the diff shows only what moved.
Baseline accept_changes(const Baseline& stored, const std::vector<Quantity>& today);

}  // namespace quadlaw::reports
