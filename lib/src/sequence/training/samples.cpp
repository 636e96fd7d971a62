#include <numeric>

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "sequence/training/samples.hpp"
#include "sequence/training/variation.hpp"

namespace skelkern::sequence {
namespace {

// Some ticks of one passage, which share a variation.
struct Draw {
  const Passage* passage = nullptr;
  std::vector<TickIndex> picks{};  // in rising order
  std::size_t place = 0;           // how many picks came before
};

// For the background and then each class: the chance of a tick, but for a common factor.
std::vector<double> class_weights(const Lesson& lesson) {
  std::vector<double> counts(lesson.classes.size() + 1, 1);
  for (const Passage& passage : lesson.passages) {
    for (const int state : passage.states)
      counts[state < 0 ? 0 : 1 + state / phases] += state == Passage::unreviewed ? 0 : 1;
  }
  return each_of(counts, [](double count) { return std::pow(count, -0.65); });
}

std::vector<Draw> plan_draws(const Lesson& lesson, std::size_t count, int copies) {
  const auto weights = class_weights(lesson);
  const Lags lags = lags_of(lesson.pace);
  const auto weight_of = [&](const Passage& passage, TickIndex at) {
    double sum = 0;
    for (const TickIndex lag : lags) {
      const int state = passage.state(at - lag);
      if (state == Passage::unreviewed) return 0.0;
      sum += weights[state < 0 ? 0 : 1 + state / phases];
    }
    return sum;
  };
  double total = 0;
  for (const Passage& passage : lesson.passages) {
    for (TickIndex at = 0; at < passage.ticks.end() + lags.back(); ++at)
      total += weight_of(passage, at);
  }
  const double scale = static_cast<double>(count) / copies / total;
  const TickIndex stretch = lesson.pace.ticks(12 * lesson.pace.action);
  Random random(1);
  std::vector<Draw> draws;
  std::size_t place = 0;
  for (int copy = 0; copy < copies; ++copy) {
    for (const Passage& passage : lesson.passages) {
      for (TickIndex at = 0; at < passage.ticks.end() + lags.back(); ++at) {
        for (double owed = scale * weight_of(passage, at) + random.uniform(); owed >= 1;
             --owed, ++place) {
          const bool goes_on = !draws.empty() && draws.back().passage == &passage &&
                               at >= draws.back().picks.back() &&
                               at < draws.back().picks.front() + stretch;
          if (!goes_on) draws.push_back({&passage, {}, place});
          draws.back().picks.push_back(at);
        }
      }
    }
  }
  return draws;
}

std::size_t picks_in(const std::vector<Draw>& draws) {
  return draws.empty() ? 0 : draws.back().place + draws.back().picks.size();
}

}  // namespace

Channels fit_channels(const Lesson& lesson, const RunOptions& run) {
  const TickShape& shape = lesson.shape;
  const auto groups = Measurer::groups(shape);
  const std::size_t width = std::reduce(groups.begin(), groups.end());
  const auto draws = plan_draws(lesson, 2000, 2);
  std::vector<float> samples(picks_in(draws) * width);
  parallel_for(draws.size(), run, {}, [&](std::size_t index) {
    const auto& [passage, picks, place] = draws[index];
    Random random(2, index);
    const TickIndex first =
        std::max<TickIndex>(picks.front() - lesson.pace.ticks(lesson.pace.action), 0);
    const Rows ticks = varied(passage->ticks, first, picks.back(), shape,
                              !shape.twins.empty() && index % 2 == 1, 1, random);
    Measurer measurer(shape, lesson.pace);
    TickIndex next = 0;
    for (std::size_t i = 0; i < picks.size(); ++i) {
      for (; next <= picks[i] - first; ++next) measurer.add(ticks[next]);
      measurer.put(static_cast<int>(i % shape.people), {&samples[(place + i) * width], width});
    }
  });
  return {groups, std::move(samples)};
}

LabelledRows sample_rows(const Lesson& lesson, const Features& features, std::size_t count,
                         bool mirror, const RunOptions& run) {
  constexpr double haste = 0.2;  // the spread of log speeds
  constexpr double most_haste = 0.5;
  const Lags lags = lags_of(lesson.pace);
  const auto states = static_cast<int>(phases * lesson.classes.size());
  const auto draws = plan_draws(
      lesson, count, static_cast<int>(std::clamp<TickIndex>(2 * count / lesson.length(), 1, 12)));
  auto places = first_places(count = picks_in(draws));
  Random(3).shuffle(places);
  LabelledRows data{{{count, features.size()}, std::vector<float>(count * features.size())},
                    {{count, lags.size()}, std::vector<int>(count * lags.size())},
                    lags.size() * states,
                    std::vector<int>(count)};
  parallel_for(draws.size(), run, "describing moments", [&](std::size_t index) {
    const auto& [passage, picks, place] = draws[index];
    Random random(4, index);
    const TickIndex first =
        std::max<TickIndex>(picks.front() - features.reach(std::exp(most_haste)), 0);
    const Rows ticks = varied(passage->ticks, first, picks.back(), lesson.shape,
                              mirror && random.below(2) == 0, 1, random);
    ChannelTracks tracks(features);
    for (TickIndex at = 0; at < ticks.end(); ++at) tracks.add(ticks[at]);
    for (std::size_t i = 0; i < picks.size(); ++i) {
      const std::size_t row = places[place + i];
      const double slowness =
          std::exp(std::clamp(haste * random.normal(), -most_haste, most_haste));
      features.put(tracks.views()[i % lesson.people], picks[i] - first, slowness,
                   std::span(data.rows.values).subspan(row * features.size(), features.size()));
      for (int lag = 0; lag < std::ssize(lags); ++lag) {
        const int state =
            passage->state(picks[i] - std::llround(slowness * static_cast<double>(lags[lag])));
        data.lit.values[row * lags.size() + lag] = state < 0 ? -1 : lag * states + state;
      }
      data.folds[row] = passage->fold;
    }
  });
  return data;
}

}  // namespace skelkern::sequence
