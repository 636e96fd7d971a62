#pragma once

#include <span>
#include <vector>

#include "base/record.hpp"

namespace skelkern {

/// Gaussian kernels around some rows from training: k = exp(−‖(x − mean)·scale − landmark‖²).
/// Far from all of them every kernel is 0, which is why unknown movements score nothing.
class Landmarks {
 public:
  /// Centres and scales the rows.
  explicit Landmarks(Array<float> rows);
  Landmarks(const Record& record, std::size_t width);

  std::size_t size() const { return squares_.size(); }
  /// rows × landmarks. A value that is NaN counts as the mean.
  std::vector<float> kernels(std::vector<float> rows) const;
  void save(Record& record) const;

 private:
  void standardise(std::span<float> rows) const;
  void measure();

  Array<float> mean_;
  double scale_ = 1;
  Array<float> points_;
  std::vector<float> squares_;
};

}  // namespace skelkern
