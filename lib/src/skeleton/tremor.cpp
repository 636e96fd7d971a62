#include "skeleton/tremor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace skelkern {
namespace {

constexpr int fewest_steps = 9;

// Each joint's rise from this frame to the next, less their mean. NaN where it is not seen.
void find_rises(const Clip& clip, int person, int frame, std::vector<float>& rises) {
  float sum = 0;
  float seen = 0;
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    rises[joint] = clip.point(person, frame + 1, joint)[1] - clip.point(person, frame, joint)[1];
    if (std::isnan(rises[joint])) continue;
    sum += rises[joint];
    ++seen;
  }
  for (float& rise : rises) rise -= sum / std::max(seen, 1.0F);
}

}  // namespace

Tremor::Tremor(const Clip& clip, float rounding) {
  if (clip.frames <= fewest_steps) return;
  std::vector<float> travel(clip.frames - 1);
  std::size_t bends = 0;
  std::size_t reversals = 0;  // of the acceleration: rare in smooth motion, and usual in noise
  std::vector<float> rises(clip.layout->size());
  for (int person = 0; person < clip.people; ++person) {
    std::vector<float> rise_before(rises.size(), NAN);
    std::vector<float> bend_before = rise_before;
    for (int frame = 0; frame + 1 < clip.frames; ++frame) {
      find_rises(clip, person, frame, rises);
      for (std::size_t joint = 0; joint < rises.size(); ++joint) {
        const float bend = rises[joint] - rise_before[joint];
        if (!std::isnan(rises[joint])) travel[frame] += std::abs(rises[joint]);
        if (std::abs(bend) > 4 * rounding && std::abs(bend_before[joint]) > 4 * rounding) {
          ++bends;
          reversals += bend * bend_before[joint] < 0 ? 1 : 0;
        }
        rise_before[joint] = rises[joint];
        bend_before[joint] = bend;
      }
    }
  }
  has_jitter_ = bends >= travel.size() && 3 * reversals >= bends;
  const float opening = std::reduce(travel.begin(), travel.begin() + fewest_steps);
  for (int step = 0; step < fewest_steps && opening > 0; ++step)
    key_ += step * travel[step] / opening;
  travel_ = std::move(travel);
}

bool Tremor::matches(const Tremor& other) const {
  constexpr float usual_error = 0.02F;
  if (!has_jitter_ && !other.has_jitter_) return false;
  const auto steps = std::min(std::ssize(travel_), std::ssize(other.travel_));
  const float factor = std::reduce(travel_.begin(), travel_.begin() + steps) /
                       std::reduce(other.travel_.begin(), other.travel_.begin() + steps);
  float error = 0;
  int counted = 0;
  for (int step = 0; step < steps; ++step) {
    const float theirs = factor * other.travel_[step];
    if (!(travel_[step] + theirs > 0)) continue;
    error += std::abs(travel_[step] - theirs) / (travel_[step] + theirs);
    ++counted;
  }
  // A few frames may agree by chance, so they must agree better.
  constexpr int enough_steps = 30;
  return counted >= fewest_steps &&
         error < usual_error * counted * std::min(counted, enough_steps) / enough_steps;
}

}  // namespace skelkern
