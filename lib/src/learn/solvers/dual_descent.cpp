// One-against-rest SVMs in memory that is linear in the rows. The problem is libsvm's: for each
// class, maximise Σαᵢ − ½‖w‖² with w = Σαᵢyᵢxᵢ, 0 ≤ αᵢ ≤ c and Σαᵢyᵢ = 0. With βᵢ = αᵢyᵢ,
// regression is the same with a goal for yᵢ, βᵢ of either sign, and a cost of ε·|βᵢ|. The squared
// loss has no bounds on βᵢ, and a cost of λβᵢ²/2.
//
// It is dual coordinate descent, taken a block of rows at a time for all classes together, so that
// the work is matrix products. The equality is met by the method of multipliers, whose multiplier
// is the bias. The result does not depend on the thread count.

#include <cblas.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/random.hpp"
#include "learn/solvers/libsvm.hpp"
#include "learn/solvers/narrow_svm.hpp"
#include "learn/solvers/ridge.hpp"

namespace skelkern {
namespace {

constexpr std::size_t block_rows = 96;
constexpr int sweeps_per_block = 8;
// Strips are summed in this many groups, whatever the thread count.
constexpr std::size_t strip_groups = 16;
// The weight of the penalty on Σαᵢyᵢ. It acts as one more feature, of this squared length.
constexpr float penalty = 0.05F;
// The descent ends when a pass raises the objective by less than this share.
constexpr double least_gain = 1e-3;
constexpr int most_passes = 100;

class DualDescent {
 public:
  DualDescent(const UnitRows& rows, const TrainingSet& set, const SvmSettings& svm,
              const RunOptions& run)
      : rows_(rows),
        labels_(set.target->strata()),
        numbers_(set.numeric() ? set.target->goals() : std::vector<double>()),
        classes_(set.target->outputs()),
        squared_(svm.fits_by_squares(set)),
        c_(squared_ ? HUGE_VALF : static_cast<float>(svm.c)),
        ridge_(squared_ ? static_cast<float>(ridge_for(svm.c)) : 0),
        run_(run),
        betas_(rows.size() * classes_),
        imbalances_(classes_),
        weights_(classes_ * rows.width()),
        // Most rows belong to the rest, and a bias of −1 starts them on their margin.
        bias_(classes_, set.numeric() ? 0 : -1),
        partial_sums_(strip_groups) {}

  /// Returns by how much the objective rose.
  double improve(std::span<const std::size_t> block) {
    multiply(block);
    steps_.assign(block.size() * classes_, 0);
    double gain = 0;
    for (std::size_t machine = 0; machine < classes_; ++machine) gain += solve(block, machine);
    move_weights(block);
    return gain;
  }

  void update_multipliers() {
    for (std::size_t m = 0; m < classes_; ++m) bias_[m] += penalty * imbalances_[m];
  }

  void put_machines(LinearWeights& linear) const {
    linear.bias.values = bias_;
    for (std::size_t m = 0; m < classes_; ++m)
      rows_.direction({&weights_[m * rows_.width()], rows_.width()}, linear.direction(m));
  }

 private:
  /// Calls `use(group, strip, values)` with each strip of the chosen rows.
  template <class Use>
  void for_each_strip(std::span<const std::size_t> chosen, const Use& use) const {
    const auto& strips = rows_.strips();
    parallel_for(strip_groups, run_, {}, [&](std::size_t group) {
      thread_local std::vector<float> values;
      const std::size_t end = strips.size() * (group + 1) / strip_groups;
      for (std::size_t s = strips.size() * group / strip_groups; s < end; ++s) {
        rows_.fill(chosen, strips[s], values);
        use(group, strips[s], values.data());
      }
    });
  }

