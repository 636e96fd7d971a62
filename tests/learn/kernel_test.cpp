#include <doctest/doctest.h>

#include "base/places.hpp"
#include "base/random.hpp"
#include "learn/kernels/fusion.hpp"
#include "learn/selection/calibration.hpp"
#include "learn/selection/folds.hpp"
#include "learn/selection/tuner.hpp"
#include "learn/solvers/libsvm.hpp"
#include "learn/solvers/ridge.hpp"

namespace skelkern::testing {
namespace {

constexpr std::size_t toy_rows = 70;
constexpr std::size_t toy_width = 4001;

// Two parts. Mirroring swaps neighbours in the first, and negates every third column of the second.
Columns toy_columns() {
  Columns columns{.parts = {{"a", 0, 3600}, {"b", 3600, 401}}};
  for (std::size_t i = 0; i < toy_width; ++i)
    columns.mirror.add(i < 3600 ? i ^ 1U : i, i >= 3600 && i % 3 == 0 ? -1 : 1);
  return columns;
}

// columns × rows. Row r is of class r % 3.
arma::mat toy_values() {
  Random random(4);
  arma::mat values(toy_width, toy_rows);
  for (arma::uword i = 0; i < values.n_elem; ++i) {
    values[i] = static_cast<float>(1 + random.normal() +
                                   (i % toy_width / 2 % 3 == i / toy_width % 3 ? 0.3 : 0));
  }
  return values;
}

std::vector<Gram> toy_grams(const arma::mat& values, int threads) {
  FeatureMatrix features(values.n_cols, values.n_rows);
  std::copy(values.begin(), values.end(), features.at(0));
  return gram_matrices(features, toy_columns(), {.threads = threads});
}

TrainingSet toy_set(std::size_t size) {
  TrainingSet set;
  std::vector<int> labels;
  for (std::size_t row = 0; row < size; ++row) {
    set.rows.push_back(row);
    labels.push_back(static_cast<int>(row % 3));
    set.groups.push_back(static_cast<int>(row % 4));
  }
  set.target = std::make_shared<Classes>(labels, 3);
  return set;
}

// The unit vectors whose dot products the fused kernel stands for.
arma::mat plain_embedding(arma::mat values, const Mixture& mixture, arma::uword training) {
  const Columns columns = toy_columns();
  arma::mat image = values;
  for (arma::uword i = 0; i < toy_width; ++i)
    image.row(i) = columns.mirror.sign[i] * values.row(columns.mirror.twin[i]);
  values = (values + image) / 2 + std::sqrt(1 - mixture.mirror) * (values - image) / 2;
  values.each_col() -= arma::vec(arma::mean(values.head_cols(training), 1));
  for (std::size_t p = 0; p < 2; ++p) {
    auto part =
        values.rows(columns.parts[p].first, columns.parts[p].first + columns.parts[p].size - 1);
    part *= std::sqrt(mixture.weights[p] * training /
                      arma::accu(arma::square(part.cols(0, training - 1))));
  }
  return arma::normalise(values);
}

// Any numbers, judged by their squared errors.
struct Numbers final : Target {
  std::vector<double> values;
  std::vector<int> one_stratum = std::vector<int>(values.size());

