#include "descriptor/measures.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>

#include "base/places.hpp"
#include "base/quantile.hpp"
#include "descriptor/coding.hpp"
#include "skeleton/preparation/temporal_steps.hpp"

namespace skelkern {
namespace {

using Subjects = std::vector<Subject>;

Subjects pairs_within(const Binding& /*binding*/, const std::vector<int>& joints) {
  Subjects pairs;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    for (std::size_t j = i + 1; j < joints.size(); ++j) pairs.push_back({joints[i], joints[j]});
  }
  return pairs;
}

// One's own joint, and then the partner's.
Subjects pairs_across(const Binding& binding, const std::vector<int>& joints) {
  Subjects pairs;
  for (std::size_t i = 0; binding.people > 1 && i < joints.size(); ++i) {
    for (const int other : joints) pairs.push_back({joints[i], other});
  }
  return pairs;
}

Subjects one_series(const Binding& /*binding*/, const std::vector<int>& /*joints*/) {
  return Subjects(1);
}

Subjects each_axis(const Binding& binding, const std::vector<int>& /*joints*/) {
  return Subjects(binding.layout->axes);
}

Subjects axes_of_heading(const Binding& binding, const std::vector<int>& /*joints*/) {
  return Subjects(binding.layout->axes == 3 && !binding.layout->left.empty() ? 3 : 0);
}

template <class ValueOf>
std::vector<float> series_of(const Clip& clip, const Subjects& subjects, const ValueOf& value_of) {
  std::vector<float> values(clip.frames * subjects.size());
  float* next = values.data();
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (std::size_t s = 0; s < subjects.size(); ++s)
      *next++ = static_cast<float>(value_of(frame, s));
  }
  return values;
}

template <class PointOf>
std::vector<float> axes_of(const Clip& clip, const Subjects& axes, const PointOf& point_of) {
  return series_of(clip, axes, [&](int frame, std::size_t axis) {
    const Point point = point_of(frame);
    return std::array{point.x, point.y, point.z}[axis];
  });
}

// `others` has, for each frame, the person whose joint is the second of each pair.
std::vector<float> gaps(const Clip& clip, const Subjects& pairs, const std::vector<int>& others) {
  // A joint's place in a few frames, which are taken together.
  constexpr int run = 4;
  using Course = std::array<std::array<float, run>, 3>;
  const std::size_t axes = clip.layout->axes;
  std::vector<Course> own(clip.layout->joints.size());
  std::vector<Course> other(own.size());
  std::vector<float> values((clip.frames + run) * pairs.size());
  for (int first = 0; first < clip.frames; first += run) {
    for (int t = 0; t < run && first + t < clip.frames; ++t) {
      const int partner = others[first + t];
      const auto own_pose = clip.pose(0, first + t);
      const auto other_pose = clip.pose(std::max(partner, 0), first + t);
      for (std::size_t joint = 0, at = 0; joint < own.size(); ++joint) {
        for (std::size_t axis = 0; axis < axes; ++axis, ++at) {
          own[joint][axis][t] = own_pose[at];
          other[joint][axis][t] = partner < 0 ? NAN : other_pose[at];
        }
      }
    }
    float* column = &values[first * pairs.size()];
    for (const Subject& pair : pairs) {
      using Run = float __attribute__((vector_size(run * sizeof(float))));
      Run squares{};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const Run gap =
            std::bit_cast<Run>(own[pair[0]][axis]) - std::bit_cast<Run>(other[pair[1]][axis]);
        squares += gap * gap;
      }
      for (int t = 0; t < run; ++t) column[t * pairs.size()] = squares[t];
      ++column;
    }
  }
  values.resize(clip.frames * pairs.size());
  for (float& value : values) value = std::sqrt(value);
  return values;
}

std::vector<float> distances(const Clip& clip, const Subjects& pairs) {
  return gaps(clip, pairs, std::vector<int>(clip.frames));
}

std::vector<float> log_distances(const Clip& clip, const Subjects& pairs) {
  constexpr float touching = 0.05F;
  auto values = distances(clip, pairs);
  for (float& value : values) value = std::log(value + touching);
  return values;
}

std::vector<float> distance_rates(const Clip& clip, const Subjects& pairs) {
  const auto apart = distances(smoothed(clip, 2), pairs);
  return free_of_tempo(series_of(clip, pairs, [&](int frame, std::size_t pair) {
    const int before = std::max(frame - 1, 0);
    const int after = std::min(frame + 1, clip.frames - 1);
    return (apart[after * pairs.size() + pair] - apart[before * pairs.size() + pair]) *
           (after - before == 2 ? 0.5F : 1);
  }));
}

std::vector<float> partner_distances(const Clip& clip, const Subjects& pairs) {
  return gaps(clip, pairs, nearest_people(clip));
}

// Each less its own mean.
std::vector<float> partner_changes(const Clip& clip, const Subjects& pairs) {
  const auto apart = partner_distances(clip, pairs);
  std::vector<PointSums> sums(pairs.size());
  for (std::size_t i = 0; i < apart.size(); ++i) sums[i % pairs.size()].add({apart[i]});
  return series_of(clip, pairs, [&](int frame, std::size_t pair) {
    return apart[frame * pairs.size() + pair] - sums[pair].mean().x;
  });
}

std::vector<float> log_duration(const Clip& clip, const Subjects& /*one*/) {
  return std::vector<float>(clip.frames, static_cast<float>(std::log(duration_of(clip) + 0.03)));
}

