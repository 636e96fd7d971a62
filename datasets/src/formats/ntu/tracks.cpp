#include "formats/ntu/tracks.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "skelkern/known_layouts.hpp"

namespace skelkern::ntu {
namespace {

// The thresholds in common use, so that our clips compare with published ones.
constexpr std::size_t longest_flicker = 11;
constexpr float widest_person = 0.8;  // x range to y range
constexpr double furniture_share = 0.69754;

float extent(const Sighting& body, int axis) {
  float low = std::numeric_limits<float>::infinity();
  float high = -low;
  for (int joint = 0; joint < joint_count; ++joint) {
    low = std::min(low, body.joints[3 * joint + axis]);  // in this order, NaN is passed over
    high = std::max(high, body.joints[3 * joint + axis]);
  }
  return high - low;
}

double share_too_wide(const Track& track) {
  const auto wide = std::ranges::count_if(track, [](const Sighting& body) {
    return extent(body, 0) > widest_person * extent(body, 1);
  });
  return static_cast<double>(wide) / static_cast<double>(track.size());
}

// Each coordinate's variance over time, summed.
double motion(const Track& track) {
  double total = 0;
  for (std::size_t value = 0; value < Sighting{}.joints.size(); ++value) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (const Sighting& body : track) {
      const double x = body.joints[value];
      if (!std::isfinite(x)) continue;
      count += 1;
      sum += x;
      squares += x * x;
    }
    if (count > 0) total += (squares - sum * sum / count) / count;
  }
  return total;
}

// Drops the tracks that score `limit` or more; if that is all of them, the best stays.
template <class Score>
void drop_ghosts(std::vector<Track>& tracks, const Score& score, double limit) {
  double best = std::numeric_limits<double>::infinity();
  for (const Track& track : tracks) best = std::min(best, score(track));
  std::erase_if(tracks,
                [&](const Track& track) { return score(track) >= limit && score(track) > best; });
  if (best >= limit) tracks.resize(1);
}

void sort_by_motion(std::vector<Track>& tracks) {
  std::vector<std::pair<double, Track>> ranked;
  for (Track& track : tracks) {
    const double moved = motion(track);
    ranked.emplace_back(moved, std::move(track));
  }
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.first; });
  for (std::size_t i = 0; i < tracks.size(); ++i) tracks[i] = std::move(ranked[i].second);
}

// Old and new ids may both appear in the frame where one takes over.
bool overlap(const Track& a, const Track& b) {
  const auto shared = std::ranges::count_if(b, [&](const Sighting& body) {
    return std::ranges::binary_search(a, body.frame, {}, &Sighting::frame);
  });
  return shared > 1;
}

// How far the actor must have jumped to become the track, where they are closest in time.
float jump(const Track& actor, const Track& track) {
  const auto later = std::ranges::upper_bound(actor, track.front().frame, {}, &Sighting::frame);
  const Sighting& from = later == actor.begin() ? track.back() : *std::prev(later);
  const Sighting& to = later == actor.begin() ? actor.front() : track.front();
  float sum = 0;
  float count = 0;
  for (std::size_t value = 0; value < from.joints.size(); ++value) {
    const float step = std::abs(from.joints[value] - to.joints[value]);
    sum += std::isnan(step) ? 0 : step;
    count += std::isnan(step) ? 0 : 1;
  }
  return count > 0 ? sum / count : std::numeric_limits<float>::infinity();
}

// Whether a track that could continue either actor is the second. When both ids change at once,
// there may be no second yet, and a rival that fits the first better decides it.
bool suits_second(const std::array<Track, 2>& actors, const Track& track,
                  std::span<const Track> rivals) {
  const float to_first = jump(actors[0], track);
  if (!actors[1].empty()) return jump(actors[1], track) < to_first;
  return std::ranges::any_of(rivals, [&](const Track& rival) {
    return overlap(rival, track) && !overlap(rival, actors[0]) && jump(actors[0], rival) < to_first;
  });
}

void extend(Track& actor, const Track& track) {
  Track joined;
  std::ranges::set_union(actor, track, std::back_inserter(joined), {}, &Sighting::frame,
                         &Sighting::frame);
  actor = std::move(joined);
}

}  // namespace

std::vector<Track> find_actors(std::vector<Track> tracks) {
  if (tracks.size() < 2) return tracks;
  sort_by_motion(tracks);
  const auto brevity = [](const Track& track) { return -static_cast<double>(track.size()); };
  drop_ghosts(tracks, brevity, -static_cast<double>(longest_flicker));
  drop_ghosts(tracks, share_too_wide, furniture_share);

  std::array<Track, 2> actors{std::move(tracks.front())};
  for (auto track = tracks.begin() + 1; track != tracks.end(); ++track) {
    const bool fits_first = !overlap(actors[0], *track);
    const bool fits_second = !overlap(actors[1], *track);
    if (fits_second && (!fits_first || suits_second(actors, *track, {track + 1, tracks.end()}))) {
      extend(actors[1], *track);
    } else if (fits_first) {
      extend(actors[0], *track);
    }
  }
  tracks.assign(std::make_move_iterator(actors.begin()),
                std::make_move_iterator(actors.end() - (actors[1].empty() ? 1 : 0)));
  sort_by_motion(tracks);
  return tracks;
}

Clip clip_of(std::span<const Track> actors, int frames) {
  static const LayoutPtr layout = builtin_layout("kinect-v2");
  Clip clip(layout, std::max(static_cast<int>(actors.size()), 1), frames);
  for (std::size_t person = 0; person < actors.size(); ++person) {
    for (const Sighting& body : actors[person]) {
      std::ranges::copy(body.joints, clip.point(static_cast<int>(person), body.frame, 0).data());
    }
  }
  for (int frame = 0; frame < frames; ++frame) {
    clip.times.push_back(static_cast<double>(frame) / frames_a_second);
  }
  return clip;
}

}  // namespace skelkern::ntu
