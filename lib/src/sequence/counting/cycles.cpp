// Several signals are tried: the poses along their main directions of swing, at several scales of
// time and with several steps. Each gives cycles, and the one whose cycles are most alike wins.

#include "sequence/counting/cycles.hpp"
#include <array>
#include "base/places.hpp"
#include "base/quantile.hpp"
#include "learn/kernels/principal_axes.hpp"
#include "sequence/counting/poses.hpp"

namespace skelkern::sequence {
namespace {

// The directions in which the poses swing most at this scale. Large moves are capped, so that
// getting down on the floor does not outweigh the push-ups.
arma::fmat swing_axes(const arma::fmat& smooth, double sigma) {
  arma::fmat swings = smooth - blurred(smooth, 4 * sigma);
  const arma::frowvec lengths = arma::sqrt(arma::sum(arma::square(swings))) + 1e-9F;
  swings.each_row() /= arma::clamp(lengths, arma::median(lengths), INFINITY);
  return principal_axes(swings, 2).axes;
}

float usual_range(const arma::frowvec& signal, arma::uword window) {
  std::vector<float> ranges;
  for (arma::uword first = 0; first < signal.size(); first += window / 4 + 1)
    ranges.push_back(arma::range(signal.cols(first - std::min(first, window / 2),
                                             std::min(first + window / 2, signal.size() - 1))));
  return quantile(ranges, 0.6);
}

// Each rise and fall of more than `step`. Where the signal waits at the bottom, a cycle leaves out
// the wait.
std::vector<Cycle> rises(const arma::frowvec& signal, float step) {
  std::vector<Cycle> cycles;
  int low = 0;
  int high = -1;  // until it has risen
  bool falling = false;
  for (int at = 0; at < std::ssize(signal); ++at) {
    if (high < 0 && signal[at] < signal[low]) low = at;
    if (high < 0 && falling) cycles.back().end = low;
    if (high < 0 ? signal[at] > signal[low] + step : signal[at] > signal[high]) high = at;
    if (high < 0 || signal[at] >= signal[high] - step) continue;
    cycles.push_back({low, high, at});
    std::tie(low, high, falling) = std::tuple(at, -1, true);
  }
  for (Cycle& cycle : cycles) {
    const auto skip_wait = [&](int& edge, int direction) {
      const float level = std::lerp(signal[edge], signal[cycle.turn], 0.1F);
      int at = cycle.turn;
      while (signal[at] > level) at -= direction;
      // A smooth swing spends a quarter as long below that level as above it.
      const int spare = std::abs(cycle.turn - at) / 3 + 1;
      edge = direction > 0 ? std::max(edge, at - spare) : std::min(edge, at + spare);
    };
    skip_wait(cycle.start, 1);
    skip_wait(cycle.end, -1);
    const float top =
        std::lerp(signal[cycle.turn], std::max(signal[cycle.start], signal[cycle.end]), 0.15F);
    cycle.moving = static_cast<int>(arma::accu(signal.cols(cycle.start, cycle.end) < top)) + 1;
  }
  return cycles;
}

double squared_gap(const arma::fmat& columns, int a, int b) {
  return arma::accu(arma::square(columns.col(a) - columns.col(b)));
}

// A repetition goes the same way as its neighbours, from the same place, in about the same time.
void compare(std::vector<Cycle>& cycles, const arma::fmat& poses, float least_swing) {
  constexpr int neighbours = 8;
  constexpr double place_weight = 0.5;
  constexpr double pace_weight = 0.45;
  constexpr double open_weight = 0.3;
  constexpr double lone_likeness = 0.5;
  const auto way_of = [&](const Cycle& cycle) -> arma::fvec {
    return poses.col(cycle.turn) - (poses.col(cycle.start) + poses.col(cycle.end)) / 2;
  };
  for (Cycle& cycle : cycles)
    cycle.reach =
        std::sqrt(arma::sum(arma::square(arma::reshape(way_of(cycle), 3, poses.n_rows / 3))).max());
  std::erase_if(cycles, [&](const Cycle& cycle) { return cycle.reach < least_swing; });
  const auto count = static_cast<int>(cycles.size());
  arma::fmat ways(poses.n_rows, count);
  arma::fmat places(poses.n_rows, count);
  for (int i = 0; i < count; ++i) {
    ways.col(i) = way_of(cycles[i]);
    places.col(i) = poses.col(cycles[i].turn) - ways.col(i) * (2.0F / 3);
    cycles[i].swing = arma::norm(ways.col(i));
  }
  for (int i = 0; i < count; ++i) {
    Cycle& own = cycles[i];
    std::vector<double> likes;
    for (int j = std::max(i - neighbours, 0); j <= std::min(i + neighbours, count - 1); ++j) {
      const double gap = squared_gap(ways, i, j) + place_weight * squared_gap(places, i, j);
      const double pace = std::log(1.0 * own.moving / cycles[j].moving);
      if (j != i)
        likes.push_back(1 - gap / (std::pow(own.swing, 2) + std::pow(cycles[j].swing, 2)) -
                        pace_weight * pace * pace);
    }
    std::ranges::sort(likes, std::greater());
    const double likeness =
        likes.empty() ? lone_likeness : (likes[0] + likes[likes.size() > 1 ? 1 : 0]) / 2;
    own.likeness = static_cast<float>(
        likeness - open_weight * squared_gap(poses, own.start, own.end) / std::pow(own.swing, 2));
  }
}

// A doubtful cycle still counts if it keeps the beat of a sure neighbour, and any if it does of
// two.
bool counts(const std::vector<Cycle>& cycles, std::ptrdiff_t at) {
  constexpr std::array least_likeness{0.4, 0.3, -HUGE_VAL};
  const Cycle& own = cycles[at];
  std::size_t beats = 0;
  for (const std::ptrdiff_t next : {at - 1, at + 1}) {
    if (next < 0 || next == std::ssize(cycles) || cycles[next].likeness < least_likeness[0])
      continue;
    const double periods =
        1.0 * std::abs(cycles[next].turn - own.turn) / (cycles[next].end - cycles[next].start);
    beats += std::abs(std::log(periods)) < 0.4 ? 1 : 0;
  }
  return own.likeness >= least_likeness[beats];
}

// Drops the odd ones out.
void sift(std::vector<Cycle>& cycles) {
  std::vector<Cycle> kept;
  for (std::ptrdiff_t at = 0; at < std::ssize(cycles); ++at) {
    if (counts(cycles, at)) kept.push_back(cycles[at]);
  }
  cycles = std::move(kept);
  constexpr float slightest = 0.3F;  // of the usual swing
  const float least = slightest * quantile(each_of(cycles, &Cycle::swing), 0.6);
  std::erase_if(cycles, [&](const Cycle& cycle) { return cycle.swing < least; });
}

}  // namespace

// Holding the turn earns nothing, or the pauses between repetitions could pass for them.
double cycles_merit(const std::vector<Cycle>& cycles, double rate) {
  constexpr double longest = 5;  // seconds; a slower cycle counts for no more
  double merit = 0;
  for (const Cycle& cycle : cycles) {
    merit += std::pow(std::max(cycle.likeness, 0.0F), 3) *
             std::pow(std::min(cycle.moving / rate, longest), 0.9) * std::pow(cycle.swing, 0.7);
  }
  return merit;
}

std::vector<Cycle> find_cycles(const arma::fmat& poses, double rate, float least_swing) {
  // Seconds of smoothing, and their weights. The first, for tapping, also lets jitter through.
  constexpr std::array<std::pair<double, double>, 4> scales{
      {{0.03, 0.4}, {0.08, 1}, {0.14, 1}, {0.28, 1}}};
  std::vector<Cycle> best;
  double best_merit = 0;
  for (const auto& [seconds, weight] : scales) {
    const double sigma = std::max(seconds * rate, 0.7);
    const arma::fmat smooth = blurred(poses, sigma);
    const arma::fmat signals = swing_axes(smooth, sigma).t() * smooth;
    for (arma::uword way = 0; way < 2 * signals.n_rows; ++way) {
      const arma::frowvec signal = signals.row(way / 2) * (way % 2 == 0 ? 1.0F : -1.0F);
      const float range = usual_range(signal, static_cast<arma::uword>(30 * sigma));
      for (const float share : {0.15F, 0.3F, 0.5F}) {
        auto cycles = rises(signal, std::max(share * range, least_swing / 2));
        compare(cycles, smooth, least_swing);
        sift(cycles);
        const double merit = weight * cycles_merit(cycles, rate);
        if (merit <= best_merit) continue;
        best_merit = merit;
        best = std::move(cycles);
      }
    }
  }
  return best;
}

}  // namespace skelkern::sequence
