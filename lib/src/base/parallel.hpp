#pragma once

#include "skelkern/resources.hpp"

namespace skelkern {

/// What the run asks for, or else the cores that the job is allowed; fewer under `ulimit -v`.
int thread_count(const RunOptions& run);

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
