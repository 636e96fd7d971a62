#include <set>

#include "sequence/frames/cast.hpp"
#include "sequence/frames/ticks.hpp"

namespace skelkern::sequence {

TickShape::TickShape(LayoutPtr its_layout, int its_people)
    : layout(std::move(its_layout)), people(its_people) {
  constexpr std::size_t most = 32;
  constexpr std::size_t most_tips = 10;
  const auto telling = followed_joints(*layout);
  std::vector<int> wanted = telling;
  for (int joint = 0; joint < layout->size(); ++joint) {
    if (std::ranges::count(layout->detail, joint) == 0) wanted.push_back(joint);
  }
  std::set<int> chosen;
  for (const int joint : wanted) {
    if (chosen.size() >= most) break;
    chosen.insert({joint, layout->mirror.empty() ? joint : layout->mirror[joint]});
  }
  joints.assign(chosen.begin(), chosen.end());
  const auto place_of = [&](int joint) {
    return static_cast<int>(std::ranges::lower_bound(joints, joint) - joints.begin());
  };
  for (const int joint : joints) {
    if (!layout->mirror.empty()) twins.push_back(place_of(layout->mirror[joint]));
  }
  tips.resize(std::min(telling.size(), most_tips));
  for (std::size_t i = 0; i < tips.size(); ++i)
    tips[i] = std::min<int>(place_of(telling[i * telling.size() / tips.size()]), joints.size() - 1);
}

// Each tick is averaged with its neighbours, which takes out much of a camera's jitter.
double stray(const Rows& ticks, TickIndex first, TickIndex last, const TickShape& shape) {
  double most = 0;
  for (std::size_t body = 0; body < shape.people * shape.body(); body += shape.body()) {
    for (const int tip : shape.tips) {
      const auto place = [&](TickIndex at) {
        const auto tick = ticks[std::clamp(at, first, last)].subspan(body);
        return point_in(tick, TickShape::centre_at) +
               point_in(tick, TickShape::joints_at + 3 * tip);
      };
      PointSums track;
      for (TickIndex at = first; at <= last; ++at)
        track.add((place(at - 1) + place(at) + place(at + 1)) * (1.0 / 3 / ticks[last][body]));
      if (track.count > 0)
        most = std::max(most, track.squares / track.count - track.mean().squared());
    }
  }
  return std::sqrt(most);
}

Ticker::Ticker(const TickShape& shape, const Pace& pace, std::span<const int> cast)
    : shape_(shape), pace_(pace), scratch_(shape.layout, 1, 1) {
  for (const int place : cast) people_.push_back({place, scratch_});
}

// Two who are at close quarters often hide each other.
bool Ticker::lost(double time) const {
  const double longest =
      std::max({0.7, 2.5 * pace_.frame, pace_.action / (shape_.people > 1 ? 1 : 4)});
  return another_body_ || std::ranges::any_of(people_, [&](const Person& person) {
           return person.seen && time - *person.seen > longest;
         });
}

void Ticker::add(const Clip& clip, int frame, double time, Rows& ticks) {
  bool anyone = false;
  for (Person& person : people_) {
    if (!see(person, clip, frame)) continue;
    person.seen = time;
    anyone = true;
  }
  if (!anyone || std::ranges::count(people_, std::optional<double>(), &Person::seen) > 0) return;
  if (count_ == 0) start_ = latest_ = time;
  constexpr double rounding = 1e-6;
  for (; time_of(count_) <= time + rounding; ++count_) {
    const double share =
        time > latest_ ? std::min((time_of(count_) - latest_) / (time - latest_), 1.0) : 1;
    auto tick = ticks.add();
    for (Person& person : people_) {
      put_body(person, static_cast<float>(share), tick);
      tick = tick.subspan(shape_.body());
    }
    std::copy_n(clip.scores.data() + frame * tick.size(), tick.size(), tick.begin());
  }
  latest_ = time;
}

bool Ticker::see(Person& person, const Clip& clip, int frame) {
  person.before = person.held.coordinates;
  if (person.place >= clip.people) return false;
  std::ranges::copy(clip.pose(person.place, frame), scratch_.coordinates.begin());
  for (const int joint : person.wild_joints.find(scratch_, 0, 0))
    put_point(scratch_.point(0, 0, joint), unseen);
  if (!in_view(scratch_, 0)) return false;
  hold(person.held, scratch_, 0);
  return true;
}

void Ticker::put_body(Person& person, float share, std::span<float> body) {
  for (std::size_t i = 0; i < person.before.size(); ++i) {
    const float now = person.held.coordinates[i];
    const float then = person.before[i];
    scratch_.coordinates[i] = std::isnan(then) ? now : now + (then - now) * (1 - share);
  }
  constexpr double leap = 5;
  const double size = body_size(scratch_);
  if (shape_.layout->joints.size() >= joints_of_steady_size && person.size > 0)
    another_body_ = another_body_ || size > leap * person.size || leap * size < person.size;
  person.sizes = std::min(person.sizes + 1, 8 * pace_.action_ticks());
  person.size += (size - person.size) / person.sizes;

  const Point centre = centres(scratch_).front();
  body[0] = person.size > 0 ? static_cast<float>(person.size) : 1;
  put_point(body.subspan(TickShape::across_at, 3), left_to_right(scratch_));
  put_point(body.subspan(TickShape::centre_at, 3), centre);
  for (std::size_t i = 0; i < shape_.joints.size(); ++i) {
    put_point(body.subspan(TickShape::joints_at + 3 * i, 3),
              point_at(scratch_, 0, shape_.joints[i]) - centre);
  }
}

}  // namespace skelkern::sequence
