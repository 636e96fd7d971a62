#pragma once

#include "skelkern/resources.hpp"

namespace skelkern {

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
