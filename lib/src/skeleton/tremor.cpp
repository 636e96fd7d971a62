#include "skeleton/tremor.hpp"

#include <cmath>
#include <numeric>

namespace skelkern {

Tremor::Tremor(const Clip& clip, float rounding) {
  constexpr int fewest_frames = 10;
  if (clip.frames < fewest_frames) return;
  std::vector<float> travel(clip.frames - 1);
  std::size_t bends = 0;
  std::size_t reversals = 0;  // of the acceleration: rare in smooth motion, and usual in noise
  for (int track = 0; track < clip.people * clip.layout->size(); ++track) {
    const auto height = [&](int frame) {
      return clip.point(track / clip.layout->size(), frame, track % clip.layout->size())[1];
    };
    float step_before = NAN;
    float bend_before = NAN;
    for (int frame = 0; frame + 1 < clip.frames; ++frame) {
      const float step = height(frame + 1) - height(frame);
      const float bend = step - step_before;
      if (!std::isnan(step)) travel[frame] += std::abs(step);
      if (std::abs(bend) > 4 * rounding && std::abs(bend_before) > 4 * rounding) {
        ++bends;
        reversals += bend * bend_before < 0 ? 1 : 0;
      }
      step_before = step;
      bend_before = bend;
    }
  }
  if (bends < travel.size() || 5 * reversals < 2 * bends) return;
  const float whole = std::reduce(travel.begin(), travel.end());
  for (float& share : travel) {
    share /= whole;
    key_ += std::sqrt(share);
  }
  shares_ = std::move(travel);
}

bool Tremor::matches(const Tremor& other) const {
  constexpr float usual_error = 0.005F;
  if (empty() || shares_.size() != other.shares_.size()) return false;
  float allowed = usual_error * static_cast<float>(shares_.size());
  for (std::size_t frame = 0; frame < shares_.size() && allowed >= 0; ++frame) {
    const float both = shares_[frame] + other.shares_[frame];
    // Frames in which neither moves say nothing.
    allowed -= both > 0 ? std::abs(shares_[frame] - other.shares_[frame]) / both : usual_error;
  }
  return allowed > 0;
}

}  // namespace skelkern
