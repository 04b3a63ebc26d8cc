// Free matrices with known eigenvectors, which is how the free algebra speaks of single entries.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "verify/prover/free_algebra.hpp"

namespace quadlaw::verify {

/// Some of the d coordinate axes, side by side. Blocks of different names are orthogonal.
inline FreeMatrix axes(const std::string& name, const Size& count) {
  return FreeMatrix::symbol(name, "d", count, Kind::block);
}

/// Σ_k value_k · e_k e_kᵀ on single axes e_k, plus any symmetric matrix on each other block.
inline FreeMatrix direct_sum(const std::string& name,
                             const std::vector<std::pair<FreeScalar, FreeMatrix>>& eigenpairs,
                             const std::vector<FreeMatrix>& blocks) {
  FreeMatrix sum = FreeMatrix::zero("d", "d");
  for (const auto& [value, axis] : eigenpairs) sum = sum + value * (axis * axis.transpose());
  for (const FreeMatrix& block : blocks) {
    const FreeMatrix part = FreeMatrix::symbol(name, block.cols(), block.cols(), Kind::symmetric);
    sum = sum + block * part * block.transpose();
  }
  return sum;
}

}  // namespace quadlaw::verify
