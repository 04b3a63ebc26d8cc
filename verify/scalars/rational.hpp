// Exact rationals and high-precision reals, as Eigen scalars.
#pragma once

#include <boost/multiprecision/eigen.hpp>
#include <boost/multiprecision/gmp.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include "quadlaw/matrix.hpp"

namespace quadlaw::verify {

using Rational = boost::multiprecision::number<boost::multiprecision::gmp_rational,
                                               boost::multiprecision::et_off>;

/// 60 decimal digits. The precision is part of the type, so it holds on every thread.
using Real = boost::multiprecision::number<boost::multiprecision::mpfr_float_backend<60>,
                                           boost::multiprecision::et_off>;

using RationalMatrix = Matrix<Rational>;
using RealMatrix = Matrix<Real>;

}  // namespace quadlaw::verify
