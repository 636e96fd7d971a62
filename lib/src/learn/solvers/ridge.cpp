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

static arma::mat ridged(arma::mat kernel, double c) {
  kernel += 1;  // an intercept
  kernel.diag() += ridge_for(c);
  return kernel;
}

Machines train_ridge(const arma::mat& kernel, const TrainingSet& set, double c) {
  const arma::mat system = ridged(kernel, c);
  arma::mat weights = goals_of(set);
  if (arma::mat root; arma::chol(root, system)) {  // a third of the work of the inverse
    weights = arma::solve(arma::trimatl(root.t()), weights, arma::solve_opts::fast);
    weights = arma::solve(arma::trimatu(root), weights, arma::solve_opts::fast);
  } else {
    weights = steady_inverse(system) * weights;
  }
  return {weights, arma::sum(weights, 0).t()};
}

arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c) {
  arma::mat scores = goals_of(set);
  const arma::mat inverse = steady_inverse(ridged(std::move(kernel), c));
  const arma::mat weights = inverse * scores;
  for (const arma::uvec& members : groups_of(set))
    scores.rows(members) -=
        steady_inverse<double>(inverse(members, members)) * weights.rows(members);
  return scores.t();
}

}  // namespace skelkern
