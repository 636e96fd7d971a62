#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/quantile.hpp"
#include "skeleton/clip_arrays.hpp"
#include "skeleton/copies/copies.hpp"
#include "skeleton/copies/disjoint_sets.hpp"
#include "skeleton/copies/likeness.hpp"
#include "skeleton/tremor.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {
namespace {

// What is kept of each clip, to tell which are worth comparing.
struct ClipSketch {
  std::array<float, 32> medians{};  // of some of the first person's coordinates
  float sum = 0;                    // of those: it differs by no more than they do together
  float radius = 0;                 // how much they may differ together in a copy
  float rounding = 0;
  int frames = 0;                      // 0 if nobody is ever seen
  std::vector<std::uint32_t> poses{};  // a hash of each frame, or 0 if nobody is in it
  Tremor tremor{};
};

std::uint32_t pose_hash(const Clip& clip, int frame) {
  std::uint64_t sum = 0;  // over people, so that their order plays no part
  for (int person = 0; person < clip.people; ++person) {
    std::uint64_t hash = 0;
    for (const float value : clip.pose(person, frame)) {
      const auto bits = std::abs(value) > 0 ? std::bit_cast<std::uint32_t>(value) : 0U;
      hash = (std::rotl(hash, 23) ^ bits) * 0x9e3779b97f4a7c15U;
    }
    sum += hash;
  }
  return static_cast<std::uint32_t>(sum >> 32U);
}

ClipSketch sketch_of(const Clip& clip) {
  check_clip(clip);
  ClipSketch sketch;
  sketch.poses.reserve(clip.frames);
  for (int frame = 0; frame < clip.frames; ++frame) sketch.poses.push_back(pose_hash(clip, frame));
  if (std::ranges::count(sketch.poses, 0U) == clip.frames) return {};
  sketch.frames = clip.frames;
  sketch.rounding = rounding_of(clip);
  sketch.tremor = Tremor(clip, sketch.rounding);
  sketch.radius = sketch.rounding * sketch.medians.size();
  std::vector<float> track;
  for (std::size_t i = 0; i < sketch.medians.size(); ++i) {
    const auto joint = static_cast<int>(i * clip.layout->joints.size() / sketch.medians.size());
    track.clear();
    for (int frame = 0; frame < clip.frames; ++frame) {
      const float value = clip.point(0, frame, joint)[i % clip.layout->axes];
      if (!std::isnan(value)) track.push_back(value);
    }
    if (track.empty()) continue;
    const float median = nth_smallest<float>(track, track.size() / 2);
    sketch.sum += sketch.medians[i] = median;
    // Smoothing moves a median by less than the coordinate usually strays from it.
    for (const float value : track) sketch.radius += std::abs(value - median) / track.size();
  }
  return sketch;
}

// Two frames in a row that differ; 0 if there is no such step at `frame`.
std::uint64_t step_at(const ClipSketch& sketch, int frame) {
  const std::uint64_t from = sketch.poses[frame];
  const std::uint64_t to = sketch.poses[frame + 1];
  return from == 0 || to == 0 || from == to ? 0 : from << 32U | to;
}

// The frames that two clips share if `later` starts at frame `start` of the other; 0 if any
// differs.
int frames_shared(const ClipSketch& earlier, const ClipSketch& later, int start) {
  const int first = std::max(start, 0);
  const int end = std::min(earlier.frames, start + later.frames);
  const bool same = std::equal(earlier.poses.begin() + first, earlier.poses.begin() + end,
                               later.poses.begin() + (first - start));
  return same ? end - first : 0;
}

bool is_thinned(const ClipSketch& copy, const ClipSketch& original) {
  constexpr std::size_t fewest_poses = 4;
  auto next = original.poses.begin();
  for (const std::uint32_t pose : copy.poses) {
    next = std::find(next, original.poses.end(), pose);
    if (next == original.poses.end()) return false;
  }
  return std::set(copy.poses.begin(), copy.poses.end()).size() >= fewest_poses;
}

class CopySearch {
 public:
  CopySearch(const ClipSource& clips, std::span<const std::size_t> chosen, const RunOptions& run)
      : clips_(clips), chosen_(chosen), run_(run), sketches_(chosen.size()), sets_(chosen.size()) {
    parallel_for(chosen.size(), run, "looking for copies",
                 [&](std::size_t i) { sketches_[i] = sketch_of(clips.clip(chosen[i])); });
  }