  explicit Numbers(std::vector<double> own) : values(std::move(own)) {}
  std::shared_ptr<const Target> subset(std::span<const std::size_t> places) const override {
    return std::make_shared<Numbers>(at_places(values, places));
  }
  std::span<const int> strata() const override { return one_stratum; }
  std::vector<double> goals() const override { return values; }
  double merit(std::span<const double> scores) const override {
    return -arma::mean(arma::square(arma::vec(values) - arma::vec(scores.data(), scores.size())));
  }
  double accuracy(std::span<const double> scores) const override { return merit(scores); }
  double sharpness(std::span<const double> /*scores*/) const override { return 1; }
};

}  // namespace

TEST_CASE("a Gram entry depends on its two rows alone") {
  const arma::mat values = toy_values();
  const auto all = toy_grams(values, 1);
  const auto few = toy_grams(values.cols(31, 65), 3);
  for (std::size_t i = 0; i < 35; ++i) {
    CHECK(std::equal(&few[0].odd[i * 35], &few[0].odd[i * 35] + 35,
                     &all[0].odd[(31 + i) * toy_rows + 31]));
  }
}

TEST_CASE("the fused kernel is the dot product of centred, scaled and normalised features") {
  const arma::mat values = toy_values();
  const auto grams = toy_grams(values, 2);
  const Fusion fusion(grams, toy_set(40).rows);
  for (const double mirror : {0.0, 0.7, 1.0}) {
    const Mixture mixture{{1, 3}, mirror};
    const arma::mat unit = plain_embedding(values, mixture, 40);
    const arma::mat expected = unit.head_cols(40).t() * unit;
    const Metric metric = fusion.metric(mixture);
    CHECK(arma::abs(fusion.kernel(metric) - expected.head_cols(40)).max() < 1e-5);
    CHECK(arma::abs(fusion.kernel(metric, toy_set(toy_rows).rows) - expected).max() < 1e-5);
  }
}

TEST_CASE("held-out ridge scores are those of refitting without the group") {
  const TrainingSet set = toy_set(toy_rows);
  const arma::mat unit = plain_embedding(toy_values(), {{1, 1}, 0}, toy_rows);
  const arma::mat kernel = unit.t() * unit;
  const arma::uvec held = arma::regspace<arma::uvec>(1, 4, toy_rows - 1);
  const arma::uvec kept = arma::find(arma::conv_to<arma::vec>::from(set.groups) != 1);
  arma::mat targets(kept.n_elem, 3, arma::fill::value(-1));
  for (arma::uword i = 0; i < kept.n_elem; ++i) targets(i, set.classes().labels[kept[i]]) = 1;
  const arma::mat system = kernel(kept, kept) + 1 + 0.05 * arma::eye(kept.n_elem, kept.n_elem);
  const arma::mat expected = targets.t() * arma::inv_sympd(system) * (kernel(kept, held) + 1);
  CHECK(arma::abs(held_out_ridge_scores(kernel, set, 10).cols(held) - expected).max() < 1e-9);
}

TEST_CASE("libsvm's machines put their training rows beyond the margin, under both strategies") {
  const TrainingSet set = toy_set(toy_rows);
  const arma::mat unit = plain_embedding(toy_values(), {{1, 1}, 0}, toy_rows);
  const arma::mat kernel = unit.t() * unit;
  for (const auto strategy : {Strategy::one_against_rest, Strategy::one_against_one}) {
    const auto all = train_libsvm(kernel, set.classes().labels, 3, strategy, 10, {}).scores(kernel);
    for (arma::uword row = 0; row < toy_rows; ++row) {
      const auto& scores = all[row];
      for (int c = 0; c < 3; ++c)
        CHECK((c == set.classes().labels[row] ? scores[c] : -scores[c]) > 0.99);
    }
  }
}

TEST_CASE("samples, folds and tuning serve a target that has no classes") {
  // The number to be learnt shows in the second part alone.
  arma::mat values = toy_values();
  std::vector<double> numbers(toy_rows);
  for (std::size_t row = 0; row < toy_rows; ++row) {
    numbers[row] = std::sin(row);
    values.col(row).tail(401) += numbers[row] / 2;
  }
  TrainingSet set = toy_set(toy_rows);
  set.target = std::make_shared<Numbers>(numbers);
  const TrainingSet sample = set.sample(60);
  REQUIRE(sample.target->goals() == at_places(numbers, sample.rows));

  const auto grams = toy_grams(values, 1);
  const Tuned tuned = tune_mixture(Fusion(grams, sample.rows), sample, toy_rows, toy_columns(),
                                   {.weights = true}, 10);
  CHECK(tuned.mixture.weights[1] > 2 * tuned.mixture.weights[0]);
  CHECK(tuned.merit > -0.1);
  CHECK(tuned.choices.back() == Choice{"tuning sample", "60 of 70 clips"});

  const auto off_by_two = [&](const Places& /*left_out*/, const Places& scored) {
    std::vector<Scores> scores;
    for (const std::size_t place : scored) scores.push_back({numbers[place] + 2});
    return scores;
  };
  CHECK(rehearse(set, off_by_two).accuracy == doctest::Approx(-4));
}

TEST_CASE("a learner that is given its findings does not tune again, and fits the same") {
  const arma::mat values = toy_values();
  const auto features = std::make_shared<FeatureMatrix>(toy_rows, toy_width);
  std::copy(values.begin(), values.end(), features->at(0));
  const RunOptions run;
  for (const std::string solver : {"libsvm", "descent"}) {
    Samples samples{features, std::make_shared<Columns>(toy_columns())};
    const Learner learner = read_classifier(Settings::parse("solver = '" + solver + "'", ""))(
        samples, {.mirrors = {0, 1}, .weights = true, .most_clips = 45}, run);
    TrainingSet set = toy_set(60);
    Findings findings;
    const Trial first = learner(set, findings);
    const Record fitted = first.fit().classifier()->record();
    // Groups matter to nothing but tuning.
    set.groups = set.classes().labels;
    const Trial again = learner(set, findings);
    CHECK(again.merit == first.merit);
    CHECK(again.choices == first.choices);
    CHECK(again.fit().classifier()->record() == fitted);
    Findings none;
    CHECK(learner(set, none).merit != first.merit);
  }
}

TEST_CASE("calibration recovers the sharpness that the labels were drawn with") {
  Random random(1);
  std::vector<double> scores;
  std::vector<int> labels;
  for (int clip = 0; clip < 4000; ++clip) {
    scores.insert(scores.end(), {random.normal(), random.normal()});
    labels.push_back(random.uniform() < probabilities(std::span(scores).last(2), 3)[0] ? 0 : 1);
  }
  CHECK(fit_sharpness(scores, labels) == doctest::Approx(3).epsilon(0.1));
}

}  // namespace skelkern::testing
