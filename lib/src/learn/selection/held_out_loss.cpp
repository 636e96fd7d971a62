#include "learn/selection/held_out_loss.hpp"

#include "base/places.hpp"
#include "learn/kernels/metric.hpp"
#include "learn/solvers/ridge.hpp"

namespace skelkern {

HeldOutLoss::HeldOutLoss(arma::fmat kernels, const TrainingSet& set, double c)
    : kernels_(std::move(kernels)),
      triangle_(arma::trimatu_ind(arma::size(set.size(), set.size()))),
      set_(set),
      goals_(arma::conv_to<arma::fmat>::from(goals_of(set))),
      groups_(groups_of(set)),
      ridge_(static_cast<float>(ridge_for(c))) {}

// With A = (K + λI)⁻¹, α = A·Y and B the groups' blocks of A, the held-out scores miss by R = B⁻¹α.
// If U is B⁻¹ times the loss's slope by R, its slope by K is A·blocks(U·Rᵀ)·A − A·U·αᵀ.
HeldOutLoss::Value HeldOutLoss::find(const arma::vec& weights, bool with_gradient) const {
  const arma::uword n = set_.size();
  arma::fvec flat(kernels_.n_rows, arma::fill::zeros);
  for (arma::uword part = 0; part < weights.n_elem; ++part) {
    if (weights[part] > 0) flat += static_cast<float>(weights[part]) * kernels_.unsafe_col(part);
  }
  arma::fmat kernel(n, n, arma::fill::none);
  kernel(triangle_) = flat;
  kernel = arma::symmatu(kernel);
  arma::fvec scales = kernel.diag();
  scales.transform([](float square) { return inverse_length(std::sqrt(square)); });
  for (arma::uword j = 0; j < n; ++j) kernel.col(j) %= scales * scales[j];

  arma::fmat ridged = kernel + 1;  // an intercept
  ridged.diag() += ridge_;
  const arma::fmat inverse = steady_inverse(std::move(ridged));
  const arma::fmat alphas = inverse * goals_;
  const auto blocks = each_of(groups_, [&](const arma::uvec& members) {
    return steady_inverse<float>(inverse(members, members));
  });
  const auto over_blocks = [&](arma::fmat rows) {
    for (std::size_t g = 0; g < groups_.size(); ++g)
      rows.rows(groups_[g]) = blocks[g] * rows.rows(groups_[g]);
    return rows;
  };
  const arma::fmat misses = over_blocks(alphas);
  const auto scores = arma::conv_to<arma::mat>::from((goals_ - misses).t());
  const Loss loss = set_.target->loss({scores.memptr(), scores.n_elem});
  Value value{.weights = weights,
              .each = loss.each,
              .slopes = arma::mat(loss.slopes.data(), scores.n_rows, n).t()};
  value.loss = arma::accu(value.each);
  if (!with_gradient) return value;

  const arma::fmat pulls = over_blocks(arma::conv_to<arma::fmat>::from(-value.slopes));
  // It is left·rightᵀ. A group's block has no more rank than there are members, or outputs.
  arma::fmat left = inverse * pulls;
  arma::fmat right = -alphas;
  const auto rank_of = [&](const arma::uvec& members) {
    return std::min(members.n_elem, goals_.n_cols);
  };
  arma::uword width = left.n_cols;
  for (const arma::uvec& members : groups_) width += rank_of(members);
  arma::uword next = left.n_cols;
  left.resize(n, width);
  right.resize(n, width);
  for (const arma::uvec& members : groups_) {
    const arma::span own(next, next + rank_of(members) - 1);
    const arma::fmat columns = inverse.cols(members);
    const arma::fmat pulled = columns * pulls.rows(members);
    const bool few = members.n_elem < goals_.n_cols;
    left.cols(own) = few ? arma::fmat(pulled * misses.rows(members).t()) : pulled;
    right.cols(own) = few ? columns : arma::fmat(columns * misses.rows(members));
    next += rank_of(members);
  }
  arma::fmat slope = left * right.t();
  // Back through the scaling of each row to length 1.
  const arma::fmat along = slope % kernel;
  const arma::fvec stretch = (arma::sum(along, 1) + arma::sum(along, 0).t()) / 2;
  slope.diag() -= stretch;
  for (arma::uword j = 0; j < n; ++j) slope.col(j) %= scales * scales[j];
  slope += slope.t();
  slope.diag() /= 2;
  value.gradient = arma::conv_to<arma::vec>::from(kernels_.t() * arma::fvec(slope(triangle_)));
  return value;
}

}  // namespace skelkern
