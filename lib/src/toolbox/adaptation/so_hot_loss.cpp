#include "toolbox/adaptation/so_hot_loss.hpp"

#include <lbfgs.h>

#include "learn/selection/calibration.hpp"

namespace skelkern {
namespace {

constexpr double classifier_decay = 1e-3;
constexpr double map_decay = 1e-2;

arma::mat about_mean(arma::mat columns) {
  columns.each_col() -= arma::vec(arma::mean(columns, 1));
  return columns;
}

// Adds `sign` times the mean of ⟨a, b⟩^order over all pairs of columns, and its gradient for a.
double add_kernel_mean(const arma::mat& a, const arma::mat& b, int order, double sign,
                       arma::mat& by_a) {
  arma::mat powers = b.t() * a;
  const double share = sign / powers.n_elem;
  double sum = 0;
  for (double& entry : powers) {
    const double product = entry;
    for (int r = 2; r < order; ++r) entry *= product;
    sum += entry * product;
  }
  by_a += (2 * order * share) * b * powers;
  return share * sum;
}

}  // namespace

SetGap moment_gap(const arma::mat& x, const arma::mat& y, int order) {
  SetGap gap{0, arma::mat(arma::size(x), arma::fill::zeros),
             arma::mat(arma::size(y), arma::fill::zeros)};
  if (order == 1) {
    const arma::vec apart = arma::vec(arma::mean(x, 1)) - arma::vec(arma::mean(y, 1));
    gap.by_x.each_col() += arma::vec(apart * (2.0 / x.n_cols));
    gap.by_y.each_col() -= arma::vec(apart * (2.0 / y.n_cols));
    gap.value = arma::dot(apart, apart);
    return gap;
  }
  const arma::mat a = about_mean(x);
  const arma::mat b = about_mean(y);
  gap.value += add_kernel_mean(a, a, order, 1, gap.by_x);
  gap.value += add_kernel_mean(a, b, order, -1, gap.by_x);
  gap.value += add_kernel_mean(b, b, order, 1, gap.by_y);
  gap.value += add_kernel_mean(b, a, order, -1, gap.by_y);
  return {gap.value, about_mean(gap.by_x), about_mean(gap.by_y)};
}

struct SoHotLoss::Unknowns {
  arma::mat drift{};  // S less its start
  arma::mat delta{};
  arma::mat weights{};
  arma::mat bias{};

