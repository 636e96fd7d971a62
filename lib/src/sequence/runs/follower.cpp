#include "sequence/runs/follower.hpp"

#include "sequence/frames/cast.hpp"
#include "skeleton/wild_joints.hpp"

namespace skelkern::sequence::runs {
namespace {

constexpr double longest_absence = 0.7;  // seconds

void append_point(std::vector<float>& values, Point point) {
  constexpr double furthest = 100;  // keeps a tracker's wildest guess finite when squared
  for (const double value : {point.x, point.y, point.z})
    values.push_back(static_cast<float>(std::clamp(value, -furthest, furthest)));
}

}  // namespace

Follower::Follower(const LayoutPtr& layout, const Pace& pace)
    : pace_(pace), joints_(followed_joints(*layout)), held_(layout, 1, 1) {}

bool Follower::lost(double time) const {
  return frames_ > 0 && time - last_.time > std::max(longest_absence, 2.5 * pace_.frame);
}

void Follower::add(const Clip& clip, int frame, double time, std::vector<Tick>& ticks) {
  if (!in_view(clip, frame)) return;
  hold(held_, clip, frame);
  Stance stance = stance_at(time);
  if (frames_ == 1) {
    last_ = stance;
    next_tick_ = time;
  }
  constexpr double rounding = 1e-6;
  while (next_tick_ <= time + rounding) {
    ticks.push_back(tick_between(last_, stance, next_tick_));
    next_tick_ += pace_.tick;
  }
  last_ = std::move(stance);
}

Follower::Stance Follower::stance_at(double time) {
  constexpr int frames_to_size = 100;
  constexpr double another_body = 5;  // or a first frame that was wild, with none to show it
  const double size = body_size(held_);
  const bool steady = held_.layout->joints.size() >= joints_of_steady_size;
  if (steady && (size > another_body * size_ || another_body * size < size_)) frames_ = 0;
  frames_ = std::min(frames_ + 1, frames_to_size);
  size_ += (size - size_) / frames_;
  Stance stance{.time = time, .centre = centres(held_).front(), .across = last_.across};
  const Point across = left_to_right(held_);
  if (const double width = std::hypot(across.x, across.z); width > 0 && held_.layout->axes == 3)
    stance.across = across * (1 / width);
  stance.pose.reserve(3 * joints_.size());
  for (const int joint : joints_) {
    const Point offset = point_at(held_, 0, joint) - stance.centre;
    append_point(stance.pose, facing_forward(offset, stance.across) * (size_ > 0 ? 1 / size_ : 1));
  }
  return stance;
}

// Velocities span a tenth of a second, whatever the tick, so that jitter counts alike.
Tick Follower::tick_between(const Stance& from, const Stance& to, double time) {
  const double share =
      to.time > from.time ? std::clamp((time - from.time) / (to.time - from.time), 0.0, 1.0) : 1;
  Stance now{time, from.centre + (to.centre - from.centre) * share, to.across, to.pose};
  for (std::size_t i = 0; i < now.pose.size(); ++i) {
    if (std::isnan(from.pose[i])) continue;
    now.pose[i] = std::lerp(from.pose[i], to.pose[i], static_cast<float>(share));
  }
  const int lag = pace_.ticks(0.1);
  recent_.push_back(now);
  if (static_cast<int>(recent_.size()) > lag + 1) recent_.pop_front();

  const Stance& then = recent_.front();
  const double rate = pace_.action / 4 / (lag * pace_.tick);
  Tick tick{.time = time, .pose = now.pose};
  tick.velocity.reserve(now.pose.size() + 3);
  for (std::size_t i = 0; i < now.pose.size(); ++i)
    tick.velocity.push_back(static_cast<float>((now.pose[i] - then.pose[i]) * rate));
  append_point(tick.velocity, facing_forward(now.centre - then.centre, now.across) *
                                  (size_ > 0 ? rate / size_ : rate));
  return tick;
}

}  // namespace skelkern::sequence::runs
