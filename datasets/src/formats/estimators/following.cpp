#include "formats/estimators/following.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <set>
#include <tuple>

namespace skelkern {
namespace {

constexpr std::size_t most_followed_in_frame = 32;
constexpr std::size_t most_open_trails = 64;
constexpr std::size_t most_people_kept = 4;
constexpr double least_share_kept = 0.25;

struct MeasuredBody {
  const Sighting* sighting = nullptr;
  int seen = 0;     // joints
  double size = 0;  // the diagonal of its box

  double prominence() const { return seen * size; }
};

struct OpenTrail {
  Trail sightings{};
  std::vector<float> pose{};  // of each joint, where it was last seen
  MeasuredBody last{};
  double prominence = 0;

  void extend(const MeasuredBody& body) {
    pose.resize(body.sighting->pose.size(), std::numeric_limits<float>::quiet_NaN());
    for (std::size_t i = 0; i < pose.size(); ++i) {
      if (!std::isnan(body.sighting->pose[i])) pose[i] = body.sighting->pose[i];
    }
    sightings.push_back(body.sighting);
    last = body;
    prominence += body.prominence();
  }
  double prominence_per_frame() const { return prominence / static_cast<double>(sightings.size()); }
};

MeasuredBody measure_body(const Sighting& sighting, int axes) {
  MeasuredBody body{&sighting};
  std::array<double, 3> low{};
  std::array<double, 3> high{};
  for (std::size_t at = 0; at < sighting.pose.size(); at += axes) {
    if (std::isnan(sighting.pose[at])) continue;
    for (int axis = 0; axis < axes; ++axis) {
      const double value = sighting.pose[at + axis];
      low[axis] = body.seen == 0 ? value : std::min(low[axis], value);
      high[axis] = body.seen == 0 ? value : std::max(high[axis], value);
    }
    ++body.seen;
  }
  body.size = std::hypot(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
  return body;
}

// By frame, and within one by prominence and then content, so that the file's order plays no part.
std::vector<MeasuredBody> bodies_in_order(std::span<const Sighting> sightings, int axes) {
  std::vector<MeasuredBody> bodies;
  for (const auto& sighting : sightings) {
    if (const auto body = measure_body(sighting, axes); body.seen > 0) bodies.push_back(body);
  }
  std::sort(bodies.begin(), bodies.end(), [](const MeasuredBody& a, const MeasuredBody& b) {
    if (a.sighting->frame != b.sighting->frame) return a.sighting->frame < b.sighting->frame;
    if (a.prominence() != b.prominence()) return a.prominence() > b.prominence();
    const auto& pose = a.sighting->pose;
    return std::memcmp(pose.data(), b.sighting->pose.data(), pose.size() * sizeof(float)) < 0;
  });
  return bodies;
}

// The mean distance between like joints, in body sizes. It is infinite beyond what a person could
// move, and raised for a fragment or a stale trail, which must not take a whole body's place.
double unlikeness(const OpenTrail& trail, const MeasuredBody& body, int axes) {
  double sum = 0;
  int shared = 0;
  for (std::size_t at = 0; at < trail.pose.size(); at += axes) {
    double square = 0;
    for (int axis = 0; axis < axes; ++axis) {
      const double step = double{trail.pose[at + axis]} - body.sighting->pose[at + axis];
      square += step * step;
    }
    if (std::isnan(square)) continue;
    sum += std::sqrt(square);
    ++shared;
  }
  const double size = std::max(trail.last.size, body.size);
  const auto absence = static_cast<double>(
      std::min<std::size_t>(body.sighting->frame - trail.last.sighting->frame - 1, 10));
  if (shared == 0 || sum > shared * size * (0.5 + 0.1 * absence)) return HUGE_VAL;
  const double unmatched = 1 - static_cast<double>(std::min(trail.last.seen, body.seen)) /
                                   std::max(trail.last.seen, body.seen);
  return (size > 0 ? sum / shared / size : 0) + 0.25 * unmatched + 0.02 * absence;
}

// Pairs the likest first. A body that is left over starts a trail.
void continue_trails(std::vector<OpenTrail>& trails, std::span<const MeasuredBody> bodies,
                     int axes) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t trail = 0; trail < trails.size(); ++trail) {
    for (std::size_t body = 0; body < bodies.size(); ++body) {
      const double cost = unlikeness(trails[trail], bodies[body], axes);
      if (std::isfinite(cost)) pairs.emplace_back(cost, trail, body);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  std::vector<bool> placed(bodies.size());
  for (const auto& [cost, trail, body] : pairs) {
    if (placed[body] || trails[trail].last.sighting->frame == bodies[body].sighting->frame)
      continue;
    trails[trail].extend(bodies[body]);
    placed[body] = true;
  }
  for (std::size_t body = 0; body < bodies.size(); ++body) {
    if (!placed[body]) trails.emplace_back().extend(bodies[body]);
  }
}

std::vector<OpenTrail> trace_trails(std::span<const MeasuredBody> bodies, int axes) {
  std::vector<OpenTrail> open;
  std::vector<OpenTrail> closed;
  while (!bodies.empty()) {
    std::size_t count = 1;
    while (count < bodies.size() && bodies[count].sighting->frame == bodies[0].sighting->frame)
      ++count;
    continue_trails(open, bodies.first(std::min(count, most_followed_in_frame)), axes);
    bodies = bodies.subspan(count);
    std::stable_sort(open.begin(), open.end(), [](const OpenTrail& a, const OpenTrail& b) {
      return a.last.sighting->frame > b.last.sighting->frame;
    });
    for (; open.size() > (bodies.empty() ? 0 : most_open_trails); open.pop_back()) {
      closed.push_back(std::move(open.back()));
    }
  }
  return closed;
}

struct FollowedPerson {
  Trail sightings{};
  std::set<std::size_t> frames{};
  double prominence = 0;
  double usual = 0;  // prominence per frame, in their main trail

  // Someone who is lost and found elsewhere is the same person, unless both are seen at once.
  bool could_be(const OpenTrail& trail) const {
    return trail.prominence_per_frame() >= least_share_kept * usual &&
           std::none_of(trail.sightings.begin(), trail.sightings.end(),
                        [&](const Sighting* sighting) { return frames.contains(sighting->frame); });
  }
  void absorb(const OpenTrail& trail) {
    for (const auto* sighting : trail.sightings) frames.insert(sighting->frame);
    sightings.insert(sightings.end(), trail.sightings.begin(), trail.sightings.end());
    prominence += trail.prominence;
  }
};

}  // namespace

std::vector<Trail> follow_people(std::span<const Sighting> sightings, int axes) {
  const auto more_prominent = [](const auto& a, const auto& b) {
    return a.prominence > b.prominence;
  };
  auto trails = trace_trails(bodies_in_order(sightings, axes), axes);
  std::stable_sort(trails.begin(), trails.end(), more_prominent);
  std::vector<FollowedPerson> people;
  for (const auto& trail : trails) {
    const auto same = std::find_if(people.begin(), people.end(), [&](const FollowedPerson& person) {
      return person.could_be(trail);
    });
    if (same != people.end()) {
      same->absorb(trail);
    } else if (people.size() < most_followed_in_frame) {
      people.push_back({.usual = trail.prominence_per_frame()});
      people.back().absorb(trail);
    }
  }
  std::stable_sort(people.begin(), people.end(), more_prominent);
  std::vector<Trail> kept;
  for (auto& person : people) {
    if (kept.size() == most_people_kept ||
        person.prominence < least_share_kept * people[0].prominence)
      break;
    kept.push_back(std::move(person.sightings));
  }
  return kept;
}

}  // namespace skelkern
