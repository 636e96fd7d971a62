// The whole-body second-order descriptor: every joint's streams and the time code form one long
// vector a frame. It holds the links between joints, which a tensor for each joint lacks.

#include "descriptor/coding.hpp"
#include "descriptor/streams.hpp"
#include "tensor/large_square.hpp"
#include "tensor/packing.hpp"

namespace skelkern {
namespace {

class Body final : public Descriptor {
 public:
  Body(JointStreams streams, const Channel& time, Normalisation normalisation)
      : streams_(std::move(streams)),
        time_(time),
        normalisation_(std::move(normalisation)),
        side_(static_cast<int>(streams_.joints.size()) * streams_.side + time.map.size()) {
    add_block(Packing::symmetric, {side_, side_}, streams_.joints, streams_.side);
  }

  void add(std::span<const Performance> batch) const override {
    std::vector<LargeSquareJob> jobs;
    for (const auto& performance : batch)
      jobs.push_back({vectors_of(*performance.clip), performance.weight, performance.sum});
    pool_large_squares(side_, normalisation_, jobs);
  }

  MirrorMap mirror() const override {
    const auto twins = twin_places(*streams_.layout, streams_.joints);
    if (twins.empty()) return {};
    const MirrorMap joint = mirrored_points(streams_.channels, streams_.layout->axes);
    MirrorMap code;
    for (const int twin : twins) {
      for (int i = 0; i < streams_.side; ++i)
        code.add(twin * streams_.side + joint.twin[i], joint.sign[i]);
    }
    while (std::ssize(code.twin) < side_) code.add(code.twin.size());  // time is its own twin
    return packed_mirror(2, code);
  }

 private:
  // frames × side. What is missing is coded as zeros.
  std::vector<double> vectors_of(const Clip& clip) const {
    const auto values = streams_.values(clip);
    std::vector<double> vectors(static_cast<std::size_t>(clip.frames) * side_);
    const float* value = values.data();
    double* next = vectors.data();
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (const int joint : streams_.joints) {
        const std::span code(next, streams_.side);
        for (const Channel& channel : streams_.channels) next = put_code(channel, *value++, next);
        if (clip.confidences.empty()) continue;
        for (double& entry : code) entry *= std::sqrt(trust_at(clip, frame, joint));
      }
      next = put_code(time_, time_of(frame, clip.frames), next);
    }
    return vectors;
  }

  JointStreams streams_;
  Channel time_;
  Normalisation normalisation_;
  int side_;
};

}  // namespace

DescriptorMaker read_body(const Settings& settings) {
  const Settings timing = settings.table("time");
  const StreamChoice choice(settings, {"positions", "bones", "velocities"}, false);
  const Channel time{read_time_map(timing, {6, 0.3}), timing.number("weight", 0.3, {0, 100})};
  return [=, normalisation = read_normalisation(settings, 0.25)](const Binding& binding) {
    const auto streams = choice.within(binding);
    return streams ? std::make_unique<Body>(*streams, time, normalisation) : nullptr;
  };
}

}  // namespace skelkern
