#include <doctest/doctest.h>

#include <string>

#include "learn/metrics/summary.hpp"
#include "learn/target.hpp"

namespace skelkern::testing {
namespace {

using doctest::Approx;

// A hundred clips by `subjects` people. `wrong` says which are.
template <class Wrong>
Evaluation evaluated(int subjects, int repeats, const Wrong& wrong) {
  std::vector<Truth> clips;
  SplitResult split;
  for (std::size_t clip = 0; clip < 100; ++clip) {
    clips.push_back({std::to_string(clip % 20), std::to_string(clip % subjects)});
    split.outcomes.push_back({clip,
                              wrong(clip) ? "other" : clips.back().label,
                              clip < 50 ? 0.95 : 0.65,
                              !wrong(clip)    ? 1
                              : clip % 2 == 0 ? 5
                                              : 6,
                              {},
                              NAN});
  }
  score_split(split, clips);
  return summarise(std::vector(repeats, split), clips);
}

}  // namespace

TEST_CASE("the interval is Wilson's for independent clips, however often they are tested") {
  for (const int repeats : {1, 3}) {
    const Evaluation result = evaluated(1, repeats, [](std::size_t clip) { return clip >= 80; });
    CHECK(result.interval.low == Approx(0.7112).epsilon(1e-3));
    CHECK(result.interval.high == Approx(0.8666).epsilon(1e-3));
    CHECK(result.top5_accuracy.value_or(0) == Approx(0.9));
    CHECK(result.calibration_error == Approx(0.5 * 0.05 + 0.5 * 0.05));
  }
}

TEST_CASE("the interval is wider when the errors are one subject's") {
  const Evaluation result = evaluated(5, 1, [](std::size_t clip) { return clip % 5 == 0; });
  CHECK(result.accuracy == Approx(0.8));
  CHECK(result.interval.low < 0.4);
}

TEST_CASE(
    "a rare class is lifted by the log of its rarity, and one of about the usual size is not") {
  std::vector<int> labels(30, 0);
  labels.resize(55, 1);
  labels.resize(57, 2);
  const auto offsets = Classes(labels, 3).offsets(4, 1);
  CHECK(offsets[0] == 0);
  CHECK(offsets[1] == 0);
  CHECK(offsets[2] == Approx(std::log(10) / 4));
}

TEST_CASE("numbers are scored over all splits together, without the unknown") {
  std::vector<SplitResult> splits(2);
  splits[0].outcomes = {{.value = 2, .truth = 1}, {.value = 0, .truth = 1}, {.truth = 9}};
  splits[1].outcomes = {{.value = 4, .truth = 5}, {.value = 8, .truth = 5}};
  for (SplitResult& split : splits) score_split(split, {});
  CHECK(!splits[0].numeric.value_or(NumericScores{.correlation = 0}).correlation);
  const NumericScores scores = summarise(splits, {}).numeric.value_or(NumericScores{});
  CHECK(scores.tested == 4);
  CHECK(scores.mean_absolute_error == Approx(1.5));
  CHECK(scores.root_mean_square_error == Approx(std::sqrt(3.0)));
  CHECK(scores.baseline_error == Approx(2));
  CHECK(scores.correlation.value_or(0) == Approx(20 / std::sqrt(35.0 * 16)));
}

}  // namespace skelkern::testing
