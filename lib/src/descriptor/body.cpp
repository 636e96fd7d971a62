// The whole-body second-order descriptor: every joint's streams and the time code form one long
// vector a frame. It holds the links between joints, which a tensor for each joint lacks.

#include <cmath>

#include "descriptor/coding.hpp"
#include "descriptor/descriptor.hpp"
#include "descriptor/joint_choice.hpp"
#include "descriptor/streams.hpp"
#include "tensor/large_square.hpp"
#include "tensor/packing.hpp"

namespace skelkern {
namespace {

struct BodySettings {
  std::vector<JointStream> streams;
  JointChoice joints;
  Channel time;
  Normalisation normalisation;
};

class Body final : public Descriptor {
 public:
  Body(BodySettings settings, const Binding& binding)
      : settings_(std::move(settings)),
        layout_(binding.layout),
        joints_(settings_.joints.within(*layout_)) {
    for (const auto& stream : settings_.streams)
      joint_side_ += layout_->axes * stream.coding.map.size();
    side_ = static_cast<int>(joints_.size()) * joint_side_ + settings_.time.map.size();
    add_block(Packing::symmetric, {side_, side_}, joints_, joint_side_);
  }

  void add(std::span<const Performance> batch) const override {
    std::vector<LargeSquareJob> jobs;
    for (const auto& performance : batch)
      jobs.push_back({vectors_of(*performance.clip), performance.weight, performance.sum});
    pool_large_squares(side_, settings_.normalisation, jobs);
  }

  MirrorMap mirror() const override {
    const auto twins = twin_places(*layout_, joints_);
    if (twins.empty()) return {};
    MirrorMap code;
    for (const std::size_t twin : twins) {
      for (const auto& stream : settings_.streams) {
        for (int axis = 0; axis < layout_->axes; ++axis) {
          add_mirrored_code(code, stream.coding.map, axis == 0,
                            twin * joint_side_ + code.twin.size() % joint_side_);
        }
      }
    }
    add_mirrored_code(code, settings_.time.map, false, code.twin.size());
    return packed_mirror(2, code);
  }

 private:
  // frames × side. What is missing is coded as zeros.
  std::vector<double> vectors_of(const Clip& clip) const {
    const auto streams = values_of(settings_.streams, clip);
    std::vector<double> vectors(static_cast<std::size_t>(clip.frames) * side_);
    double* next = vectors.data();
    const auto append = [&](const Channel& channel, double value) {
      if (channel.map.pivots == 0) {
        *next++ = std::isnan(value) ? 0 : value * channel.weight;
        return;
      }
      const std::span code(next, channel.map.size());
      if (!std::isnan(value)) channel.map.encode(value, code);
      for (double& entry : code) entry *= channel.weight;
      next += code.size();
    };
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (const int joint : joints_) {
        const std::size_t at = (frame * layout_->joints.size() + joint) * layout_->axes;
        for (std::size_t s = 0; s < streams.size(); ++s) {
          for (int axis = 0; axis < layout_->axes; ++axis)
            append(settings_.streams[s].coding, streams[s][at + axis]);
        }
      }
      append(settings_.time, time_of(frame, clip.frames));
    }
    return vectors;
  }

  BodySettings settings_;
  LayoutPtr layout_;
  std::vector<int> joints_;
  int joint_side_ = 0;
  int side_ = 0;
};

}  // namespace

DescriptorMaker read_body(const Settings& settings) {
  const Settings time = settings.table("time");
  const BodySettings read{
      .streams = read_streams(settings, {"positions", "bones", "velocities"}, false),
      .joints = JointChoice(settings, "all"),
      .time = {read_time_map(time, {6, 0.3}), time.number("weight", 0.3, {0, 100})},
      .normalisation = read_normalisation(settings, 0.25)};
  return made_of_streams<Body>(read);
}

}  // namespace skelkern