// Of each frame but the first: each joint's squared speed, in lengths a second.
std::vector<std::vector<double>> squared_speeds(const Clip& raw) {
  const Clip clip = smoothed(raw, 1);
  const double rate = (clip.frames - 1) / duration_of(clip);
  std::vector<std::vector<double>> squares;
  for (int frame = 1; frame < clip.frames; ++frame) {
    std::vector<double> own;
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      const Point velocity =
          (point_at(clip, frame, joint) - point_at(clip, frame - 1, joint)) * rate;
      if (velocity.seen()) own.push_back(velocity.squared());
    }
    if (!own.empty()) squares.push_back(std::move(own));
  }
  return squares;
}

// The seconds that the joints take to stray as far as they do: neither rest nor size changes it.
std::vector<float> log_time_scale(const Clip& clip, const Subjects& /*one*/) {
  double strays = 0;
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    PointSums track;
    for (int frame = 0; frame < clip.frames; ++frame) track.add(point_at(clip, frame, joint));
    if (track.count > 0) strays += track.squares - track.count * track.mean().squared();
  }
  double speeds = 0;
  for (const auto& own : squared_speeds(clip))
    speeds = std::accumulate(own.begin(), own.end(), speeds);
  return std::vector<float>(clip.frames, static_cast<float>(std::log(strays / speeds) / 2));
}

constexpr std::array speed_quantiles{0.5, 0.75, 0.9, 1.0};

Subjects each_quantile(const Binding& /*binding*/, const std::vector<int>& /*joints*/) {
  return Subjects(speed_quantiles.size());
}

// Of whichever joint is fastest in each frame.
std::vector<float> log_top_speeds(const Clip& clip, const Subjects& quantiles) {
  const auto tops =
      each_of(squared_speeds(clip), [](const auto& own) { return std::ranges::max(own); });
  const auto logs =
      each_of(speed_quantiles, [&](double share) { return std::log(quantile(tops, share)) / 2; });
  return series_of(clip, quantiles, [&](int /*frame*/, std::size_t i) { return logs[i]; });
}

std::vector<float> log_size(const Clip& clip, const Subjects& /*one*/) {
  return std::vector<float>(clip.frames, static_cast<float>(std::log(body_size(clip))));
}

std::vector<float> heading(const Clip& clip, const Subjects& axes) {
  return axes_of(clip, axes, [&](int frame) {
    const Point across = left_to_right(clip, frame);
    return across.squared() > 0 ? level_direction(across) : unseen;
  });
}

std::vector<float> lean(const Clip& clip, const Subjects& axes) {
  const Point up = stance(clip);
  const Point across = clip.layout->axes == 3 ? left_to_right(clip) : Point{};
  const Point own = facing_forward(up, level_direction(across));
  return axes_of(clip, axes, [&](int /*frame*/) { return own; });
}

// In body sizes from the source's origin, and evened out so that far places fit the pivots.
std::vector<float> place(const Clip& clip, const Subjects& axes) {
  auto values = axes_of(clip, axes, [track = centres(clip), size = body_size(clip)](int frame) {
    return track[frame] * (1 / size);
  });
  for (float& value : values) value = std::asinh(value);
  return values;
}

// From where it starts.
std::vector<float> path(const Clip& clip, const Subjects& axes) {
  constexpr double stride = 0.5;
  return axes_of(clip, axes, [&, track = centres(clip)](int frame) {
    return squashed(track[frame] - track.front(), stride);
  });
}

constexpr std::array all_measures{
    Measure{"distances", pairs_within, distances, {{5, 0.4, 0, 1.5}}},
    Measure{"log-distances", pairs_within, log_distances, {{5, 0.8, -2.5, 0.7}}},
    Measure{"distance-rates", pairs_within, distance_rates, {{3, 1, -1, 1}}},
    Measure{"partner-distances", pairs_across, partner_distances, {{6, 0.5, 0, 2.5}}},
    Measure{"partner-changes", pairs_across, partner_changes, {{5, 0.3, -0.6, 0.6}}},
    Measure{"duration", one_series, log_duration, {{20, 0.7, -3, 7}}},
    Measure{"time-scale", one_series, log_time_scale, {{16, 0.7, -5, 3}}},
    Measure{"top-speeds", each_quantile, log_top_speeds, {{16, 0.7, -4, 4}}},
    Measure{"size", one_series, log_size, {{32, 0.8, -8, 10}}},
    Measure{"heading", axes_of_heading, heading, {{5, 0.6, -1, 1}}},
    Measure{"lean", each_axis, lean, {{9, 0.3, -1, 1}}},
    Measure{"place", each_axis, place, {{32, 0.4, -5, 5}}},
    Measure{"path", each_axis, path, {{7, 0.4, -1, 1}}},
};

}  // namespace

std::span<const Measure> known_measures() { return all_measures; }

std::vector<int> twin_subjects(const Layout& layout, const std::vector<Subject>& subjects) {
  std::map<Subject, int> places;
  for (const Subject& subject : subjects) places.emplace(subject, places.size());
  std::vector<int> twins;
  for (const Subject& subject : subjects) {
    if (subject.empty()) {
      twins.push_back(static_cast<int>(twins.size()));
      continue;
    }
    if (layout.mirror.empty()) return {};
    auto twin = places.find({layout.mirror[subject[0]], layout.mirror[subject[1]]});
    if (twin == places.end())
      twin = places.find({layout.mirror[subject[1]], layout.mirror[subject[0]]});
    if (twin == places.end()) return {};
    twins.push_back(twin->second);
  }
  return twins;
}

}  // namespace skelkern