  // Of two clips that overlap, one holds the other's first step.
  void join_overlapping() {
    std::multimap<std::uint64_t, std::pair<std::size_t, int>> first_steps;
    for (std::size_t clip = 0; clip < sketches_.size(); ++clip) {
      for (int frame = 0; frame + 1 < sketches_[clip].frames; ++frame) {
        if (step_at(sketches_[clip], frame) == 0) continue;
        first_steps.insert({step_at(sketches_[clip], frame), {clip, frame}});
        break;
      }
    }
    for (std::size_t clip = 0; clip < sketches_.size(); ++clip) {
      for (int frame = 0; frame + 1 < sketches_[clip].frames; ++frame) {
        auto [found, end] = first_steps.equal_range(step_at(sketches_[clip], frame));
        for (; found != end; ++found) {
          join_if_overlapping(clip, found->second.first, frame - found->second.second);
        }
      }
    }
  }

  // A copy at a lower rate has some of its original's frames, in order. Without jitter, so may a
  // slower take of a made-up movement.
  void join_thinned() {
    std::multimap<std::uint32_t, std::size_t> middles;
    for (std::size_t clip = 0; clip < sketches_.size(); ++clip) {
      const auto& poses = sketches_[clip].poses;
      if (!poses.empty() && poses[poses.size() / 2] != 0)
        middles.emplace(poses[poses.size() / 2], clip);
    }
    for (std::size_t clip = 0; clip < sketches_.size(); ++clip) {
      if (!sketches_[clip].tremor.has_jitter()) continue;
      std::set<std::size_t> others;
      for (const std::uint32_t pose :
           std::set(sketches_[clip].poses.begin(), sketches_[clip].poses.end())) {
        for (auto [found, end] = middles.equal_range(pose); found != end; ++found)
          others.insert(found->second);
      }
      for (const std::size_t other : others) {
        if (sets_.find(clip) != sets_.find(other) && is_thinned(sketches_[other], sketches_[clip]))
          sets_.join(clip, other);
      }
    }
  }

  void join_alike() {
    order_ = first_places(sketches_.size());
    const auto set_of = each_of(order_, [&](std::size_t clip) { return sets_.find(clip); });
    std::ranges::stable_sort(order_, {}, [&](std::size_t clip) { return place_of(clip); });

    std::vector<std::vector<std::size_t>> alike(sketches_.size());
    parallel_for(order_.size(), run_, "comparing possible copies", [&](std::size_t place) {
      const std::size_t clip = order_[place];
      const auto candidates = nearest_to(clip, set_of);
      if (candidates.empty()) return;
      const Clip own = clips_.clip(chosen_[clip]);
      for (const auto& [distance, other] : candidates) {
        const float slack = std::max(sketches_[clip].rounding, sketches_[other].rounding);
        const bool jitter =
            sketches_[clip].tremor.has_jitter() || sketches_[other].tremor.has_jitter();
        if (same_performance(own, clips_.clip(chosen_[other]), slack, jitter))
          alike[clip].push_back(other);
      }
    });
    for (std::size_t clip = 0; clip < alike.size(); ++clip) {
      for (const std::size_t other : alike[clip]) sets_.join(clip, other);
    }
  }

  // Augmented copies keep their label. In this order, each lies within a few places of its
  // original.
  void join_transformed() {
    constexpr std::size_t reach = 32;
    const auto label = [&](std::size_t clip) {
      return std::string_view(clips_.infos()[chosen_[clip]].label);
    };
    auto order = first_places(sketches_.size());
    std::erase_if(order, [&](std::size_t clip) { return sketches_[clip].tremor.empty(); });
    std::ranges::stable_sort(order, {}, [&](std::size_t clip) {
      return std::tuple(label(clip), sketches_[clip].tremor.key());
    });
    for (std::size_t i = 0; i < order.size(); ++i) {
      for (std::size_t j = i + 1; j < std::min(order.size(), i + reach); ++j) {
        if (label(order[i]) == label(order[j]) &&
            sketches_[order[i]].tremor.matches(sketches_[order[j]].tremor))
          sets_.join(order[i], order[j]);
      }
    }
  }

