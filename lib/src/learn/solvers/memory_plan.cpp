#include "learn/solvers/memory_plan.hpp"

#include <algorithm>
#include <cstdint>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "learn/kernels/halves.hpp"
#include "learn/kernels/unit_rows.hpp"

namespace skelkern {
namespace {

using Place = NarrowRows::Place;

// Fewer than this cannot tell settings apart.
constexpr std::size_t fewest_tuning_clips = 200;

std::size_t half_count(const Columns& columns) {
  return columns.parts.size() * (columns.mirror.empty() ? 1 : 2);
}

// A batch of rows, and the descriptors' own workspace.
std::size_t describing_bytes(const Columns& columns) { return 4'000'000 + 48 * columns.size(); }

// The classifier's directions, and the two copies that are made to save them.
std::size_t model_bytes(std::size_t directions, const Columns& columns) {
  return 3 * sizeof(float) * (directions + 1) * columns.size();
}

// For each pair of clips: the centred halves and the fused kernel in double precision, and then
// either ridge's inverse or libsvm's table and caches.
std::size_t fitting_bytes(std::size_t clips, const Columns& columns) {
  return clips * clips * (8 * half_count(columns) + 32);
}

// A thread describes clips, and later multiplies a panel of their features.
std::size_t kernel_thread_bytes(std::size_t clips, const Columns& columns) {
  return describing_bytes(columns) + sizeof(float) * clips * (clips + 1536);
}

struct KernelNeeds {
  std::size_t shared = 0;  // the features and their Gram matrices
  std::size_t per_split = 0;
};

KernelNeeds kernel_needs(std::size_t clips, const Columns& columns, int classes,
                         Strategy strategy) {
  const std::size_t directions = std::min<std::size_t>(machine_count(strategy, classes), clips);
  const std::size_t panels = clips * 16'000;
  return {.shared = clips * sizeof(float) * (columns.size() + clips * half_count(columns)) +
                    panels + 2 * describing_bytes(columns),
          .per_split = fitting_bytes(clips, columns) + model_bytes(directions + 24, columns)};
}

class Planner {
 public:
  Planner(const TrainingSet& set, const Columns& columns)
      : set_(set),
        columns_(columns),
        width_(HalfBasis(columns, NarrowRows::run_length).size()),
        class_sizes_(set.classes().count) {
    for (const int label : set.classes().labels) ++class_sizes_[label];
    std::sort(class_sizes_.rbegin(), class_sizes_.rend());
  }

  /// The most that the plan holds at any time, with `threads` threads.
  std::size_t peak(const MemoryPlan& plan, std::size_t threads) const {
    const auto narrow = [&](std::size_t clips) {
      return plan.place == Place::memory ? clips * NarrowRows::bytes_for(width_) : 0;
    };
    const std::size_t sample = plan.tuning_clips;
    const std::size_t tuning = narrow(sample) + fitting_bytes(sample, columns_) +
                               sample * sample * sizeof(float) * half_count(columns_);
    const std::size_t solving =
        narrow(set_.size()) + (plan.solver == Solver::pairs ? pairs(threads) : descent());
    const std::size_t basis_and_sums = 100 * width_;
    return std::max(tuning, solving) + basis_and_sums + threads * describing_bytes(columns_);
  }

 private:
  std::size_t descent() const {
    const std::size_t machines = set_.classes().count;
    const std::size_t block_products = 4'000'000;
    return (set_.size() + width_) * machines * sizeof(float) + block_products +
           model_bytes(machines, columns_);
  }

  std::size_t pairs(std::size_t threads) const {
    std::size_t own_blocks = 0;
    for (const std::size_t size : class_sizes_) own_blocks += size * size * sizeof(float);
    const std::size_t pair = class_sizes_[0] + class_sizes_[1];
    const std::size_t one_pair = pair * (32 * pair + UnitRows::strip_width * sizeof(float));
    return own_blocks + threads * one_pair +
           model_bytes(machine_count(Strategy::one_against_one, set_.classes().count), columns_);
  }

