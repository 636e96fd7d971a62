#include "descriptor/streams.hpp"

#include <algorithm>
#include <array>

#include "descriptor/coding.hpp"
#include "skeleton/geometry.hpp"
#include "skeleton/preparation/temporal_steps.hpp"

namespace skelkern {
namespace {

template <class PointOf>
std::vector<float> tabulated(const Clip& clip, const PointOf& point_of) {
  const std::size_t axes = clip.layout->axes;
  std::vector<float> values(clip.frames * clip.layout->joints.size() * axes);
  float* at = values.data();
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint, at += axes) {
      put_point({at, axes}, point_of(frame, joint));
    }
  }
  return values;
}

std::vector<float> positions(const Clip& clip) {
  const auto centre = centres(clip);
  return tabulated(
      clip, [&](int frame, int joint) { return point_at(clip, frame, joint) - centre[frame]; });
}

std::vector<float> places(const Clip& clip) {
  return tabulated(clip, [&](int frame, int joint) { return point_at(clip, frame, joint); });
}

// A joint whose bone has no mirror image hangs from the centre, so that the stream keeps one.
std::vector<float> bones(const Clip& clip) {
  const Layout& layout = *clip.layout;
  auto parents = layout.parents;
  for (std::size_t joint = 0; joint < layout.mirror.size(); ++joint) {
    const int parent = layout.parents[joint];
    if (parent >= 0 && layout.parents[layout.mirror[joint]] != layout.mirror[parent])
      parents[joint] = -1;
  }
  const auto centre = centres(clip);
  return tabulated(clip, [&](int frame, int joint) {
    const Point from = parents[joint] < 0 ? centre[frame] : point_at(clip, frame, parents[joint]);
    const Point bone = point_at(clip, frame, joint) - from;
    return bone * (1 / std::max(bone.length(), 1e-6));
  });
}

std::vector<float> steps_a_frame(const Clip& raw) {
  const Clip clip = smoothed(raw, 1);
  return tabulated(clip, [&](int frame, int joint) {
    const int before = frame > 0 && !clip.missing(0, frame - 1, joint) ? frame - 1 : frame;
    const int after =
        frame + 1 < clip.frames && !clip.missing(0, frame + 1, joint) ? frame + 1 : frame;
    if (clip.missing(0, frame, joint)) return unseen;
    return (point_at(clip, after, joint) - point_at(clip, before, joint)) *
           (1.0 / std::max(after - before, 1));
  });
}

std::vector<float> velocities(const Clip& clip) { return free_of_tempo(steps_a_frame(clip)); }

std::vector<float> true_velocities(const Clip& clip) {
  constexpr double brisk = 0.6;  // lengths a second
  const auto steps = steps_a_frame(clip);
  const double rate = clip.frames > 1 ? (clip.frames - 1) / std::max(duration_of(clip), 1e-6) : 0;
  const std::size_t axes = clip.layout->axes;
  return tabulated(clip, [&](int frame, int joint) {
    const float* step = &steps[(frame * clip.layout->joints.size() + joint) * axes];
    return squashed(Point{step[0], step[1], axes > 2 ? step[2] : 0} * rate, brisk);
  });
}

// Each joint as seen from its own mean place.
std::vector<float> excursions(const Clip& clip) {
  constexpr double wide = 0.15;
  std::vector<PointSums> tracks(clip.layout->joints.size());
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint)
      tracks[joint].add(point_at(clip, frame, joint));
  }
  return tabulated(clip, [&](int frame, int joint) {
    return squashed(point_at(clip, frame, joint) - tracks[joint].mean(), wide);
  });
}

// Each joint as seen from the centre of the nearest other person.
std::vector<float> partner(const Clip& clip) {
  return tabulated(clip, [&, nearest = partner_centres(clip)](int frame, int joint) {
    return point_at(clip, frame, joint) - nearest[frame];
  });
}

constexpr std::array known_streams{
    JointStream{"positions", positions, {{5, 0.6, -1, 1}}},
    JointStream{"places", places, {{5, 0.6, -1, 1}}},
    JointStream{"bones", bones, {{5, 0.6, -1, 1}}},
    JointStream{"velocities", velocities, {{3, 1, -1, 1}, 0.5}},
    JointStream{"true-velocities", true_velocities, {{5, 0.5, -1, 1}}},
    JointStream{"excursions", excursions, {{6, 0.4, -1, 1}}},
    JointStream{"partner", partner, {{5, 1, -2, 2}}},
};

JointStream read_stream(const Settings& settings, JointStream stream, bool coded) {
  const Settings own = settings.table(stream.name);
  if (!coded) stream.coding.map.pivots = 0;
  stream.coding = {read_space_map(own, stream.coding.map),
                   own.number("weight", stream.coding.weight, {0, 100})};
  return stream;
}

std::vector<JointStream> read_streams(const Settings& settings, const Settings::Words& fallback,
                                      bool coded) {
  Settings::Words names;
  for (const auto& stream : known_streams) {
    names.emplace_back(stream.name);
    // A stream's coding may outlast its place in the list.
    if (settings.has(stream.name)) read_stream(settings, stream, coded);
  }
  std::vector<JointStream> streams;
  for (const auto& name : settings.words("streams", fallback, names)) {
    const auto place = std::find(names.begin(), names.end(), name) - names.begin();
    streams.push_back(read_stream(settings, known_streams[place], coded));
  }
  if (streams.empty()) settings.reject("streams", "expected at least one stream");
  return streams;
}

}  // namespace

StreamChoice::StreamChoice(const Settings& settings, const Settings::Words& fallback, bool coded)
    : streams(read_streams(settings, fallback, coded)), joints(settings, "all") {}

std::optional<JointStreams> StreamChoice::within(const Binding& binding) const {
  const Layout& layout = *binding.layout;
  JointStreams bound{binding.layout, streams};
  const auto is_partner = [](const JointStream& stream) { return stream.values == partner; };
  const auto is_bones = [](const JointStream& stream) { return stream.values == bones; };
  if (binding.people < 2 && std::ranges::any_of(streams, is_partner)) return {};
  if (std::ranges::max(layout.parents) < 0 && std::erase_if(bound.streams, is_bones) > 0)
    binding.note("the stream of bones is left out: the layout has none");
  if (bound.streams.empty()) return {};
  bound.joints = joints.within(layout);
  for (const auto& stream : bound.streams) {
    bound.channels.insert(bound.channels.end(), layout.axes, stream.coding);
    bound.side += layout.axes * stream.coding.map.size();
  }
  return bound;
}

std::vector<float> JointStreams::trust(const Clip& clip) const {
  std::vector<float> trust;
  for (std::size_t j = 0; !clip.confidences.empty() && j < joints.size(); ++j) {
    for (int frame = 0; frame < clip.frames; ++frame)
      trust.push_back(trust_at(clip, frame, joints[j]));
  }
  return trust;
}

std::vector<float> JointStreams::values(const Clip& clip) const {
  const std::size_t axes = layout->axes;
  std::vector<float> chosen(clip.frames * joints.size() * channels.size());
  for (std::size_t s = 0; s < streams.size(); ++s) {
    const auto all = streams[s].values(clip);
    for (std::size_t frame = 0, to = s * axes; to < chosen.size(); ++frame) {
      for (const int joint : joints) {
        const float* point = &all[(frame * layout->joints.size() + joint) * axes];
        for (std::size_t axis = 0; axis < axes; ++axis) chosen[to + axis] = point[axis];
        to += channels.size();
      }
    }
  }
  return chosen;
}

}  // namespace skelkern
