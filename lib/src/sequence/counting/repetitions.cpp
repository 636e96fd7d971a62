#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/quantile.hpp"
#include "sequence/counting/cycles.hpp"
#include "sequence/counting/poses.hpp"
#include "sequence/frames/cast.hpp"
#include "sequence/frames/pace.hpp"
#include "skelkern/conform.hpp"
#include "skelkern/counting.hpp"

namespace skelkern {
namespace {

using sequence::Cycle;

// Small swings must be plainly alike, since a tracker drifts. So must those of another exercise,
// since people do all sorts of things between their sets.
bool is_exercise(const std::vector<Cycle>& cycles, bool is_main) {
  constexpr float clear_reach = 0.11F;
  constexpr float plain_likeness = 0.7F;
  if (is_main && quantile(each_of(cycles, &Cycle::reach), 0.5) > clear_reach) return true;
  return cycles.size() >= (is_main ? 2 : 4) &&
         quantile(each_of(cycles, &Cycle::likeness), 0.5) > plain_likeness;
}

// The main movement's cycles, and then those of other sets in the gaps that they leave.
std::vector<Cycle> all_cycles(const sequence::PoseTrack& track, double rate) {
  const float least_swing = std::max(0.05F, 4 * track.jitter);
  const auto columns = static_cast<int>(track.poses.n_cols);
  std::vector<Cycle> all;
  std::vector<std::pair<int, int>> gaps{{0, columns - 1}};
  while (!gaps.empty()) {
    auto [first, last] = gaps.back();
    gaps.pop_back();
    const bool is_main = all.empty();
    if (!is_main && last - first < std::max(4 * rate, 16.0)) continue;
    auto cycles = sequence::find_cycles(track.poses.cols(first, last), rate, least_swing);
    if (!is_exercise(cycles, is_main)) continue;
    int from = first;
    for (Cycle& cycle : cycles) {
      for (int* column : {&cycle.start, &cycle.turn, &cycle.end}) *column += first;
      all.push_back(cycle);
      gaps.emplace_back(std::exchange(from, all.back().end), all.back().start);
    }
    if (!cycles.empty()) gaps.emplace_back(from, last);
  }
  std::ranges::sort(all, {}, &Cycle::start);
  return all;
}

// Of the frames that there are, whose numbers may skip.
double frames_a_second(const Clip& clip) {
  const double numbers =
      std::max<double>(clip.frame_number(clip.frames - 1) - clip.frame_number(0), 1);
  const double step = sequence::frame_seconds(clip) * numbers / clip.frames;
  return step > 0 ? std::min(1 / step, 1000.0) : 30;
}

}  // namespace

std::vector<Repetition> count_repetitions(const Clip& recording) {
  check_clip(recording);
  const SerialBlas serial_blas;
  const double rate = frames_a_second(recording);
  std::vector<Repetition> repetitions;
  double best = 0;
  for (int person = 0; person < recording.people; ++person) {
    const sequence::PoseTrack track(sequence::alone(recording, person));
    const auto cycles = track.poses.empty() ? std::vector<Cycle>() : all_cycles(track, rate);
    const double merit = sequence::cycles_merit(cycles, rate);
    if (merit <= best) continue;
    best = merit;
    repetitions.clear();
    int free = 0;  // neighbours meet in one column, which goes to the earlier
    for (const Cycle& cycle : cycles) {
      repetitions.push_back({recording.frame_number(track.frames[std::max(cycle.start, free)]),
                             recording.frame_number(track.frames[cycle.end])});
      free = cycle.end + 1;
    }
  }
  return repetitions;
}

}  // namespace skelkern
