#include "skeleton/preparation/temporal_steps.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace skelkern {
namespace {

struct Tap {
  int frame;
  float weight;
};

// The frames that make up one new frame, the nearest first.
using Taps = std::vector<Tap>;

// Mixes as many columns as fill a `Values`. A value is missing where its nearest source is.
template <class Values>
void mix_columns(const float* rows, std::size_t width, const Taps& taps, float* mixed) {
  const auto values_in = [&](int frame) {
    Values values;
    std::memcpy(&values, rows + frame * width, sizeof values);
    return values;
  };
  // Sums are of differences from the nearest frame, so that a still point stays exactly still.
  const Values nearest = values_in(taps.front().frame);
  Values sum{};
  Values total{};
  for (const Tap tap : taps) {
    const Values change = values_in(tap.frame) - nearest;
    const Values weight = tap.weight - Values{};
    const auto seen = change >= -INFINITY;
    sum += seen ? weight * change : Values{};
    total += seen ? weight : Values{};
  }
  const Values result = nearest + sum / total;
  std::memcpy(mixed, &result, sizeof result);
}

void mix_rows(const float* rows, std::size_t width, const std::vector<Taps>& filter, float* mixed) {
  constexpr std::size_t run = 4;
  using Run = float __attribute__((vector_size(run * sizeof(float))));
  for (const Taps& taps : filter) {
    std::size_t i = 0;
    for (; i + run <= width; i += run) mix_columns<Run>(rows + i, width, taps, mixed + i);
    for (; i < width; ++i) mix_columns<float>(rows + i, width, taps, mixed + i);
    mixed += width;
  }
}

Clip filtered(const Clip& clip, const std::vector<Taps>& filter) {
  Clip result(clip.layout, clip.people, static_cast<int>(filter.size()));
  static_cast<ClipInfo&>(result) = clip;
  result.frames = static_cast<int>(filter.size());
  const std::size_t width = clip.layout->joints.size() * clip.layout->axes;
  for (int person = 0; person < clip.people; ++person) {
    mix_rows(clip.point(person, 0, 0).data(), width, filter, result.point(person, 0, 0).data());
  }
  mix_rows(clip.scores.data(), clip.layout->scores.size(), filter, result.scores.data());
  for (int person = 0; !clip.confidences.empty() && person < clip.people; ++person) {
    const std::size_t joints = clip.layout->joints.size();
    mix_rows(&clip.confidences[person * joints * clip.frames], joints, filter,
             &result.confidence(person, 0, 0));
  }
  for (const Taps& taps : filter) {
    result.frame_numbers.push_back(clip.frame_number(taps.front().frame));
    if (!clip.times.empty()) result.times.push_back(clip.times[taps.front().frame]);
  }
  return result;
}

// The frames within `reach` of `place`; beyond an end, the end frame stands in.
template <class Weight>
Taps taps_around(double place, double reach, int frames, const Weight& weight) {
  const int nearest = static_cast<int>(std::lround(place));
  Taps taps;
  taps.reserve(static_cast<std::size_t>(2 * reach) + 2);
  taps.push_back({nearest, static_cast<float>(weight(nearest - place))});
  for (int frame = static_cast<int>(std::floor(place - reach)) + 1; frame < place + reach;
       ++frame) {
    if (frame == nearest) continue;
    taps.push_back({std::clamp(frame, 0, frames - 1), static_cast<float>(weight(frame - place))});
  }
  return taps;
}

void bridge(Clip& clip, int person, int joint, int before, int after) {
  const auto from = clip.point(person, before < 0 ? after : before, joint);
  const auto to = clip.point(person, after == clip.frames ? before : after, joint);
  for (int frame = before + 1; frame < after; ++frame) {
    const float share = static_cast<float>(frame - before) / static_cast<float>(after - before);
    const auto point = clip.point(person, frame, joint);
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      point[axis] = from[axis] + share * (to[axis] - from[axis]);
    }
  }
}

}  // namespace

void fill_gaps(Clip& clip, int longest) {
  for (int person = 0; person < clip.people; ++person) {
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      for (int frame = 0, last = -1; frame <= clip.frames; ++frame) {
        if (frame < clip.frames && clip.missing(person, frame, joint)) continue;
        const int gap = frame - last - 1;
        if (gap > 0 && gap <= longest && gap < clip.frames)
          bridge(clip, person, joint, last, frame);
        last = frame;
      }
    }
  }
}

Clip smoothed(const Clip& clip, double sigma) {
  if (sigma == 0) return clip;
  std::vector<Taps> filter;
  filter.reserve(clip.frames);
  const double reach = 3.5 * sigma;
  std::vector<double> bell(static_cast<std::size_t>(reach) + 2);
  for (int offset = 0; offset < std::ssize(bell); ++offset)
    bell[offset] = std::exp(-offset * offset / (2 * sigma * sigma));
  for (int frame = 0; frame < clip.frames; ++frame) {
    filter.push_back(taps_around(frame, reach, clip.frames, [&](double offset) {
      return bell[static_cast<std::size_t>(std::abs(offset))];
    }));
  }
  return filtered(clip, filter);
}

Clip resampled(const Clip& clip, int frames) {
  if (frames == clip.frames) return clip;
  const double step = static_cast<double>(clip.frames - 1) / std::max(frames - 1, 1);
  const double reach = std::max(step, 1.0);
  std::vector<Taps> filter;
  filter.reserve(frames);
  for (int frame = 0; frame < frames; ++frame) {
    filter.push_back(taps_around(frame * step, reach, clip.frames,
                                 [&](double offset) { return 1 - std::abs(offset) / reach; }));
  }
  return filtered(clip, filter);
}

}  // namespace skelkern
