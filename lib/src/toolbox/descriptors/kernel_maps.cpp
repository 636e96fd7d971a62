// Kernel feature maps, an input for a convolutional network. For each joint, the mean over frames
// of (φ(x)⊗φ(x), packed)⊗φ(t). A row of features is thus an image with a column for each time
// pivot and a band of rows for each joint.

#include <cmath>

#include "descriptor/coding.hpp"
#include "descriptor/joint_choice.hpp"
#include "descriptor/streams.hpp"
#include "tensor/packing.hpp"
#include "toolbox/kinds.hpp"

namespace skelkern {
namespace {

struct KernelMapSettings {
  std::vector<JointStream> streams;
  JointChoice joints;
  PivotMap time;
};

class KernelMaps final : public Descriptor {
 public:
  KernelMaps(KernelMapSettings settings, const Binding& binding)
      : settings_(std::move(settings)),
        layout_(binding.layout),
        joints_(settings_.joints.within(*layout_)) {
    for (const auto& stream : settings_.streams) side_ += layout_->axes * stream.coding.map.size();
    weights_ = packing_weights(2, side_);
    for (const int joint : joints_)
      add_block(Packing::dense, {static_cast<int>(weights_.size()), settings_.time.size()},
                {joint});
  }

  void add(std::span<const Performance> batch) const override {
    for (const auto& performance : batch) {
      const auto streams = values_of(settings_.streams, *performance.clip);
      for (const auto& block : blocks()) add_band(streams, block, performance);
    }
  }

  MirrorMap mirror() const override {
    MirrorMap code;
    for (const auto& stream : settings_.streams) {
      for (int axis = 0; axis < layout_->axes; ++axis)
        add_mirrored_code(code, stream.coding.map, axis == 0, code.twin.size());
    }
    const MirrorMap rows = packed_mirror(2, code);
    const std::size_t times = settings_.time.size();
    MirrorMap all;
    for (const int twin : twin_places(*layout_, joints_)) {
      for (std::size_t i = 0; i < blocks()[twin].size; ++i)
        all.add(blocks()[twin].first + rows.twin[i / times] * times + i % times,
                rows.sign[i / times]);
    }
    return all;
  }

 private:
  // Fills `code` for the point that starts at `at` in each stream; false if it is missing.
  bool encode(const std::vector<std::vector<float>>& streams, std::size_t at,
              std::span<double> code) const {
    for (std::size_t s = 0; s < streams.size(); ++s) {
      const Channel& coding = settings_.streams[s].coding;
      for (int axis = 0; axis < layout_->axes; ++axis) {
        if (std::isnan(streams[s][at + axis])) return false;
        const auto own = code.first(coding.map.size());
        coding.map.encode(streams[s][at + axis], own);
        for (double& entry : own) entry *= coding.weight;
        code = code.subspan(own.size());
      }
    }
    return true;
  }

  void add_band(const std::vector<std::vector<float>>& streams, const Block& block,
                const Performance& performance) const {
    const int frames = performance.clip->frames;
    std::vector<double> band(block.size);
    std::vector<double> code(side_);
    std::vector<double> time(settings_.time.size());
    int seen = 0;
    for (int frame = 0; frame < frames; ++frame) {
      const std::size_t at = (frame * layout_->joints.size() + block.joints[0]) * layout_->axes;
      if (!encode(streams, at, code)) continue;
      ++seen;
      settings_.time.encode(time_of(frame, frames), time);
      double* pixel = band.data();
      for (int i = 0; i < side_; ++i) {
        for (int j = i; j < side_; ++j) {
          const double product = code[i] * code[j];
          for (const double moment : time) *pixel++ += product * moment;
        }
      }
    }
    for (std::size_t i = 0; seen > 0 && i < band.size(); ++i) {
      performance.sum[block.first + i] +=
          performance.weight * weights_[i / time.size()] * static_cast<float>(band[i] / seen);
    }
  }

  KernelMapSettings settings_;
  LayoutPtr layout_;
  std::vector<int> joints_;
  int side_ = 0;
  std::vector<float> weights_;
};

}  // namespace

DescriptorMaker read_kernel_maps(const Settings& settings) {
  if (settings.has("spectral")) settings.reject("spectral", "kernel maps have no spectrum");
  const KernelMapSettings read{.streams = read_streams(settings, {"positions"}, true),
                               .joints = JointChoice(settings, "all"),
                               .time = read_time_map(settings.table("time"), {12, 0.2})};
  return made_of_streams<KernelMaps>(read);
}

}  // namespace skelkern
