#include "pages/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>

#include "skelkern/resources.hpp"

namespace skelkern::pages {
namespace {

using cli::Json;

constexpr int missing_level = 0xffff;

/// Maps a clip's bounding cube to levels. A figure is drawn to fit, so only its shape matters.
class Quantiser {
 public:
  explicit Quantiser(const Clip& clip) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    std::array<double, 3> high{-infinity, -infinity, -infinity};
    low_.fill(infinity);
    for (std::size_t i = 0; i < clip.coordinates.size(); ++i) {
      if (!std::isfinite(clip.coordinates[i])) continue;
      const std::size_t axis = i % clip.layout->axes;
      low_[axis] = std::min<double>(low_[axis], clip.coordinates[i]);
      high[axis] = std::max<double>(high[axis], clip.coordinates[i]);
      side_ = std::max(side_, high[axis] - low_[axis]);
    }
  }

  long level(float value, std::size_t axis) const {
    if (!std::isfinite(value)) return missing_level;
    return side_ > 0 ? std::lround((value - low_[axis]) / side_ * (missing_level - 1)) : 0;
  }

 private:
  std::array<double, 3> low_{};
  double side_ = 0;
};

std::vector<int> evenly_spaced_frames(int frames, int most) {
  const int count = std::min(frames, most);
  std::vector<int> chosen(count);
  for (int i = 1; i < count; ++i) {
    chosen[i] = static_cast<int>(std::int64_t{i} * (frames - 1) / (count - 1));
  }
  return chosen;
}

// About the bytes that motion_json makes of a clip.
double motion_bytes(const ClipInfo& clip, const Layout& layout, int most_frames) {
  constexpr double per_clip = 150;
  constexpr double per_frame = 4;
  constexpr double per_coordinate = 2 * 4.0 / 3;
  const double coordinates = 1.0 * clip.people * layout.size() * layout.axes;
  return per_clip + std::min(clip.frames, most_frames) * (per_frame + per_coordinate * coordinates);
}

}  // namespace

std::string to_base64(const std::vector<std::uint8_t>& bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned pending = 0;
  int bits = 0;
  for (const std::uint8_t byte : bytes) {
    pending = pending << 8 | byte;
    for (bits += 8; bits >= 6; bits -= 6) text += digits[pending >> (bits - 6) & 63];
  }
  if (bits > 0) text += digits[pending << (6 - bits) & 63];
  return text;
}

Json layout_json(const Layout& layout) {
  return {{"name", layout.name},
          {"axes", layout.axes},
          {"joints", layout.joints},
          {"parents", layout.parents},
          {"detail", layout.detail}};
}

Json motion_json(const Clip& clip, int most_frames) {
  const Quantiser quantiser(clip);
  const std::vector<int> frames = evenly_spaced_frames(clip.frames, most_frames);
  std::vector<std::int64_t> numbers;
  std::vector<std::uint8_t> bytes;  // frames × people × joints × axes, low byte first
  for (const int frame : frames) {
    numbers.push_back(clip.frame_number(frame));
    for (int person = 0; person < clip.people; ++person) {
      for (int joint = 0; joint < clip.layout->size(); ++joint) {
        const auto point = clip.point(person, frame, joint);
        for (std::size_t axis = 0; axis < point.size(); ++axis) {
          const long level = quantiser.level(point[axis], axis);
          bytes.push_back(level & 0xff);
          bytes.push_back(level >> 8);
        }
      }
    }
  }
  const Json seconds = clip.times.empty() ? Json() : Json(clip.times.back() - clip.times.front());
  return {{"people", clip.people},
          {"frames", clip.frames},
          {"seconds", seconds},
          {"numbers", numbers},
          {"levels", to_base64(bytes)}};
}

std::vector<std::size_t> in_turn_by_class(std::span<const ClipInfo> infos,
                                          const std::set<std::size_t>& clips) {
  std::map<std::string_view, std::size_t> met;
  std::vector<std::size_t> turn(infos.size());
  for (const std::size_t clip : clips) turn[clip] = met[infos[clip].label]++;
  std::vector<std::size_t> ordered(clips.begin(), clips.end());
  std::ranges::stable_sort(ordered, {}, [&](std::size_t clip) { return turn[clip]; });
  return ordered;
}

Allowance allow(const ClipSource& source, const std::set<std::size_t>& wanted, double bytes,
                const RunOptions& run) {
  constexpr std::size_t held_for_each_byte = 16;  // as a tree and as text, raw and prepared
  require_memory(held_for_each_byte * 100'000, "a page", run);
  bytes = std::min(bytes, static_cast<double>(working_memory(run)) / held_for_each_byte);
  constexpr int fewest_frames = 20;
  const LayoutPtr layout = source.layout();
  Allowance allowance{.most_frames = 100'000};
  const auto cost = [&](std::size_t clip) {
    return motion_bytes(source.infos()[clip], *layout, allowance.most_frames);
  };
  while (allowance.most_frames > fewest_frames) {
    double total = 0;
    for (const std::size_t clip : wanted) total += cost(clip);
    if (total <= bytes) break;
    allowance.most_frames = std::max(fewest_frames, allowance.most_frames * 4 / 5);
  }
  for (const std::size_t clip : in_turn_by_class(source.infos(), wanted)) {
    bytes -= cost(clip);
    if (bytes < 0 && !allowance.clips.empty()) break;
    allowance.clips.push_back(clip);
  }
  std::ranges::sort(allowance.clips);
  return allowance;
}

}  // namespace skelkern::pages
