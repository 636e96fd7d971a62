#include "skeleton/copies/likeness.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace skelkern {
namespace {

// Nearness proves nothing: two takes of a practised movement can be nearer than a clip and its
// smoothed copy. What shows a copy is that one filter makes it, jitter and all.

constexpr int filter_reach = 5;  // frames to either side
constexpr int filter_taps = 2 * filter_reach + 1;
using FilterTaps = std::array<double, filter_taps>;

// One coordinate of the copy in one frame, and of the original around that frame. All are measured
// from the original's own value there.
struct FilterSample {
  double copy = 0;
  FilterTaps around{};

  bool complete() const { return !std::isnan(std::reduce(around.begin(), around.end(), copy)); }
  // How far the original is from a straight line, which is as much as smoothing takes away.
  double bend() const {
    double most = 0;
    for (int step = 1; step <= 3; ++step) {
      most =
          std::max(most, std::abs(around[filter_reach - step] + around[filter_reach + step]) / 2);
    }
    return most;
  }
};

// How many frames at either end a filter may have padded.
int padded_frames(const Clip& copy) { return std::clamp(copy.frames / 4, 2, filter_reach); }

// Leaves out the padded frames.
class FilterSamples {
 public:
  FilterSamples(const Clip& copy, const Clip& original)
      : copy_(copy),
        original_(original),
        width_(copy.layout->joints.size() * copy.layout->axes),
        edge_(padded_frames(copy)),
        frames_(std::max(copy.frames - 2 * edge_, 0)) {}

  std::size_t size() const { return width_ * copy_.people * frames_; }

  FilterSample operator[](std::size_t index) const {
    const std::size_t track = index / frames_;
    const auto value = [&, person = track / width_, column = track % width_](const Clip& clip,
                                                                             int frame) -> double {
      return clip
          .coordinates[(person * clip.frames + std::clamp(frame, 0, clip.frames - 1)) * width_ +
                       column];
    };
    const int frame = edge_ + static_cast<int>(index % frames_);
    const int source = frame + (original_.frames - copy_.frames) / 2;
    const double own = value(original_, source);
    FilterSample sample{value(copy_, frame) - own};
    for (int tap = 0; tap < filter_taps; ++tap) {
      sample.around[tap] = value(original_, source + tap - filter_reach) - own;
    }
    return sample;
  }

