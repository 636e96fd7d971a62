// Kernel feature maps, an input for a convolutional network. For each joint, the mean over frames
// of (φ(x)⊗φ(x), packed)⊗φ(t). A row of features is thus an image with a column for each time
// pivot and a band of rows for each joint.

#include <algorithm>
#include <cmath>

#include "descriptor/coding.hpp"
#include "descriptor/streams.hpp"
#include "tensor/packing.hpp"
#include "toolbox/kinds.hpp"

namespace skelkern {
namespace {

class KernelMaps final : public Descriptor {
 public:
  KernelMaps(JointStreams streams, const PivotMap& time)
      : streams_(std::move(streams)), time_(time), weights_(packing_weights(2, streams_.side)) {
    for (const int joint : streams_.joints)
      add_block(Packing::dense, {static_cast<int>(weights_.size()), time.size()}, {joint});
  }

  void add(std::span<const Performance> batch) const override {
    for (const auto& performance : batch) {
      const auto values = streams_.values(*performance.clip);
      for (std::size_t block = 0; block < blocks().size(); ++block)
        add_band(values, block, performance);
    }
  }

  MirrorMap mirror() const override {
    const MirrorMap code = mirrored_points(streams_.channels, streams_.layout->axes);
    return mirrored_blocks(twin_places(*streams_.layout, streams_.joints), packed_mirror(2, code));
  }

 private:
  void add_band(std::span<const float> values, std::size_t block,
                const Performance& performance) const {
    const int frames = performance.clip->frames;
    const auto& channels = streams_.channels;
    std::vector<double> band(blocks()[block].size);
    std::vector<double> code(streams_.side);
    std::vector<double> time(time_.size());
    int seen = 0;
    for (int frame = 0; frame < frames; ++frame) {
      const auto own =
          values.subspan((frame * blocks().size() + block) * channels.size(), channels.size());
      if (std::ranges::any_of(own, [](float value) { return std::isnan(value); })) continue;
      ++seen;
      double* next = code.data();
      for (std::size_t c = 0; c < own.size(); ++c) next = put_code(channels[c], own[c], next);
      time_.encode(time_of(frame, frames), time);
      double* pixel = band.data();
      for (int i = 0; i < streams_.side; ++i) {
        for (int j = i; j < streams_.side; ++j) {
          const double product = code[i] * code[j];
          for (const double moment : time) *pixel++ += product * moment;
        }
      }
    }
    for (std::size_t i = 0; seen > 0 && i < band.size(); ++i) {
      performance.sum[blocks()[block].first + i] +=
          performance.weight * weights_[i / time.size()] * static_cast<float>(band[i] / seen);
    }
  }

  JointStreams streams_;
  PivotMap time_;
  std::vector<float> weights_;
};

}  // namespace

DescriptorMaker read_kernel_maps(const Settings& settings) {
  if (settings.has("spectral")) settings.reject("spectral", "kernel maps have no spectrum");
  const StreamChoice choice(settings, {"positions"}, true);
  return [choice, time = read_time_map(settings.table("time"), {12, 0.2})](const Binding& binding) {
    const auto streams = choice.within(binding);
    return streams ? std::make_unique<KernelMaps>(*streams, time) : nullptr;
  };
}

}  // namespace skelkern