  Copies copies() {
    std::vector<std::vector<std::size_t>> members(chosen_.size());
    for (std::size_t i = 0; i < chosen_.size(); ++i) members[sets_.find(i)].push_back(chosen_[i]);
    std::erase_if(members, [](const auto& set) { return set.size() < 2; });
    return {std::move(members)};
  }

 private:
  using Candidates = std::vector<std::pair<float, std::size_t>>;

  std::pair<int, float> place_of(std::size_t clip) const {
    return {sketches_[clip].frames, sketches_[clip].sum};
  }

  void join_if_overlapping(std::size_t earlier, std::size_t later, int start) {
    if (sets_.find(earlier) == sets_.find(later)) return;
    const int shared = frames_shared(sketches_[earlier], sketches_[later], start);
    // One action's end may be labelled as the next one's start, which gives nothing away.
    const bool one_class =
        clips_.infos()[chosen_[earlier]].label == clips_.infos()[chosen_[later]].label;
    const int shorter = std::min(sketches_[earlier].frames, sketches_[later].frames);
    if (shared >= std::max(2, one_class ? 0 : shorter / 2 + 1)) sets_.join(earlier, later);
  }

  // A copy is nearer than any other take, so a few candidates are enough, however dense the data.
  Candidates nearest_to(std::size_t clip, const std::vector<std::size_t>& set_of) const {
    constexpr std::size_t most = 3;
    const ClipSketch& own = sketches_[clip];
    Candidates nearest;
    float radius = own.radius;
    const auto consider = [&](std::size_t other) {
      if (set_of[other] == set_of[clip]) return;
      std::array<float, 8> sums{};  // apart, so that the loop is vectorised
      for (std::size_t i = 0; i < own.medians.size(); i += sums.size()) {
        for (std::size_t k = 0; k < sums.size(); ++k) {
          sums[k] += std::abs(own.medians[i + k] - sketches_[other].medians[i + k]);
        }
      }
      const std::pair candidate(std::reduce(sums.begin(), sums.end()), other);
      if (candidate.first > radius) return;
      nearest.insert(std::ranges::upper_bound(nearest, candidate), candidate);
      if (nearest.size() > most) nearest.pop_back();
      if (nearest.size() == most) radius = nearest.back().first;
    };
    for (int frames = std::max(own.frames - most_frames_trimmed, 1);
         own.frames > 0 && frames <= own.frames + most_frames_trimmed; ++frames) {
      const auto within = [&](std::size_t other) {
        return sketches_[other].frames == frames &&
               std::abs(sketches_[other].sum - own.sum) <= radius;
      };
      const auto start =
          std::ranges::lower_bound(order_, std::pair(frames, own.sum), {},
                                   [&](std::size_t other) { return place_of(other); });
      for (auto up = start; up != order_.end() && within(*up); ++up) consider(*up);
      for (auto down = start; down != order_.begin() && within(down[-1]); --down)
        consider(down[-1]);
    }
    return nearest;
  }

  const ClipSource& clips_;
  std::span<const std::size_t> chosen_;
  const RunOptions& run_;
  std::vector<ClipSketch> sketches_;  // these three go by places in `chosen_`
  DisjointSets sets_;
  std::vector<std::size_t> order_;  // by length, and then by sum
};

}  // namespace

Copies find_copies(const ClipSource& clips, std::span<const std::size_t> chosen,
                   const RunOptions& run) {
  if (chosen.size() < 2 || !clips.layout()) return {};
  std::size_t largest = 1;
  for (const std::size_t clip : chosen) {
    largest = std::max(largest, clip_bytes(clips.infos()[clip], *clips.layout()));
  }
  // A job with no room for even one pair is refused by the step that can say what it needs in all.
  const RunOptions fitting = with_threads_up_to(working_memory(run) / (4 * largest), run);
  CopySearch search(clips, chosen, fitting);
  search.join_overlapping();
  search.join_thinned();
  search.join_transformed();
  search.join_alike();
  return search.copies();
}

}  // namespace skelkern
