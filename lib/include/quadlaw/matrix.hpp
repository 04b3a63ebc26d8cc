// Names for Eigen's dense types.
#pragma once

#include <Eigen/Core>

namespace quadlaw {

using Index = Eigen::Index;

template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;

template <class T>
using Vector = Eigen::Matrix<T, Eigen::Dynamic, 1>;

template <class T>
using Diagonal = Eigen::DiagonalMatrix<T, Eigen::Dynamic>;

}  // namespace quadlaw
