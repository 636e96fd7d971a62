#include "learn/solvers/ridge.hpp"

#include <map>

#include "base/places.hpp"

namespace skelkern {

std::vector<arma::uvec> groups_of(const TrainingSet& set) {
  std::map<int, std::vector<arma::uword>> groups;
  for (arma::uword i = 0; i < set.size(); ++i) groups[set.groups[i]].push_back(i);
  return each_of(groups, [](const auto& group) { return arma::uvec(group.second); });
}

arma::mat goals_of(const TrainingSet& set) {
  const auto goals = set.target->goals();
  return arma::mat(goals.data(), goals.size() / set.size(), set.size()).t();
}

static arma::mat ridge_inverse(arma::mat kernel, double c) {
  kernel += 1;  // an intercept
  kernel.diag() += ridge_for(c);
  return steady_inverse(std::move(kernel));
}

Machines train_ridge(const arma::mat& kernel, const TrainingSet& set, double c) {
  const arma::mat weights = ridge_inverse(kernel, c) * goals_of(set);
  return {weights, arma::sum(weights, 0).t()};
}

arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c) {
  arma::mat scores = goals_of(set);
  const arma::mat inverse = ridge_inverse(std::move(kernel), c);
  const arma::mat weights = inverse * scores;
  for (const arma::uvec& members : groups_of(set))
    scores.rows(members) -=
        steady_inverse<double>(inverse(members, members)) * weights.rows(members);
  return scores.t();
}

}  // namespace skelkern
