// The dynamics compatibility kernel. For each pair of joints, the displacements from one joint to
// the other at the same or a later time pool with the codes of both times. Over several windows,
// each is normalised by itself and the results are summed.

#include <algorithm>

#include "base/fail.hpp"
#include "descriptor/coding.hpp"
#include "descriptor/descriptor.hpp"
#include "descriptor/joint_choice.hpp"
#include "descriptor/windows.hpp"
#include "skeleton/preparation/temporal_steps.hpp"

namespace skelkern {
namespace {

// Time grows with the square of the frames; at this many, a clip takes a few seconds.
constexpr int most_dck_frames = 4000;

struct DckSettings {
  JointChoice joints;
  WindowChoice windows;
  int frames;  // clips are resampled to this many; 0 takes them as they are
  DisplacementPooling pooling;
};

class Dck final : public Descriptor {
 public:
  Dck(DckSettings settings, const Binding& binding)
      : settings_(std::move(settings)), layout_(binding.layout) {
    settings_.pooling.axes = layout_->axes;
    const auto joints = settings_.joints.within(*layout_);
    for (auto a = joints.begin(); a != joints.end(); ++a) {
      for (auto b = a; b != joints.end(); ++b) add_pair(*a, *b);
    }
    // A pair's mirror image may run against the layout's order, and then needs a tensor too.
    if (!binding.mirrors || twin_places(*layout_, joints).empty()) return;
    for (std::size_t i = 0, count = blocks().size(); i < count; ++i) {
      const auto pair = twins_of(blocks()[i]);
      if (pair[0] > pair[1]) add_pair(pair[0], pair[1]);
    }
  }

  void add(std::span<const Performance> batch) const override {
    std::vector<Clip> even_clips;
    even_clips.reserve(batch.size());
    std::vector<DisplacementJob> jobs;
    const std::size_t stride = layout_->joints.size() * layout_->axes;
    for (const auto& performance : batch) {
      const Clip& clip =
          settings_.frames == 0
              ? *performance.clip
              : even_clips.emplace_back(resampled(*performance.clip, settings_.frames));
      if (clip.frames > most_dck_frames) {
        fail(
            "{}: {} frames, but DCK pairs up at most {}; cut the clip, or use "
            "‹set=descriptor.frames=64›",
            clip.name, clip.frames, most_dck_frames);
      }
      for (const auto& window : settings_.windows.within(clip.frames)) {
        for (const auto& block : blocks()) {
          jobs.push_back({.a = clip.point(0, window.first, block.joints[0]).data(),
                          .b = clip.point(0, window.first, block.joints[1]).data(),
                          .stride = stride,
                          .count = window.count,
                          .strict_upper = block.packing == Packing::strict_upper,
                          .weight = performance.weight * window.weight,
                          .sum = performance.sum + block.first});
        }
      }
    }
    pool(settings_.pooling, std::move(jobs));
  }

  MirrorMap mirror() const override {
    if (layout_->mirror.empty()) return {};
    std::vector<int> twins;
    for (const auto& block : blocks()) {
      const auto twin = std::ranges::find(blocks(), twins_of(block), &Block::joints);
      if (twin == blocks().end()) return {};
      twins.push_back(static_cast<int>(twin - blocks().begin()));
    }
    const std::vector<Channel> axes(layout_->axes, {settings_.pooling.space});
    return mirrored_blocks(twins, mirrored_points(axes, layout_->axes));
  }

 private:
  void add_pair(int a, int b) {
    const int times = settings_.pooling.time.size();
    add_block(a == b ? Packing::strict_upper : Packing::dense,
              {layout_->axes * settings_.pooling.space.size(), times, times}, {a, b});
  }

  std::vector<int> twins_of(const Block& block) const {
    return {layout_->mirror[block.joints[0]], layout_->mirror[block.joints[1]]};
  }

  DckSettings settings_;
  LayoutPtr layout_;
};

}  // namespace

DescriptorMaker read_dck(const Settings& settings) {
  const DckSettings read{
      .joints = JointChoice(settings, "limbs"),
      .windows = WindowChoice(settings),
      .frames = settings.integer("frames", 0, {0, most_dck_frames}),
      .pooling = {.space = read_space_map(settings.table("displacements"), {5, 0.6, -1, 1}),
                  .time = read_time_map(settings.table("time"), {6, 0.5}),
                  .lag_sigma = settings.number("lag-sigma", 0.3, {1e-3, 100}),
                  .normalisation = read_normalisation(settings, 0.85)}};
  return [read](const Binding& binding) { return std::make_unique<Dck>(read, binding); };
}

}  // namespace skelkern