  arma::mat source_map() const { return drift + arma::eye(arma::size(drift)); }
};

SoHotLoss::SoHotLoss(arma::mat points, const TrainingSet& set, std::size_t first_target,
                     const AlignmentOptions& settings)
    : points_(std::move(points)),
      targets_(arma::find(arma::conv_to<arma::uvec>::from(set.rows) >= first_target)),
      target_points_(points_.cols(targets_)),
      labels_(set.classes().labels),
      shares_(set.size()),
      settings_(settings) {
  settings_.dimensions = std::min(settings.dimensions, static_cast<int>(points_.n_rows));
  const std::size_t targets = targets_.n_elem;
  std::vector<std::vector<arma::uword>> members(2 * set.classes().count);
  for (std::size_t i = 0; i < set.size(); ++i) {
    const bool target = set.rows[i] >= first_target;
    members[2 * set.classes().labels[i] + (target ? 1 : 0)].push_back(i);
    shares_[i] = 0.5 / static_cast<double>(target ? targets : set.size() - targets);
  }
  for (int c = 0; c < set.classes().count; ++c)
    members_.emplace_back(arma::uvec(members[2 * c]), arma::uvec(members[2 * c + 1]));
}

std::size_t SoHotLoss::size() const {
  return 2 * settings_.dimensions * points_.n_rows + members_.size() * (settings_.dimensions + 1);
}

std::vector<double> SoHotLoss::minimum(int steps) const {
  const int count = static_cast<int>(size());
  const std::unique_ptr<double, void (*)(double*)> at(lbfgs_malloc(count), lbfgs_free);
  if (!at) throw std::bad_alloc();
  std::fill_n(at.get(), count, 0.0);
  lbfgs_parameter_t options;
  lbfgs_parameter_init(&options);
  options.max_iterations = steps;
  options.m = 4;  // a longer memory costs more than the loss itself, and gains nothing
  const auto evaluate = [](void* loss, const double* x, double* gradient, int, double) {
    return (**static_cast<const SoHotLoss**>(loss))(x, gradient);
  };
  const SoHotLoss* self = this;
  // Any other stop, at the last step or in a line search that gains no more, leaves the best point.
  if (lbfgs(count, at.get(), nullptr, evaluate, nullptr, &self, &options) == LBFGSERR_OUTOFMEMORY)
    throw std::bad_alloc();
  return {at.get(), at.get() + count};
}

SoHotLoss::Unknowns SoHotLoss::unflattened(const double* next) const {
  const auto take = [&](arma::uword rows, arma::uword columns) {
    return arma::mat(std::exchange(next, next + rows * columns), rows, columns);
  };
  const arma::uword d = settings_.dimensions;
  return {take(d, points_.n_rows), take(d, points_.n_rows), take(members_.size(), d),
          take(members_.size(), 1)};
}

double SoHotLoss::alignment(const arma::mat& mapped, arma::mat& by_mapped) const {
  double sum = 0;
  for (const auto& [source, target] : members_) {
    if (source.empty() || target.empty()) continue;
    for (int order = 1; order <= settings_.order; ++order) {
      const double weight =
          (order == 1 ? settings_.mean_weight : settings_.scatter_weight) / members_.size();
      if (weight == 0) continue;
      const SetGap gap = moment_gap(mapped.cols(source), mapped.cols(target), order);
      sum += weight * gap.value;
      by_mapped.cols(source) += weight * gap.by_x;
      by_mapped.cols(target) += weight * gap.by_y;
    }
  }
  return sum;
}

double SoHotLoss::operator()(const double* parameters, double* gradient) const {
  const Unknowns at = unflattened(parameters);
  arma::mat mapped = at.source_map() * points_;
  mapped.cols(targets_) += at.delta * target_points_;
  arma::mat errors = at.weights * mapped;
  arma::mat by_mapped = mapped;
  double loss = classifier_decay * arma::dot(at.weights, at.weights) +
                map_decay * (arma::dot(at.drift, at.drift) + arma::dot(at.delta, at.delta));
  for (arma::uword i = 0; i < mapped.n_cols; ++i) {
    errors.col(i) += at.bias;
    arma::vec chances(probabilities({errors.colptr(i), errors.n_rows}, 1));
    const double excess = std::max(arma::dot(mapped.col(i), mapped.col(i)) - 1, 0.0);
    loss += shares_[i] * (excess * excess - std::log(chances[labels_[i]]));
    chances[labels_[i]] -= 1;
    errors.col(i) = shares_[i] * chances;
    by_mapped.col(i) *= 4 * shares_[i] * excess;
  }
  by_mapped += at.weights.t() * errors;
  loss += alignment(mapped, by_mapped);

  const auto put = [&](const arma::mat& part) {
    gradient = std::copy(part.begin(), part.end(), gradient);
  };
  put(by_mapped * points_.t() + 2 * map_decay * at.drift);
  put(by_mapped.cols(targets_) * target_points_.t() + 2 * map_decay * at.delta);
  put(errors * mapped.t() + 2 * classifier_decay * at.weights);
  put(arma::sum(errors, 1));
  return loss;
}

arma::mat SoHotLoss::target_classifier(const std::vector<double>& parameters) const {
  const Unknowns at = unflattened(parameters.data());
  const arma::mat map = at.source_map() + at.delta;
  return arma::join_rows(arma::mat(at.weights * map), at.bias);
}

}  // namespace skelkern
