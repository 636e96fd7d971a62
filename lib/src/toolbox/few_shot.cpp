#include "skelkern/few_shot.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/fail.hpp"
#include "base/random.hpp"
#include "base/settings.hpp"
#include "recogniser/splits/fold.hpp"

namespace skelkern {
namespace {

// The split's clips, class by class, for the classes that can fill an episode.
std::vector<Split> usable_classes(std::span<const ClipInfo> clips, const Split& split,
                                  std::size_t shots) {
  std::map<std::string, Split> classes;
  for (const auto clip : split.train) classes[clips[clip].label].train.push_back(clip);
  for (const auto clip : split.test) classes[clips[clip].label].test.push_back(clip);
  std::vector<Split> usable;
  for (const auto& [label, own] : classes) {
    if (own.train.size() >= shots && !own.test.empty()) usable.push_back(own);
  }
  return usable;
}

void draw_clips(std::vector<std::size_t>& from, std::size_t most, Random& random,
                std::vector<std::size_t>& drawn) {
  random.shuffle(from);
  from.resize(std::min(most, from.size()));
  drawn.insert(drawn.end(), from.begin(), from.end());
}

}  // namespace

std::vector<Split> draw_episodes(std::span<const ClipInfo> clips, std::span<const Split> splits,
                                 const EpisodeOptions& options) {
  if (options.ways < 2 || options.shots < 1 || options.queries < 1)
    fail<UsageError>(
        "an episode needs ‹ways› of 2 or more, and ‹shots› and ‹queries› of 1 or more");
  for (const Split& split : splits) check_split(split, clips);
  std::vector<std::vector<Split>> pools;
  std::size_t most_ways = 0;
  for (const auto& split : splits) {
    auto classes = usable_classes(clips, split, options.shots);
    most_ways = std::max(most_ways, classes.size());
    if (std::ssize(classes) >= options.ways) pools.push_back(std::move(classes));
  }
  if (pools.empty()) {
    fail(
        "an episode needs {} classes with {} clips each to train on and one more from another "
        "subject, but there are at most {} such classes; ask for fewer ‹shots› or classes",
        options.ways, options.shots, most_ways);
  }
  std::vector<Split> episodes;
  for (int e = 0; e < options.episodes; ++e) {
    Random random(options.seed, e);
    auto classes = pools[e % pools.size()];
    random.shuffle(classes);
    Split& episode = episodes.emplace_back(Split{.name = fmt::format("episode {}", e + 1)});
    for (Split& own : std::span(classes).first(options.ways)) {
      draw_clips(own.train, options.shots, random, episode.train);
      draw_clips(own.test, options.queries, random, episode.test);
    }
  }
  return episodes;
}

Recipe without_tuning(const Recipe& recipe) {
  const Settings settings = Settings::parse(recipe.toml(), "");
  settings.erase("tune");
  settings.assign("tune.weights", "false");
  return Recipe::from_toml(settings.toml());
}

Estimate estimate_mean(std::span<const double> values) {
  const auto count = static_cast<double>(values.size());
  double mean = 0;
  for (const double value : values) mean += value / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {mean, 1.96 * std::sqrt(squares / (count - 1) / count)};
}

}  // namespace skelkern
