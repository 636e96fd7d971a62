#pragma once

#include <cstddef>

#include "base/memory.hpp"
#include "learn/kernels/narrow_rows.hpp"
#include "learn/solvers/svm_learner.hpp"

namespace skelkern {

/// How many splits can be fitted at once while the features of all `clips`, and their Gram
/// matrices, are in memory. 0 if there is no room for even one.
std::size_t splits_in_memory(std::size_t clips, const Columns& columns, int classes,
                             const RunOptions& run);
/// The same if each split needs a kernel of its own: from one to the number of threads.
int kernels_in_memory(std::size_t clips, const Columns& columns, const RunOptions& run);
/// Refuses, with the figure, if there is no room for even one.
void require_memory_for_own_kernel(std::size_t clips, const Columns& columns,
                                   const RunOptions& run);

/// `run`, with the threads that have room to make the features and Gram matrices of `clips`.
RunOptions kernel_threads(std::size_t clips, const Columns& columns, const RunOptions& run);

/// Refuses unless the features and Gram matrices of `clips` fit beside one split and `held` bytes.
/// Returns `run`, with a thread for each split that fits.
RunOptions require_kernel_memory(std::size_t clips, const Columns& columns, int classes,
                                 std::size_t held, const RunOptions& run);

/// How one training set is to be solved. It follows from the set, the recipe and the allowance,
/// never from the thread count or the test clips, so neither can change a model.
struct MemoryPlan {
  Solver solver = Solver::libsvm;
  NarrowRows::Place place = NarrowRows::Place::memory;
  std::size_t tuning_clips = 0;
  int threads = 1;  ///< As many as the memory has room for.
};

/// The best plan that fits. Throws Error, with the least allowance that would do, if none does.
MemoryPlan plan_memory(const TrainingSet& set, const Columns& columns, const SvmSettings& svm,
                       const Tuning& tuning, const RunOptions& run);

}  // namespace skelkern