  const TrainingSet& set_;
  const Columns& columns_;
  std::size_t width_;
  std::vector<std::size_t> class_sizes_;  // largest first
};

/// Best first. Time on disk is given up before any tuning is.
std::vector<MemoryPlan> narrow_plans(std::size_t clips, const SvmSettings& svm,
                                     const Tuning& tuning) {
  std::vector<Solver> solvers;
  if (svm.strategy == Strategy::one_against_one && svm.solver != Solver::descent) {
    solvers.push_back(Solver::pairs);
  }
  if (svm.solver != Solver::pairs) solvers.push_back(Solver::descent);
  std::vector<MemoryPlan> plans;
  for (const Solver solver : solvers) {
    for (std::size_t sample = std::min(clips, tuning.most_clips);; sample = sample * 3 / 4) {
      for (const Place place : {Place::memory, Place::disk})
        plans.push_back({solver, place, sample});
      if (sample <= fewest_tuning_clips) break;
    }
  }
  return plans;
}

}  // namespace

std::size_t splits_in_memory(std::size_t clips, const Columns& columns, int classes,
                             const RunOptions& run) {
  const auto needs = kernel_needs(clips, columns, classes, Strategy::one_against_one);
  const std::size_t budget = working_memory(run);
  const std::size_t threads = std::max(kernel_threads(clips, columns, run).threads, 2);
  const std::size_t spare = budget - std::min(budget, needs.shared);
  if (spare < needs.per_split) return 0;
  const std::size_t further_threads = (threads - 2) * kernel_thread_bytes(clips, columns);
  return std::max<std::size_t>((spare - further_threads) / needs.per_split, 1);
}

RunOptions kernel_threads(std::size_t clips, const Columns& columns, const RunOptions& run) {
  // Freed workspace may stay with its thread, so it counts beside the first split's.
  const auto needs = kernel_needs(clips, columns, 2, Strategy::one_against_rest);
  const std::size_t budget = working_memory(run);
  const std::size_t spare = budget - std::min(budget, needs.shared + needs.per_split);
  return with_threads_up_to(2 + spare / 2 / kernel_thread_bytes(clips, columns), run);
}

RunOptions require_kernel_memory(std::size_t clips, const Columns& columns, int classes,
                                 std::size_t held, const RunOptions& run) {
  const auto needs = kernel_needs(clips, columns, classes, Strategy::one_against_rest);
  return threads_that_fit(
      held + needs.shared, needs.per_split,
      fmt::format("the kernel of {} clips of {} dimensions", clips, columns.size()), run);
}

MemoryPlan plan_memory(const TrainingSet& set, const Columns& columns, const SvmSettings& svm,
                       const Tuning& tuning, const RunOptions& run) {
  const std::size_t budget = working_memory(run);
  std::size_t least = SIZE_MAX;
  if (svm.solver == Solver::automatic || svm.solver == Solver::libsvm) {
    const auto needs = kernel_needs(set.size(), columns, set.classes().count, svm.strategy);
    least = needs.shared + needs.per_split;
    if (least <= budget)
      return {.solver = Solver::libsvm,
              .threads = kernel_threads(set.size(), columns, run).threads};
  }
  if (svm.solver != Solver::libsvm) {
    const Planner planner(set, columns);
    for (MemoryPlan plan : narrow_plans(set.size(), svm, tuning)) {
      least = std::min(least, planner.peak(plan, 1));
      if (least > budget) continue;
      while (plan.threads < thread_count(run) && planner.peak(plan, plan.threads + 1) <= budget) {
        ++plan.threads;
      }
      return plan;
    }
  }
  refuse_memory(
      least, fmt::format("training on {} clips of {} dimensions", set.size(), columns.size()), run);
}

}  // namespace skelkern
