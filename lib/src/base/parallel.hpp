#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "skelkern/run_options.hpp"

namespace skelkern {

/// What the run asks for, or else the cores that the job is allowed; fewer under `ulimit -v`.
int thread_count(const RunOptions& run);

/// The library's one parallel loop. Calls `body(0 … count − 1)`, handing out indices in order,
/// with BLAS held to one thread. A loop inside another runs serially. If bodies throw, the one
/// with the lowest index is rethrown, so that errors do not depend on the thread count.
/// Progress is reported under `stage`, unless that is empty.
void parallel_for(std::size_t count, const RunOptions& run, std::string_view stage,
                  const std::function<void(std::size_t)>& body);

/// Holds BLAS to one thread while alive. Its own threads slow small problems down, compete with
/// ours, and make sums depend on their number.
class SerialBlas {
 public:
  SerialBlas();
  SerialBlas(const SerialBlas&) = delete;
  SerialBlas& operator=(const SerialBlas&) = delete;
  ~SerialBlas();

 private:
  int openmp_threads_;
};

}  // namespace skelkern
