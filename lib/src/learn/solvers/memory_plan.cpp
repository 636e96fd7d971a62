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
  const auto has_odd_half = [&](const Part& part) {
    for (std::size_t i = part.first; !columns.mirror.empty() && i < part.first + part.size; ++i) {
      if (columns.mirror.twin[i] != i || columns.mirror.sign[i] < 0) return true;
    }
    return false;
  };
  return columns.parts.size() + std::ranges::count_if(columns.parts, has_odd_half);
}

// A batch of rows, and the descriptors' own workspace.
std::size_t describing_bytes(const Columns& columns) { return 4'000'000 + 48 * columns.size(); }

// The classifier's directions, and the two copies that are made to save them.
std::size_t model_bytes(std::size_t directions, const Columns& columns) {
  return 3 * sizeof(float) * (directions + 1) * columns.size();
}

// For each pair of clips: the fused kernel in double precision, and then either ridge's inverse or
// libsvm's table and caches. Tuning holds each part's kernel too, for its sample.
std::size_t fitting_bytes(std::size_t clips, const Columns& columns) {
  const std::size_t tuned = std::min(clips, Tuning{}.most_clips);
  return 40 * clips * clips + sizeof(float) * columns.parts.size() * tuned * tuned;
}

struct KernelNeeds {
  // The features, as floats or twice in 16 bits, and their Gram matrices.
  std::size_t shared = 0;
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

// For a split that makes its Gram matrices anew, beside the shared ones.
std::size_t own_kernel_bytes(std::size_t clips, const Columns& columns) {
  const auto needs = kernel_needs(clips, columns, 2, Strategy::one_against_rest);
  return needs.shared + needs.per_split + clips * clips * sizeof(float) * half_count(columns);
}

// The most that a plan on 8-bit rows of `width` holds at any time, with `threads` threads.
std::size_t narrow_peak(const MemoryPlan& plan, std::size_t threads, const Target& target,
                        const Columns& columns, std::size_t width) {
  const std::size_t row = plan.place == Place::memory ? NarrowRows::bytes_for(width) : 0;
  const std::size_t sample = plan.tuning_clips;
  const std::size_t tuning = sample * row + fitting_bytes(sample, columns) +
                             sample * sample * sizeof(float) * half_count(columns);
  const std::size_t clips = target.strata().size();
  std::size_t solving = clips * row;
  if (plan.solver == Solver::pairs) {
    std::vector<std::size_t> sizes(target.outputs());
    for (const int label : target.strata()) ++sizes[label];
    std::ranges::sort(sizes, std::greater());
    for (const std::size_t size : sizes) solving += size * size * sizeof(float);  // its own block
    const std::size_t pair = sizes[0] + sizes[1];
    solving += threads * pair * (32 * pair + UnitRows::strip_width * sizeof(float)) +
               model_bytes(machine_count(Strategy::one_against_one, target.outputs()), columns);
  } else {
    const std::size_t block_products = 4'000'000;
    solving += (clips + width) * target.outputs() * sizeof(float) + block_products +
               model_bytes(target.outputs(), columns);
  }
  const std::size_t basis_and_sums = 100 * width;
  return std::max(tuning, solving) + basis_and_sums + threads * describing_bytes(columns);
}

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
  const std::size_t further_threads = (threads - 2) * describing_bytes(columns);
  return std::max<std::size_t>((spare - further_threads) / needs.per_split, 1);
}

int kernels_in_memory(std::size_t clips, const Columns& columns, const RunOptions& run) {
  return with_threads_up_to(working_memory(run) / own_kernel_bytes(clips, columns), run).threads;
}

void require_memory_for_own_kernel(std::size_t clips, const Columns& columns,
                                   const RunOptions& run) {
  require_memory(own_kernel_bytes(clips, columns),
                 fmt::format("the kernel of {} clips that barely differ", clips), run);
}

RunOptions kernel_threads(std::size_t clips, const Columns& columns, const RunOptions& run) {
  // Freed workspace may stay with its thread, so it counts beside the first split's.
  const auto needs = kernel_needs(clips, columns, 2, Strategy::one_against_rest);
  const std::size_t budget = working_memory(run);
  const std::size_t spare = budget - std::min(budget, needs.shared + needs.per_split);
  return with_threads_up_to(2 + spare / 2 / describing_bytes(columns), run);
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
    const auto needs = kernel_needs(set.size(), columns, set.target->outputs(), svm.strategy);
    least = needs.shared + needs.per_split;
    if (least <= budget)
      return {.solver = Solver::libsvm,
              .threads = kernel_threads(set.size(), columns, run).threads};
  }
  if (svm.solver != Solver::libsvm) {
    const std::size_t width = HalfBasis(columns, NarrowRows::run_length).size();
    for (MemoryPlan plan : narrow_plans(set.size(), svm, tuning)) {
      const auto peak = [&](int threads) {
        return narrow_peak(plan, threads, *set.target, columns, width);
      };
      least = std::min(least, peak(1));
      if (least > budget) continue;
      while (plan.threads < thread_count(run) && peak(plan.threads + 1) <= budget) ++plan.threads;
      return plan;
    }
  }
  refuse_memory(
      least, fmt::format("training on {} clips of {} dimensions", set.size(), columns.size()), run);
}

}  // namespace skelkern