 private:
  const Clip& copy_;
  const Clip& original_;
  std::size_t width_;
  int edge_;
  std::size_t frames_;
};

// By least squares, on a few hundred of the samples.
FilterTaps fitted_taps(const FilterSamples& samples) {
  std::array<FilterTaps, filter_taps> products{};
  FilterTaps taps{};
  for (std::size_t index = 0; index < samples.size(); index += 1 + samples.size() / 200) {
    const FilterSample sample = samples[index];
    if (!sample.complete()) continue;
    for (int i = 0; i < filter_taps; ++i) {
      taps[i] += sample.around[i] * sample.copy;
      for (int j = 0; j < filter_taps; ++j) products[i][j] += sample.around[i] * sample.around[j];
    }
  }
  const double ridge = 1e-10 * products[0][0] + 1e-30;
  for (int i = 0; i < filter_taps; ++i) products[i][i] += ridge;
  for (int pivot = 0; pivot < filter_taps; ++pivot) {  // Gauss-Jordan
    for (int i = 0; i < filter_taps; ++i) {
      if (i == pivot) continue;
      const double factor = products[i][pivot] / products[pivot][pivot];
      for (int j = 0; j < filter_taps; ++j) products[i][j] -= factor * products[pivot][j];
      taps[i] -= factor * taps[pivot];
    }
  }
  for (int i = 0; i < filter_taps; ++i) taps[i] /= products[i][i];
  return taps;
}

// Whether nine in ten fit. One that would fit anyway, as a still joint does, is not counted.
template <class Fits>
bool nearly_all_fit(const FilterSamples& samples, float slack, const Fits& fits) {
  constexpr std::size_t fewest = 2 * filter_taps;
  std::size_t counted = 0;
  std::size_t misfits = 0;
  constexpr std::size_t prime = 1'000'003;  // scatters the samples, so that a few speak for all
  for (std::size_t turn = 0; turn < samples.size(); ++turn) {
    const FilterSample sample = samples[turn * prime % samples.size()];
    if (!sample.complete()) continue;
    const bool misfit = !fits(sample);
    misfits += static_cast<std::size_t>(misfit);
    counted += static_cast<std::size_t>(misfit || sample.bend() > 8 * slack);
    if (misfits > 4 + counted / 5) return false;
  }
  return counted >= fewest && misfits <= counted / 10;
}

// A filter moves values about in time, and takes out what bends, but adds nothing. So along each
// coordinate its changes sum to little. This is quick to find untrue of another take.
bool keeps_its_level(const Clip& copy, const Clip& original, float slack) {
  const std::size_t width = copy.layout->joints.size() * copy.layout->axes;
  const int shift = (original.frames - copy.frames) / 2;
  const int edge = padded_frames(copy);
  std::size_t strays = 0;
  for (std::size_t column = 0; column < width; ++column) {
    const auto value = [&](int frame) {
      return original
          .coordinates[std::clamp(frame + shift, 0, original.frames - 1) * width + column];
    };
    float change = 0;
    float allowed = 0;
    for (int frame = edge; frame < copy.frames - edge; ++frame) {
      change += copy.coordinates[frame * width + column] - value(frame);
      allowed += std::abs(value(frame - 1) + value(frame + 1) - 2 * value(frame)) / 2 + 2 * slack;
    }
    allowed += filter_reach * std::abs(value(copy.frames - edge) - value(edge));  // if it lags
    if (std::abs(change) > allowed && ++strays > width / 3) return false;
  }
  return true;
}

bool is_filtered_copy(const Clip& copy, const Clip& original, float slack) {
  if (!keeps_its_level(copy, original, slack)) return false;
  const FilterSamples samples(copy, original);
  // A median picks one of the values around, and so does a filter that only mends spikes.
  const auto is_picked = [&](const FilterSample& sample) {
    return std::ranges::any_of(
        sample.around, [&](double value) { return std::abs(sample.copy - value) <= slack; });
  };
  if (nearly_all_fit(samples, slack, is_picked)) return true;
  const FilterTaps taps = fitted_taps(samples);
  return nearly_all_fit(samples, slack, [&](const FilterSample& sample) {
    const double made = std::inner_product(taps.begin(), taps.end(), sample.around.begin(), 0.0);
    return std::abs(sample.copy - made) <= 0.1 * sample.bend() + 2 * slack;
  });
}

// A wider filter cannot be fitted, but shows in what it takes away: that is little, is without any
// level of its own, where two takes differ mostly in their levels, and leaves the copy much the
// smoother.
bool is_much_smoothed(const Clip& copy, const Clip& original) {
  constexpr int fewest_frames = 12;
  if (copy.frames != original.frames || copy.frames < fewest_frames) return false;
  const std::size_t width = copy.layout->joints.size() * copy.layout->axes;
  const auto bend = [&](const Clip& clip, std::size_t at) {
    return std::abs(clip.coordinates[at - width] + clip.coordinates[at + width] -
                    2 * clip.coordinates[at]);
  };
  float level = 0;
  float change = 0;
  float smoothing = 0;
  float travel = 0;
  for (std::size_t column = 0; column < width; ++column) {
    float own_level = 0;
    for (std::size_t at = width + column; at < (copy.frames - 1) * width; at += width) {
      const float gap = copy.coordinates[at] - original.coordinates[at];
      const float lost = 0.7F * bend(original, at) - bend(copy, at);
      if (std::isnan(gap + lost)) continue;
      own_level += gap;
      change += std::abs(gap);
      smoothing += lost;
      travel += std::abs(original.coordinates[at] - original.coordinates[at - width]);
    }
    level += std::abs(own_level);
  }
  return smoothing > 0 && change < 2 * travel && level < 0.15F * change;
}

bool equal_but_for_rounding(const Clip& a, const Clip& b, float slack) {
  return std::ranges::equal(a.coordinates, b.coordinates, [&](float x, float y) {
    return std::abs(x - y) <= slack || (std::isnan(x) && std::isnan(y));
  });
}

}  // namespace

float rounding_of(const Clip& clip) {
  float low = INFINITY;
  float high = -INFINITY;
  for (const float value : clip.coordinates) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (low > high) return 0;
  const float six_digits = 6e-6F * std::max(-low, high);
  for (int decimals = 0; decimals < 6; ++decimals) {
    const double step = std::pow(10.0, -decimals);
    const auto is_off_step = [&](float value) {
      return std::abs(value - step * std::rint(value / step)) > 2e-7 * std::abs(value);
    };
    // Numbers as round as the body is large were made so, not rounded.
    if (step > 0.02 * (high - low) || std::ranges::any_of(clip.coordinates, is_off_step)) continue;
    return static_cast<float>(step / 2) + six_digits;
  }
  return six_digits;
}

bool same_performance(const Clip& a, const Clip& b, float slack, bool jitter) {
  if (a.people != b.people || a.layout->joints != b.layout->joints ||
      a.layout->axes != b.layout->axes || std::abs(a.frames - b.frames) > most_frames_trimmed) {
    return false;
  }
  if (!jitter) return equal_but_for_rounding(a, b, slack);
  return equal_but_for_rounding(a, b, slack) || is_filtered_copy(a, b, slack) ||
         is_filtered_copy(b, a, slack) || is_much_smoothed(a, b) || is_much_smoothed(b, a);
}

}  // namespace skelkern
