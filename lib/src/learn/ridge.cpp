#include "learn/ridge.hpp"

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
  arma::mat targets(set.size(), set.classes, arma::fill::value(-1));
  std::map<int, std::vector<arma::uword>> groups;
  for (arma::uword i = 0; i < set.size(); ++i) {
    targets(i, set.labels[i]) = 1;
    groups[set.groups[i]].push_back(i);
  }
  const arma::mat alpha = inverse * targets;
  for (const auto& group : groups) {
    const arma::uvec members(group.second);
    targets.rows(members) -=
        arma::inv_sympd(arma::mat(inverse(members, members))) * alpha.rows(members);
  }
  return targets.t();
}

double capped_margin(const arma::mat& scores, const std::vector<int>& labels) {
  constexpr double cap = 0.3;
  double sum = 0;
  for (arma::uword clip = 0; clip < scores.n_cols; ++clip) {
    arma::vec rivals = scores.col(clip);
    const double own = std::exchange(rivals[labels[clip]], -arma::datum::inf);
    sum += std::min(cap, own - rivals.max());
  }
  return sum / scores.n_cols;
}

}  // namespace skelkern
