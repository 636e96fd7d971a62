#include "base/parallel.hpp"

#include <cblas.h>
#include <omp.h>

#include <algorithm>
#include <atomic>
#include <climits>
#include <exception>
#include <mutex>

#include "base/address_space.hpp"
#include "base/job_limits.hpp"

namespace skelkern {
namespace {

// OpenBLAS's pthread build has one thread count for the process, so its holders are counted.
std::mutex blas_mutex;
int blas_holders = 0;
int blas_threads_before = 1;

bool blas_uses_pthreads() { return openblas_get_parallel() == OPENBLAS_THREAD; }

// Counts the threads that have called into a loop, however deep they now are.
class LoopCaller {
 public:
  LoopCaller() : outermost_(omp_in_parallel() == 0 && !inside_) {
    if (!outermost_) return;
    inside_ = true;
    ++count_;
  }
  LoopCaller(const LoopCaller&) = delete;
  LoopCaller& operator=(const LoopCaller&) = delete;
  ~LoopCaller() {
    if (!outermost_) return;
    inside_ = false;
    --count_;
  }

  // A lone caller has all the threads that it asks for.
  static int share_of(int cores) {
    const int callers = count_;
    return callers > 1 ? std::max(cores / callers, 1) : INT_MAX;
  }

 private:
  static inline std::atomic<int> count_ = 0;
  static inline thread_local bool inside_ = false;
  bool outermost_;
};

}  // namespace

SerialBlas::SerialBlas() : openmp_threads_(omp_get_max_threads()) {
  omp_set_num_threads(1);  // the OpenMP build asks the calling thread
  if (!blas_uses_pthreads()) return;
  const std::lock_guard lock(blas_mutex);
  if (blas_holders++ > 0) return;
  blas_threads_before = openblas_get_num_threads();
  openblas_set_num_threads(1);
}

SerialBlas::~SerialBlas() {
  omp_set_num_threads(openmp_threads_);
  if (!blas_uses_pthreads()) return;
  const std::lock_guard lock(blas_mutex);
  if (--blas_holders == 0) openblas_set_num_threads(blas_threads_before);
}

int thread_count(const RunOptions& run) {
  static const std::size_t allowed = job_core_limit();
  const auto cores = static_cast<int>(std::min<std::size_t>(omp_get_num_procs(), allowed));
  return std::min(run.threads > 0 ? run.threads : cores, threads_within_address_space());
}

void parallel_for(std::size_t count, const RunOptions& run, std::string_view stage,
                  const std::function<void(std::size_t)>& body) {
  const SerialBlas serial_blas;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> first_failed = count;
  std::size_t done = 0;
  std::exception_ptr failure;
  std::mutex mutex;
  const LoopCaller caller;
  const bool nested = omp_in_parallel() != 0;
  const int cores = nested ? 1 : thread_count({});

  const auto work = [&](int thread) {
    while (thread < LoopCaller::share_of(cores)) {
      const std::size_t index = next++;
      if (index >= first_failed) break;
      try {
        if (run.checkpoint) run.checkpoint();
        body(index);
        if (stage.empty()) continue;
        const std::lock_guard lock(mutex);
        run.progress(stage, ++done, count);
      } catch (...) {  // an exception that left the parallel region would end the process
        const std::lock_guard lock(mutex);
        if (index > first_failed) continue;
        first_failed = index;
        failure = std::current_exception();
      }
    }
  };

  const int wanted = nested ? 1 : std::min(thread_count(run), LoopCaller::share_of(cores));
  const int threads = static_cast<int>(std::min<std::size_t>(wanted, count));
  if (threads <= 1) {
    work(0);
  } else {
#pragma omp parallel num_threads(threads)
    work(omp_get_thread_num());
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace skelkern
