#include "learn/solvers/ridge.hpp"

#include <map>

#include "base/fail.hpp"

namespace skelkern {

// With A = (K + λI)⁻¹ and α = A·Y, leaving out group g predicts Y_g − (A_gg)⁻¹·α_g.
arma::mat held_out_ridge_scores(arma::mat kernel, const TrainingSet& set, double c) {
  kernel += 1;  // an intercept
  kernel.diag() += std::max(1 / (2 * c), 1e-3);
  arma::mat inverse;
  // Between clips that are nearly alike, rounding can leave the kernel indefinite.
  for (double more = 0.1; !arma::inv_sympd(inverse, arma::symmatu(kernel)); more *= 10) {
    if (more > 1e9) fail("cannot tune: the clips' kernel is not finite");
    kernel.diag() += more;
  }
  const auto goals = set.target->goals();
  arma::mat targets = arma::mat(goals.data(), goals.size() / set.size(), set.size()).t();
  std::map<int, std::vector<arma::uword>> groups;
  for (arma::uword i = 0; i < set.size(); ++i) groups[set.groups[i]].push_back(i);
  const arma::mat alpha = inverse * targets;
  for (const auto& group : groups) {
    const arma::uvec members(group.second);
    targets.rows(members) -=
        arma::inv_sympd(arma::mat(inverse(members, members))) * alpha.rows(members);
  }
  return targets.t();
}

}  // namespace skelkern
