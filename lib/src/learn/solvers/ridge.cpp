#include "learn/solvers/ridge.hpp"

#include <map>

#include "base/fail.hpp"

namespace skelkern {
namespace {

// Between rows that are nearly alike, rounding can leave a kernel indefinite.
arma::mat steady_inverse(arma::mat matrix) {
  arma::mat inverse;
  for (double more = 0.1; !arma::inv_sympd(inverse, arma::symmatu(matrix)); more *= 10) {
    if (more > 1e9) fail("nothing can be learnt: the kernel of the training data is not finite");
    matrix.diag() += more;
  }
  return inverse;
}

}  // namespace

arma::mat goals_of(const TrainingSet& set) {
  const auto goals = set.target->goals();
  return arma::mat(goals.data(), goals.size() / set.size(), set.size()).t();
}

arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c) {
  kernel += 1;  // an intercept
  arma::mat scores = goals_of(set);
  kernel.diag() += std::max(1 / (2 * c), 1e-3);
  const arma::mat inverse = steady_inverse(std::move(kernel));
  const arma::mat weights = inverse * scores;
  std::map<int, std::vector<arma::uword>> groups;
  for (arma::uword i = 0; i < set.size(); ++i) groups[set.groups[i]].push_back(i);
  for (const auto& group : groups) {
    const arma::uvec members(group.second);
    scores.rows(members) -= steady_inverse(inverse(members, members)) * weights.rows(members);
  }
  return scores.t();
}

}  // namespace skelkern
