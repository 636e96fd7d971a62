#include "skeleton/preparation/mending_steps.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/places.hpp"
#include "base/quantile.hpp"
#include "skeleton/geometry.hpp"
#include "skeleton/preparation/temporal_steps.hpp"

namespace skelkern {
namespace {

// The cheapest way to call each frame swapped or not, by Viterbi's algorithm: the twins pay for how
// far they move, for each exchange of sides, and for each frame on the wrong one.
std::vector<bool> swapped_frames(const Clip& clip, int person, int joint, int twin, double size) {
  const double exchange = 0.25 * size;
  const double wrong_side = 0.02 * size;
  std::array<double, 2> costs{0, wrong_side};
  std::vector<std::array<bool, 2>> exchanged(clip.frames);
  for (int frame = 1; frame < clip.frames; ++frame) {
    const auto step = [&](int from, int to) {
      return (point_at(clip, frame, to, person) - point_at(clip, frame - 1, from, person)).length();
    };
    const double saved =
        step(joint, joint) + step(twin, twin) - step(joint, twin) - step(twin, joint);
    const double extra = exchange - (std::isnan(saved) ? 0 : saved);
    exchanged[frame] = {costs[1] + extra < costs[0], costs[0] + extra < costs[1]};
    costs = {std::min(costs[0], costs[1] + extra),
             std::min(costs[1], costs[0] + extra) + wrong_side};
  }
  std::vector<bool> swapped(clip.frames);
  bool state = costs[1] < costs[0];
  for (int frame = clip.frames - 1; frame >= 0; --frame) {
    swapped[frame] = state;
    state = state != exchanged[frame][state ? 1 : 0];
  }
  return swapped;
}

// Where the point of `frame` should be, if it is a spike; or else unseen.
Point in_place_of_spike(const std::vector<Point>& track, int frame, double least) {
  constexpr int window = 5;
  const int frames = static_cast<int>(track.size());
  const auto leaps = [&](int other) {
    return other >= 0 && other < frames &&
           (track[frame] - track[other]).squared() > least * least / 4;
  };
  if (frames < window || !(leaps(frame - 1) || leaps(frame + 1))) return unseen;
  const auto first = track.begin() + std::clamp(frame - window / 2, 0, frames - window);
  const std::vector<Point> near(first, first + window);
  if (!std::ranges::all_of(near, &Point::seen)) return unseen;
  const auto median = [&](const auto& measure) { return quantile(each_of(near, measure), 0.5); };
  const Point middle{median(&Point::x), median(&Point::y), median(&Point::z)};
  const double spread = median([&](Point point) { return (point - middle).length(); });
  return (track[frame] - middle).length() > std::max(least, 4 * spread) ? middle : unseen;
}

// The deviation of white noise that would give the median second difference.
double jitter_of(const Clip& clip) {
  const std::size_t width = clip.layout->joints.size() * clip.layout->axes;
  const float* x = clip.coordinates.data();
  std::vector<float> bends;
  bends.reserve(clip.frames * width);
  for (std::size_t i = 0; i + 2 * width < clip.frames * width; ++i) {
    const float bend = std::abs(x[i] - 2 * x[i + width] + x[i + 2 * width]);
    if (!std::isnan(bend)) bends.push_back(bend);
  }
  return quantile(std::move(bends), 0.5) / (0.6745 * std::sqrt(6.0));
}

}  // namespace

void mend_swaps(Clip& clip) {
  const auto& twins = clip.layout->mirror;
  const double size = body_size(clip);
  for (int person = 0; person < clip.people && size > 0; ++person) {
    for (int joint = 0; joint < std::ssize(twins); ++joint) {
      if (twins[joint] <= joint) continue;
      const auto swapped = swapped_frames(clip, person, joint, twins[joint], size);
      for (int frame = 0; frame < clip.frames; ++frame) {
        if (!swapped[frame]) continue;
        std::ranges::swap_ranges(clip.point(person, frame, joint),
                                 clip.point(person, frame, twins[joint]));
      }
    }
  }
}

void mend_spikes(Clip& clip, double least) {
  const double size = body_size(clip);
  std::vector<Point> track(clip.frames);
  for (int person = 0; person < clip.people && size > 0; ++person) {
    std::vector<std::vector<std::pair<int, Point>>> mends(clip.frames);
    std::vector<std::size_t> seen(clip.frames);
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      for (int frame = 0; frame < clip.frames; ++frame)
        track[frame] = point_at(clip, frame, joint, person);
      for (int frame = 0; frame < clip.frames; ++frame) {
        const Point mended = in_place_of_spike(track, frame, least * size);
        if (mended.seen()) mends[frame].emplace_back(joint, mended);
        seen[frame] += track[frame].seen() ? 1 : 0;
      }
    }
    for (int frame = 0; frame < clip.frames; ++frame) {
      // A whole hand may flick that far, and medians would break its shape.
      if (mends[frame].size() > std::max<std::size_t>(seen[frame] / 4, 1)) continue;
      for (const auto& [joint, point] : mends[frame])
        put_point(clip.point(person, frame, joint), point);
    }
  }
}

// A Wiener filter on bands: each is the difference of two smoothings, and keeps the share of its
// power, near each frame, that the noise does not explain.
void denoise(Clip& clip, double floor) {
  struct Band {
    double sigma;
    double noise_share;  // of white noise's power
  };
  constexpr std::array bands{Band{1, 0.484}, Band{2, 0.066}, Band{4, 0.033}, Band{8, 0.017}};
  constexpr double caution = 1.25;
  constexpr int fewest_frames = 8;
  if (clip.frames < fewest_frames) return;
  const double noise = std::pow(jitter_of(clip), 2) - std::pow(floor * body_size(clip), 2);
  if (!(noise > 0)) return;
  const Clip raw = clip;
  const std::size_t axes = clip.layout->axes;
  Clip finer = raw;
  for (const Band band : bands) {
    Clip coarser = smoothed(raw, band.sigma);
    Clip powers = finer;
    for (std::size_t i = 0; i < raw.coordinates.size(); ++i) {
      finer.coordinates[i] -= coarser.coordinates[i];
      powers.coordinates[i] = finer.coordinates[i] * finer.coordinates[i];
    }
    powers = smoothed(powers, 2 * band.sigma);
    for (std::size_t point = 0; point < raw.coordinates.size(); point += axes) {
      const double power =
          std::accumulate(&powers.coordinates[point], &powers.coordinates[point] + axes, 0.0) /
          axes;
      const auto lost =
          static_cast<float>(std::min(1.0, caution * noise * band.noise_share / power));
      for (std::size_t i = point; i < point + axes; ++i)
        clip.coordinates[i] -= lost * finer.coordinates[i];
    }
    finer = std::move(coarser);
  }
}

}  // namespace skelkern
