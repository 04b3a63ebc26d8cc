// Preconditioned conjugate gradients on the factor U, with exact line searches.
#include <array>
#include <numeric>
#include <utility>

#include "alignment/problem.hpp"

namespace quadlaw::phase2 {
namespace {

constexpr int kIterationsInRound = 150;

double dot(const Matrix<double>& a, const Matrix<double>& b) { return a.cwiseProduct(b).sum(); }

/// The first t > 0 at which c₀ + c₁t + c₂t² + c₃t³, the slope along a descent line, reaches zero.
double line_minimum(const std::array<double, 4>& c) {
  const auto falling = [&](double t) { return c[0] + t * (c[1] + t * (c[2] + t * c[3])) < 0; };
  double low = 0;
  double high = 0x1p-10;  // a well preconditioned step is near 1
  while (falling(high)) low = std::exchange(high, 2 * high);
  for (int k = 0; k < 50; ++k) {
    const double middle = std::midpoint(low, high);
    (falling(middle) ? low : high) = middle;
  }
  return low;
}

/// Along U + tD the residual is ρ − tp − t²q, so the objective is a quartic in t.
void move_along(const Problem& problem, const Matrix<double>& direction, Iterate& at) {
  const Matrix<double> change = problem.features.times(direction, at.outputs.rows());
  const Vector<double> p = centred(2 * at.outputs.cwiseProduct(change).rowwise().sum());
  const Vector<double> q = centred(change.rowwise().squaredNorm());
  const double t =
      line_minimum({problem.mu * dot(at.factor, direction) - at.residual.dot(p),
                    problem.mu * direction.squaredNorm() + p.dot(p) - 2 * at.residual.dot(q),
                    3 * p.dot(q), 2 * q.dot(q)});
  at.factor += t * direction;
  at.outputs += t * change;
  at.residual -= t * (p + t * q);
}

}  // namespace

Vector<double> centred(const Vector<double>& v) {
  const Vector<double> shifted = v.array() - v[0];
  return shifted.array() - shifted.mean();
}

Iterate::Iterate(const Problem& problem, Matrix<double> u)
    : factor(std::move(u)),
      outputs(problem.features.times(factor, problem.labels.size())),
      residual(centred(problem.labels)) {
  if (factor.cols() > 0) residual -= centred(outputs.rowwise().squaredNorm());
}

bool descend(const Problem& problem, Iterate& at, double accuracy,
             const std::function<bool()>& keep_going) {
  if (at.factor.cols() == 0) return true;
  // For Gaussian features, half the Hessian is about μ + 4 c_i ‖Zu_j‖² at entry (i, j) of U, where
  // c_i is the variance of feature i and the outputs Zu_j are orthogonal.
  Matrix<double> curvature(at.factor.rows(), at.factor.cols());
  for (Index j = 0; j < curvature.cols(); ++j) {
    curvature.col(j) =
        problem.mu + 4 * at.outputs.col(j).squaredNorm() * problem.features.variances().array();
  }
  Matrix<double> direction = Matrix<double>::Zero(at.factor.rows(), at.factor.cols());
  Matrix<double> last_gradient = direction;
  double last_gain = HUGE_VAL;
  for (int k = 0; k < kIterationsInRound; ++k) {
    if (keep_going && !keep_going()) return false;
    Matrix<double> gradient =  // half of it
        problem.mu * at.factor -
        2 * problem.features.transposed_times(at.residual.asDiagonal() * at.outputs);
    const Matrix<double> scaled = gradient.cwiseQuotient(curvature);
    const double gain = dot(gradient, scaled);
    if (!(gain > square(accuracy) * at.objective(problem.mu))) break;
    const double polak_ribiere = std::max(0.0, (gain - dot(last_gradient, scaled)) / last_gain);
    direction = polak_ribiere * direction - scaled;
    move_along(problem, direction, at);
    last_gradient = std::move(gradient);
    last_gain = gain;
  }
  return true;
}

Iterate pruned(const Problem& problem, const Iterate& at) {
  const Eigensystem turn = eigensystem(weighted_gram(at.factor, problem.features.variances()));
  Iterate turned(problem, product(at.factor, turn.vectors));
  Matrix<double> kept(turned.factor.rows(), turned.factor.cols());
  Index count = 0;
  for (Index j = kept.cols() - 1; j >= 0; --j) {
    const Vector<double> share = centred(turned.outputs.col(j).cwiseAbs2());
    const double loss = share.dot(2 * turned.residual + share);
    if (loss > problem.mu * turned.factor.col(j).squaredNorm()) {
      kept.col(kept.cols() - ++count) = turned.factor.col(j);
    } else {
      turned.residual += share;
    }
  }
  return {problem, kept.rightCols(count)};
}

}  // namespace quadlaw::phase2
