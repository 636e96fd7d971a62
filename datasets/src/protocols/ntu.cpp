#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "codecs/files/input_file.hpp"
#include "facts/ntu.hpp"
#include "protocols/kinds.hpp"

namespace skelkern {
namespace {

ntu::Sample ntu_sample_of(const ClipInfo& clip) {
  if (const auto sample = ntu::Sample::named(base_name(clip.name))) return *sample;
  fail(
      "this protocol is for NTU RGB+D: expected a clip name like S001C003P008R001A007, not '{}'. "
      "‹protocol=k-fold› works on any data",
      clip.name);
}

Protocol ntu_split(const Cohort& cohort, const std::string& name, const std::string& description,
                   bool (*trains)(const ntu::Sample&)) {
  const auto side = [&](const ClipInfo& clip) { return trains(ntu_sample_of(clip)); };
  return {.description = description, .splits = {cohort.split_by(name, side)}};
}

// The 20 novel classes are 1, 7, …, 115.
bool is_one_shot_class(int action) { return action % 6 == 1; }

std::string one_shot_exemplar(int action) {
  return ntu::Sample{action <= 60 ? 1 : 18, 3, 8, 1, action}.name();
}

}  // namespace

bool has_ntu_names(const Cohort& cohort) {
  return std::ranges::all_of(cohort.labelled(), [&](std::size_t index) {
    return ntu::Sample::named(base_name(cohort.clip(index).name)).has_value();
  });
}

Protocol xsub_protocol(const Cohort& cohort) {
  return ntu_split(cohort, "xsub", "NTU's training performers train, and the others test",
                   [](const ntu::Sample& sample) {
                     return std::ranges::binary_search(ntu::training_performers(),
                                                       sample.performer);
                   });
}

Protocol xview_protocol(const Cohort& cohort) {
  return ntu_split(cohort, "xview", "cameras 2 and 3 train, and camera 1 tests",
                   [](const ntu::Sample& sample) { return sample.camera != 1; });
}

Protocol xset_protocol(const Cohort& cohort) {
  return ntu_split(cohort, "xset", "even-numbered setups train, and odd-numbered ones test",
                   [](const ntu::Sample& sample) { return sample.setup % 2 == 0; });
}

Protocol one_shot_protocol(const Cohort& cohort) {
  Split split{.name = "one-shot"};
  std::set<int> without_exemplar;
  for (const std::size_t index : cohort.labelled()) {
    const ntu::Sample sample = ntu_sample_of(cohort.clip(index));
    if (!is_one_shot_class(sample.action)) continue;
    const bool exemplar = sample.name() == one_shot_exemplar(sample.action);
    (exemplar ? split.train : split.test).push_back(index);
    without_exemplar.insert(sample.action);
  }
  for (const std::size_t index : split.train) {
    without_exemplar.erase(ntu_sample_of(cohort.clip(index)).action);
  }
  if (!without_exemplar.empty()) {
    fail("one-shot trains on the clip {}, which is not in the data",
         one_shot_exemplar(*without_exemplar.begin()));
  }
  return {.description = fmt::format("NTU's one exemplar of each of {} classes trains, and their "
                                     "other clips test",
                                     split.train.size()),
          .splits = {std::move(split)}};
}

}  // namespace skelkern
