#include "learn/solvers/ridge.hpp"

#include <map>

#include "base/fail.hpp"

namespace skelkern {
namespace {

// Between rows that are nearly alike, rounding can leave a kernel indefinite.
template <class Real>
arma::Mat<Real> steady_inverse(arma::Mat<Real> matrix) {
  arma::Mat<Real> inverse;
  for (Real more = 0.1; !arma::inv_sympd(inverse, arma::symmatu(matrix)); more *= 10) {
    if (more > 1e9) fail("nothing can be learnt: the kernel of the training data is not finite");
    matrix.diag() += more;
  }
  return inverse;
}

}  // namespace

template <class Real>
Ridge<Real>::Ridge(Matrix kernel, Real penalty, const Matrix& goals) {
  kernel.diag() += penalty;
  inverse_ = steady_inverse(std::move(kernel));
  weights_ = inverse_ * goals;
}

template <class Real>
arma::Mat<Real> Ridge<Real>::errors_without(const arma::uvec& members) const {
  return steady_inverse<Real>(inverse_(members, members)) * weights_.rows(members);
}

template <class Real>
arma::Mat<Real> Ridge<Real>::weights_without(const arma::uvec& members) const {
  return weights_ - inverse_.cols(members) * errors_without(members);
}

template class Ridge<float>;

arma::mat goals_of(const TrainingSet& set) {
  const auto goals = set.target->goals();
  return arma::mat(goals.data(), goals.size() / set.size(), set.size()).t();
}

arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c) {
  kernel += 1;  // an intercept
  arma::mat scores = goals_of(set);
  const Ridge<double> ridge(std::move(kernel), std::max(1 / (2 * c), 1e-3), scores);
  std::map<int, std::vector<arma::uword>> groups;
  for (arma::uword i = 0; i < set.size(); ++i) groups[set.groups[i]].push_back(i);
  for (const auto& group : groups) {
    const arma::uvec members(group.second);
    scores.rows(members) -= ridge.errors_without(members);
  }
  return scores.t();
}

}  // namespace skelkern
