#include "descriptor/score_coding.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"

namespace skelkern {
namespace {

void take_softmax(std::span<float> scores) {
  const float best = *std::max_element(scores.begin(), scores.end());
  float total = 0;
  for (float& score : scores) total += score = std::exp(score - best);
  for (float& score : scores) score /= total;
}

}  // namespace

ScoreCoding::ScoreCoding(const Settings& settings, int pivots)
    : map_{settings.integer("pivots", pivots, {0, most_pivots}),
           settings.number("sigma", 0.5, {1e-3, 100}), 0, 1},
      weight_(settings.number("weight", 1, {0, 100})),
      most_rows_(settings.integer("most-rows", 64, {1, 1000})),
      softmax_(settings.flag("softmax", false)) {}

std::vector<Channel> ScoreCoding::channels(const Binding& binding) const {
  const int count = static_cast<int>(binding.layout->scores.size());
  if (count == 0) {
    fail(
        "the recipe needs class scores for each frame, and the clips have none; give them as CSV "
        "columns named score_<class>");
  }
  Channel channel{map_, weight_ * std::sqrt(3.0)};
  if (map_.pivots > 0 && count * map_.pivots > most_rows_) {
    binding.note(fmt::format(
        "the {} scores go in without pivots, to keep the tensor small; see scores.most-rows",
        count));
    channel.map.pivots = 0;
  }
  if (channel.map.pivots > 0) channel.weight /= std::sqrt(count);
  std::vector<Channel> channels(count, channel);
  return channels;
}

std::vector<float> ScoreCoding::values(const Clip& clip) const {
  std::vector<float> values = clip.scores;
  const std::size_t count = clip.layout->scores.size();
  for (std::size_t first = 0; softmax_ && first < values.size(); first += count)
    take_softmax({&values[first], count});
  constexpr float rounding = 1e-3F;
  for (const float value : values) {
    if (value < -rounding || value > 1 + rounding) {
      fail(
          "{}: a class score is {}; expected 0 to 1. For logits, set `scores.softmax = true` in "
          "the descriptor: ‹set=descriptor.scores.softmax=true›",
          clip.name, value);
    }
  }
  return values;
}

}  // namespace skelkern
