#include <algorithm>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "facts/ntu.hpp"
#include "skelkern/dataset.hpp"
#include "synth/studio.hpp"

namespace skelkern::synth {
namespace {

constexpr int release_classes = 60;
constexpr int median_frames = 76;

/// A session is one performer at one setup: 60 actions, twice, before three cameras. The numbers
/// of sessions and of lost clips are chosen to give every protocol its published sizes.
struct Sessions {
  int count;
  int lost_by_first_camera;
  int lost_by_others;
};

struct Release {
  int first_action;
  int first_setup;
  int last_setup;
  int performers;
  Sessions sessions[2][2];  // [test, train][even setup, odd setup]
};

constexpr Release releases[] = {
    {1, 1, 17, 40, {{{23, 4, 32}, {23, 3, 34}}, {{56, 14, 100}, {56, 7, 108}}}},
    {61, 18, 32, 106, {{{44, 0, 56}, {52, 0, 72}}, {{29, 0, 46}, {35, 0, 59}}}},
};

bool is_paired(int action) { return (action >= 50 && action <= 60) || action >= 106; }

// The clips from which the one-shot protocol learns are never lost or thinned out.
bool is_exemplar(const ntu::Sample& sample) {
  return (sample.setup == 1 || sample.setup == 18) && sample.camera == 3 && sample.performer == 8 &&
         sample.repetition == 1;
}

std::vector<int> performers_who(bool train, const Release& release) {
  std::vector<int> performers;
  for (int performer = 1; performer <= release.performers; ++performer) {
    if (std::ranges::binary_search(ntu::training_performers(), performer) != train) continue;
    performers.insert(performer == 8 ? performers.begin() : performers.end(), performer);
  }
  return performers;
}

// Deals sessions to performers in turn; each round moves a performer on to another setup.
std::vector<ntu::Sample> samples_of(const Release& release, bool train, int parity) {
  const auto performers = performers_who(train, release);
  std::vector<int> setups;
  for (int setup = release.first_setup; setup <= release.last_setup; ++setup) {
    if (setup % 2 == parity) setups.push_back(setup);
  }
  const int dealt =
      parity == release.first_setup % 2 ? 0 : release.sessions[train][1 - parity].count;
  std::vector<ntu::Sample> samples;
  for (int session = 0; session < release.sessions[train][parity].count; ++session) {
    const std::size_t turn = (dealt + session) % performers.size();
    const int setup = setups[(turn + session / performers.size()) % setups.size()];
    for (int clip = 0; clip < 6 * release_classes; ++clip) {
      samples.push_back({setup, clip % 3 + 1, performers[turn], clip / 3 % 2 + 1,
                         release.first_action + clip / 6});
    }
  }
  return samples;
}

void add_release(const Release& release, Random random, std::vector<ntu::Sample>& kept) {
  for (const bool train : {false, true}) {
    for (const int parity : {0, 1}) {
      auto samples = samples_of(release, train, parity);
      random.shuffle(samples);
      Sessions quota = release.sessions[train][parity];
      for (const auto& sample : samples) {
        int& to_lose = sample.camera == 1 ? quota.lost_by_first_camera : quota.lost_by_others;
        if (is_exemplar(sample) || to_lose-- <= 0) kept.push_back(sample);
      }
    }
  }
}

// Each class keeps its share, drawn at random.
std::vector<std::size_t> thinned(std::span<const ntu::Sample> samples, double fraction,
                                 Random random) {
  auto order = first_places(samples.size());
  random.shuffle(order);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    return std::pair(samples[i].action, !is_exemplar(samples[i]));
  });
  std::vector<std::size_t> kept;
  for (auto first = order.begin(); first != order.end();) {
    const int action = samples[*first].action;
    const auto end = std::find_if(first, order.end(),
                                  [&](std::size_t i) { return samples[i].action != action; });
    const auto due = std::lround(fraction * static_cast<double>(end - order.begin()));
    kept.insert(kept.end(), first, first + std::min(due - std::ssize(kept), end - first));
    first = end;
  }
  return kept;
}

Take take_of(const ntu::Sample& sample, int solo_classes) {
  int earlier = 0;
  for (int action = 1; action < sample.action; ++action) {
    earlier += is_paired(action) == is_paired(sample.action) ? 1 : 0;
  }
  const float view = sample.camera == 1 ? 45 : sample.camera == 2 ? 70 : 0;
  std::uint64_t id = 0;
  for (const int field :
       {sample.setup, sample.camera, sample.performer, sample.repetition, sample.action}) {
    id = id * 1000 + field;
  }
  return {.id = id,
          .variant = earlier + (is_paired(sample.action) ? solo_classes : 0),
          .subject = sample.performer,
          .view = sample.repetition == 1 ? view : -view};
}

// NTU's lengths spread more widely than the studio's: its mean is a tenth above its median.
std::vector<int> lengths_of(const Studio& studio, std::span<const Take> takes) {
  std::vector<double> durations;
  for (const Take& take : takes) durations.push_back(std::pow(studio.duration(take), 1.8));
  auto sorted = durations;
  const auto median = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, median);
  std::vector<int> lengths;
  for (const double duration : durations) {
    lengths.push_back(
        static_cast<int>(std::lround(std::clamp(median_frames * duration / *median, 24.0, 300.0))));
  }
  return lengths;
}

std::unique_ptr<ClipSource> ntu_shaped(const NtuSynthOptions& options) {
  std::vector<ntu::Sample> samples;
  for (const Release& release : std::span(releases).first(options.classes / release_classes)) {
    add_release(release, draws(options.seed, Purpose::selection, {samples.size()}), samples);
  }
  const int paired = options.classes == release_classes ? 11 : 26;
  const Studio studio({.seed = options.seed,
                       .layout = "kinect-v2",
                       .classes = options.classes,
                       .paired_classes = paired,
                       .noise = options.noise});
  std::vector<Take> takes;
  for (const auto& sample : samples) takes.push_back(take_of(sample, options.classes - paired));
  const auto lengths = lengths_of(studio, takes);

  auto kept = thinned(samples, options.fraction, draws(options.seed, Purpose::selection, {}));
  if (kept.empty()) fail<UsageError>("a fraction of {} leaves no clip", options.fraction);
  std::ranges::sort(kept, {}, [&](std::size_t i) { return takes[i].id; });
  auto source = std::make_unique<TakeSource>(studio);
  for (const std::size_t i : kept) {
    source->add(takes[i], {.name = samples[i].name(),
                           .label = ntu::class_name(samples[i].action),
                           .frames = lengths[i]});
  }
  return source;
}

}  // namespace
}  // namespace skelkern::synth

namespace skelkern {

std::unique_ptr<ClipSource> synthesise_ntu(const NtuSynthOptions& options) {
  if (options.classes != 60 && options.classes != 120) {
    fail<UsageError>("NTU has 60 or 120 classes, not {}", options.classes);
  }
  if (!(options.fraction > 0 && options.fraction <= 1)) {
    fail<UsageError>("fraction is {}; expected more than 0, and 1 at most", options.fraction);
  }
  return std::make_unique<Dataset>(synth::ntu_shaped(options),
                                   Account{.format = "synthetic", .benchmark = "ntu"});
}

}  // namespace skelkern
