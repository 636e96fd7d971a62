#pragma once

#include <span>
#include <vector>

#include "base/record.hpp"
#include "recogniser/stream/pace.hpp"
#include "recogniser/stream/runs.hpp"
#include "skelkern/model.hpp"

namespace skelkern::live {

/// Gaussian kernels around some contexts from training: k = exp(−‖(x − mean)·scale − landmark‖²).
/// Far from all of them every kernel is 0, which is why unknown movements score nothing.
class Landmarks {
 public:
  Landmarks() = default;
  /// Centres and scales contexts, a row each.
  explicit Landmarks(Array<float> contexts);
  Landmarks(const Record& record, std::size_t width);

  std::size_t size() const { return squares_.size(); }
  /// contexts × landmarks. A value that is NaN counts as the mean.
  std::vector<float> kernels(std::vector<float> contexts) const;
  void save(Record& record) const;

 private:
  void standardise(std::span<float> contexts) const;
  void measure();

  Array<float> mean_;
  double scale_ = 1;
  Array<float> points_;
  std::vector<float> squares_;
};

/// For each class, a row of weights on the landmarks' kernels.
void weigh_kernels(const Array<float>& weights, std::span<const float> kernels,
                   std::span<float> scores);

/// Says at each tick which action is under way, cheaply, so that the model itself need only look
/// at each action once.
struct Detector {
  Pace pace{};
  RunRules rules{};
  std::vector<double> least_liveliness{};  ///< For each class.
  Landmarks landmarks{};
  Array<float> weights{};

  /// If not, there is one score, for movement of any kind.
  bool learnt() const { return landmarks.size() > 0; }
  Record record() const;
};

/// What learn_stream left in the model, or else a detector of movement. Throws if it is damaged.
Detector detector_of(const Model& model);

}  // namespace skelkern::live
