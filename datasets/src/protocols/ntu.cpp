#include <algorithm>
#include <array>
#include <set>

#include "base/fail.hpp"
#include "protocols/kinds.hpp"

namespace skelkern {
namespace {

// The first 20 are those of NTU RGB+D 60, whose performers stop at 40.
constexpr std::array xsub_training_performers = {
    1,  2,  4,  5,  8,  9,  13, 14, 15, 16, 17, 18, 19, 25, 27, 28,  31, 34,
    35, 38, 45, 46, 47, 49, 50, 52, 53, 54, 55, 56, 57, 58, 59, 70,  74, 78,
    80, 81, 82, 83, 84, 85, 86, 89, 91, 92, 93, 94, 95, 97, 98, 100, 103};

struct NtuSample {
  int setup = 0;
  int camera = 0;
  int performer = 0;
  int repetition = 0;
  int action = 0;

  bool operator==(const NtuSample&) const = default;
};

// Finds `SsssCcccPpppRrrrAaaa` anywhere in a name.
std::optional<NtuSample> find_ntu_sample(std::string_view name) {
  constexpr std::string_view form = "S000C000P000R000A000";
  const auto fits = [](char c, char wanted) {
    return wanted == '0' ? c >= '0' && c <= '9' : c == wanted;
  };
  const auto found = std::search(name.begin(), name.end(), form.begin(), form.end(), fits);
  if (found == name.end()) return std::nullopt;
  const auto field = [&](int place) { return *number_in({found + 4 * place + 1, 3}); };
  return NtuSample{field(0), field(1), field(2), field(3), field(4)};
}

NtuSample ntu_sample_of(const ClipInfo& clip) {
  if (const auto sample = find_ntu_sample(clip.name)) return *sample;
  fail(
      "this protocol is for NTU RGB+D: expected a clip name like S001C003P008R001A007, not '{}'. "
      "--protocol k-fold works on any data",
      clip.name);
}

Protocol ntu_split(const Cohort& cohort, const std::string& name, const std::string& description,
                   bool (*trains)(const NtuSample&)) {
  const auto side = [&](const ClipInfo& clip) { return trains(ntu_sample_of(clip)); };
  return {.description = description, .splits = {cohort.split_by(name, side)}};
}

// The 20 novel classes are 1, 7, …, 115.
bool is_one_shot_class(int action) { return action % 6 == 1; }

NtuSample one_shot_exemplar(int action) { return {action <= 60 ? 1 : 18, 3, 8, 1, action}; }

}  // namespace

bool has_ntu_names(const Cohort& cohort) {
  return std::ranges::all_of(cohort.labelled(), [&](std::size_t index) {
    return find_ntu_sample(cohort.clip(index).name).has_value();
  });
}

Protocol xsub_protocol(const ProtocolRequest& request) {
  return ntu_split(request.cohort, "xsub", "NTU's training performers train, and the others test",
                   [](const NtuSample& sample) {
                     return std::ranges::binary_search(xsub_training_performers, sample.performer);
                   });
}

Protocol xview_protocol(const ProtocolRequest& request) {
  return ntu_split(request.cohort, "xview", "cameras 2 and 3 train, and camera 1 tests",
                   [](const NtuSample& sample) { return sample.camera != 1; });
}

Protocol xset_protocol(const ProtocolRequest& request) {
  return ntu_split(request.cohort, "xset", "even-numbered setups train, and odd-numbered ones test",
                   [](const NtuSample& sample) { return sample.setup % 2 == 0; });
}

Protocol one_shot_protocol(const ProtocolRequest& request) {
  const Cohort& cohort = request.cohort;
  Split split{.name = "one-shot"};
  std::set<int> without_exemplar;
  for (const std::size_t index : cohort.labelled()) {
    const NtuSample sample = ntu_sample_of(cohort.clip(index));
    if (!is_one_shot_class(sample.action)) continue;
    (sample == one_shot_exemplar(sample.action) ? split.train : split.test).push_back(index);
    without_exemplar.insert(sample.action);
  }
  for (const std::size_t index : split.train) {
    without_exemplar.erase(ntu_sample_of(cohort.clip(index)).action);
  }
  if (!without_exemplar.empty()) {
    const NtuSample lacking = one_shot_exemplar(*without_exemplar.begin());
    fail("one-shot trains on the clip S{:03}C003P008R001A{:03}, which is not in the data",
         lacking.setup, lacking.action);
  }
  return {.description = fmt::format("NTU's one exemplar of each of {} classes trains, and their "
                                     "other clips test",
                                     split.train.size()),
          .splits = {std::move(split)}};
}

}  // namespace skelkern