  /// Makes products_ the block's kernel, and below it a row of w·x for each machine.
  void multiply(std::span<const std::size_t> block) {
    const int n = static_cast<int>(block.size());
    products_.assign((n + classes_) * n, 0);
    for (auto& sums : partial_sums_) sums = products_;
    for_each_strip(block, [&](std::size_t group, const UnitRows::Strip& strip, const float* x) {
      const int width = static_cast<int>(strip.size);
      float* sums = partial_sums_[group].data();
      cblas_ssyrk(CblasRowMajor, CblasUpper, CblasNoTrans, n, width, 1, x, width, 1, sums, n);
      cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, static_cast<int>(classes_), n, width, 1,
                  &weights_[strip.first], static_cast<int>(rows_.width()), x, width, 1,
                  sums + block.size() * n, n);
    });
    for (const auto& sums : partial_sums_) {
      std::transform(sums.begin(), sums.end(), products_.begin(), products_.begin(), std::plus<>());
    }
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < i; ++j) products_[i * n + j] = products_[j * n + i];
    }
  }

  /// Coordinate descent within the block, on its kernel alone.
  double solve(std::span<const std::size_t> block, std::size_t machine) {
    const std::size_t n = block.size();
    float* decisions = &products_[(n + machine) * n];
    double& imbalance = imbalances_[machine];
    double gain = 0;
    for (std::size_t turn = 0; turn < sweeps_per_block * n; ++turn) {
      const std::size_t i = turn % n;
      const float* kernel = &products_[i * n];
      const bool regresses = !numbers_.empty();
      const double goal = regresses                                        ? numbers_[block[i]]
                          : labels_[block[i]] == static_cast<int>(machine) ? 1
                                                                           : -1;
      const float tube = regresses ? regression_tube : 0;
      float& beta = betas_[block[i] * classes_ + machine];
      const double slope =
          goal - (decisions[i] + bias_[machine] + penalty * imbalance) - ridge_ * beta;
      const float curvature = kernel[i] + penalty + ridge_;
      const bool either_sign = regresses || squared_;
      const float free = beta + static_cast<float>(slope) / curvature;
      const float best =
          std::clamp(free - std::clamp(free, -tube / curvature, tube / curvature),
                     either_sign || goal < 0 ? -c_ : 0, either_sign || goal > 0 ? c_ : 0);
      const float change = best - beta;
      if (change == 0) continue;
      gain += change * (slope - curvature * change / 2) - tube * (std::abs(best) - std::abs(beta));
      beta = best;
      imbalance += change;
      steps_[i * classes_ + machine] += change;
      cblas_saxpy(static_cast<int>(n), change, kernel, 1, decisions, 1);
    }
    return gain;
  }

  void move_weights(std::span<const std::size_t> block) {
    std::vector<std::size_t> moved;
    std::vector<float> steps;
    for (std::size_t i = 0; i < block.size(); ++i) {
      const auto own = std::span(steps_).subspan(i * classes_, classes_);
      if (std::all_of(own.begin(), own.end(), [](float step) { return step == 0; })) continue;
      moved.push_back(block[i]);
      steps.insert(steps.end(), own.begin(), own.end());
    }
    if (moved.empty()) return;
    for_each_strip(moved, [&](std::size_t, const UnitRows::Strip& strip, const float* x) {
      const int machines = static_cast<int>(classes_);
      const int width = static_cast<int>(strip.size);
      cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, machines, width,
                  static_cast<int>(moved.size()), 1, steps.data(), machines, x, width, 1,
                  &weights_[strip.first], static_cast<int>(rows_.width()));
    });
  }

  const UnitRows& rows_;
  std::span<const int> labels_;
  std::vector<double> numbers_;  // the goals of a regression
  std::size_t classes_;
  bool squared_;
  float c_;
  float ridge_;
  const RunOptions& run_;
  std::vector<float> betas_;        // rows × machines
  std::vector<double> imbalances_;  // Σαᵢyᵢ for each machine
  std::vector<float> weights_;      // machines × the rows' width
  std::vector<double> bias_;
  std::vector<std::vector<float>> partial_sums_;
  std::vector<float> products_;
  std::vector<float> steps_;  // block × machines: the changes in αᵢyᵢ
};

}  // namespace

void fit_by_descent(const UnitRows& rows, const TrainingSet& set, const SvmSettings& svm,
                    const RunOptions& run, LinearWeights& weights) {
  const SerialBlas serial_blas;
  DualDescent solver(rows, set, svm, run);
  auto order = first_places(rows.size());
  const auto block_at = [&](std::size_t first) {
    const auto rest = std::span(order).subspan(std::min(first, order.size()));
    return rest.first(std::min(block_rows, rest.size()));
  };

  Random random(1);
  double objective = 0;
  for (int pass = 1; pass <= most_passes; ++pass) {
    const std::string stage = "solving, pass " + std::to_string(pass);
    random.shuffle(order);
    double gain = 0;
    for (std::size_t first = 0; first < order.size(); first += block_rows) {
      rows.prefetch(block_at(first + block_rows));
      gain += solver.improve(block_at(first));
      run.progress(stage, first + block_at(first).size(), order.size());
    }
    solver.update_multipliers();
    objective += gain;
    if (gain <= least_gain * objective) return solver.put_machines(weights);
  }
  run.warn(fmt::format(
      "the solver was stopped after {} passes, still improving; a smaller classifier.c converges "
      "sooner",
      most_passes));
  solver.put_machines(weights);
}

}  // namespace skelkern
