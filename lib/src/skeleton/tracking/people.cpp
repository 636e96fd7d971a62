#include "skeleton/tracking/people.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "skeleton/tracking/tracker.hpp"

namespace skelkern {
namespace {

constexpr std::size_t most_people_followed = 32;
constexpr std::size_t most_kept_of_crowd = 4;
constexpr double least_share_kept = 0.25;

// A trail, or a person made of several.
struct Presence {
  struct Moment {
    int sighting = 0;
    double prominence = 0;
  };
  std::map<int, Moment> moments{};  // by frame
  double prominence = 0;
  double usual = 0;  // in a frame of the main trail
};

std::vector<Presence> trace(const Clip& poses, std::span<const Sighting> sightings,
                            int Tracker::Match::*by) {
  const auto frame_of = [&](int sighting) { return sightings[sighting].frame; };
  std::vector<int> order(sightings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, frame_of);

  Tracker tracker;
  std::vector<Presence> trails;
  for (std::span<const int> rest = order; !rest.empty();) {
    const int frame = frame_of(rest.front());
    std::vector<SeenBody> bodies;
    const auto next = std::ranges::upper_bound(rest, frame, {}, frame_of);
    for (const int at : rest.first(next - rest.begin())) {
      bodies.emplace_back(poses.pose(at / poses.frames, at % poses.frames), poses.layout->axes,
                          sightings[at].id);
    }
    const auto matches = tracker.follow(bodies, poses.layout->axes, frame);
    for (std::size_t body = 0; body < bodies.size(); ++body) {
      if (matches[body].*by < 0) continue;
      trails.resize(std::max<std::size_t>(trails.size(), (matches[body].*by) + 1));
      Presence& trail = trails[matches[body].*by];
      trail.moments[frame] = {rest[body], bodies[body].prominence()};
      trail.prominence += bodies[body].prominence();
      trail.usual = trail.prominence / static_cast<double>(trail.moments.size());
    }
    rest = rest.subspan(bodies.size());
  }
  return trails;
}

// How far the joints move from one sighting of a person to the next, in all.
double travel(std::span<const PersonSeen> people, const Clip& poses) {
  double sum = 0;
  for (const PersonSeen& person : people) {
    std::span<const float> before;
    for (const int at : person) {
      const auto pose = poses.pose(at / poses.frames, at % poses.frames);
      if (std::ranges::all_of(pose, [](float value) { return std::isnan(value); })) continue;
      for (std::size_t i = 0; i < before.size(); ++i)
        sum += std::fmax(std::abs(pose[i] - before[i]), 0);
      before = pose;
    }
  }
  return sum;
}

std::vector<PersonSeen> by_ids(std::span<const Sighting> sightings) {
  std::map<int, std::size_t> places;
  std::vector<PersonSeen> people;
  for (int at = 0; at < std::ssize(sightings); ++at) {
    const std::size_t place = places.emplace(sightings[at].id, places.size()).first->second;
    people.resize(places.size());
    people[place].push_back(at);
  }
  return people;
}

// Someone who is lost and found elsewhere is the same person, unless both are seen at once, or the
// later is but a fragment.
std::vector<Presence> joined_trails(std::vector<Presence> trails) {
  std::vector<Presence> people;
  for (Presence& trail : trails) {
    const auto same = std::ranges::find_if(people, [&](const Presence& person) {
      return trail.usual >= least_share_kept * person.usual &&
             std::ranges::none_of(trail.moments, [&](const auto& moment) {
               return person.moments.contains(moment.first);
             });
    });
    if (same != people.end()) {
      same->prominence += trail.prominence;
      same->moments.merge(trail.moments);
    } else if (people.size() < most_people_followed) {
      people.push_back(std::move(trail));
    }
  }
  return people;
}

// Against the foremost person: over all, or for a while, since a long recording has its visitors.
bool stands_out(const Presence& person, const Presence& foremost) {
  constexpr std::size_t a_while = 45;  // frames
  return person.prominence >= least_share_kept * foremost.prominence ||
         (person.usual >= least_share_kept * foremost.usual && person.moments.size() >= a_while);
}

std::vector<PersonSeen> listed(const std::vector<Presence>& people) {
  std::vector<PersonSeen> lists;
  for (const Presence& person : people) {
    PersonSeen& seen = lists.emplace_back();
    for (const auto& [frame, moment] : person.moments) seen.push_back(moment.sighting);
  }
  return lists;
}

}  // namespace

std::vector<PersonSeen> follow_people(const Clip& poses, std::span<const Sighting> sightings) {
  auto people = listed(trace(poses, sightings, &Tracker::Match::seat));
  std::ranges::sort(people);
  if (std::ranges::count(sightings, -1, &Sighting::id) > 0) return people;
  // Whoever gave the ids saw the pictures. On noisy animals the tracker saves about 1% of the
  // travel.
  auto as_given = by_ids(sightings);
  const std::size_t frames = std::ranges::max(sightings, {}, &Sighting::frame).frame + 1;
  const bool steady =
      as_given.size() == people.size() || as_given.size() * frames == sightings.size();
  return steady && travel(as_given, poses) <= 1.1 * travel(people, poses) ? as_given : people;
}

std::vector<PersonSeen> follow_crowd(const Clip& poses, std::span<const Sighting> sightings) {
  auto trails = trace(poses, sightings, &Tracker::Match::trail);
  std::ranges::stable_sort(trails, std::greater{}, &Presence::prominence);
  auto people = joined_trails(std::move(trails));
  std::ranges::stable_sort(people, std::greater{}, &Presence::prominence);
  std::erase_if(people, [&](const Presence& person) { return !stands_out(person, people[0]); });
  people.resize(std::min(people.size(), most_kept_of_crowd));
  return listed(people);
}

}  // namespace skelkern
