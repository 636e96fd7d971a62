#include <doctest/doctest.h>

#include "base/places.hpp"
#include "base/random.hpp"
#include "learn/feature_matrix.hpp"
#include "learn/kernels/fusion.hpp"
#include "learn/selection/calibration.hpp"
#include "learn/selection/folds.hpp"
#include "learn/selection/held_out_loss.hpp"
#include "learn/selection/tuner.hpp"
#include "learn/solvers/fused_set.hpp"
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

Samples toy_samples(const arma::mat& values) {
  const auto features = std::make_shared<FeatureMatrix>(values.n_cols, values.n_rows);
  std::copy(values.begin(), values.end(), features->at(0));
  return {features, std::make_shared<Columns>(toy_columns())};
}

std::vector<Gram> toy_grams(const arma::mat& values, int threads) {
  return *with_grams(toy_samples(values), first_places(values.n_cols), {.threads = threads}).grams;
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

TEST_CASE("the halves' Gram matrices add up to the plain products, whatever the rows' scales") {
  arma::mat values = arma::repmat(toy_values(), 1, 3);  // more rows than one block
  for (arma::uword row = 0; row < values.n_cols; ++row)
    values.col(row) *= std::pow(10.0, static_cast<int>(row % 9) - 4);
  values.col(5).zeros();
  values(7, 6) = 1e6;
  const arma::mat plain = values.head_rows(3600).t() * values.head_rows(3600);
  const arma::vec lengths = arma::sqrt(plain.diag());
  const Gram gram = toy_grams(values, 2)[0];
  const auto found = arma::conv_to<arma::mat>::from(arma::fvec(gram.even) + arma::fvec(gram.odd));
  CHECK(arma::all(arma::abs(found - arma::vectorise(plain)).eval().col(0) <=
                  1e-4 * arma::vectorise(lengths * lengths.t())));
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
    CHECK(arma::abs(fusion.kernel(metric) - expected.head_cols(40)).max() < 1e-4);
    CHECK(arma::abs(fusion.kernel(metric, toy_set(toy_rows).rows) - expected).max() < 1e-4);
  }
}

TEST_CASE("a training kernel is the same bit for bit whatever other rows there are") {
  const arma::mat values = toy_values();
  const auto kernel_among = [&](arma::uword rows) {
    const auto grams = toy_grams(values.head_cols(rows), 1);
    const Fusion fusion(grams, toy_set(40).rows);
    return fusion.kernel(fusion.metric({{1, 3}, 0.7}));
  };
  for (const arma::uword rows : {40, 43, 57})
    CHECK(arma::approx_equal(kernel_among(rows), kernel_among(toy_rows), "absdiff", 0));
}

TEST_CASE("rows that differ by a thousandth of their size still give their kernel to 3 decimals") {
  for (const double level : {0, 20, 100, 900}) {
    const arma::mat values = toy_values() + level;
    const Samples samples = toy_samples(values);
    const TrainingSet set = toy_set(40);
    Findings findings;
    const FusedSet fused(with_grams(samples, first_places(toy_rows), {}), set, {}, findings, {});
    const arma::mat unit = plain_embedding(values, fused.tuned().mixture, 40);
    const arma::mat expected = unit.head_cols(40).t() * unit;
    CHECK(arma::abs(fused.kernel(first_places(toy_rows)) - expected).max() < 1e-3);
  }
}

TEST_CASE("a level that all rows share changes no solver's scores, and test rows have no say") {
  TrainingSet set = toy_set(60);
  for (auto& row : set.rows) row += 10;
  for (const std::string solver : {"libsvm", "descent"}) {
    const auto fitted = [&](const arma::mat& values) {
      const RunOptions run;
      Samples samples = toy_samples(values);
      Findings findings;
      const auto maker = read_classifier(Settings::parse("solver = '" + solver + "'", ""));
      const Learner learner = maker(samples, {}, run);
      learner(set, findings);  // as in a grid, whose winner is made again from its findings
      const Fit fit = learner(set, findings).fit();
      return std::pair(fit.score(first_places(1))[0], fit.classifier());
    };
    arma::mat raised = toy_values() + 900;
    const Scores expected = fitted(toy_values()).first;
    const auto [scores, model] = fitted(raised);
    const auto predicted = model->scores(arma::conv_to<std::vector<float>>::from(raised.col(0)));
    for (int label = 0; label < 3; ++label) {
      CHECK(std::abs(scores[label] - expected[label]) < 1e-3);
      CHECK(std::abs(predicted[label] - expected[label]) < 1e-3);
    }
    raised.head_cols(10) *= 2;
    CHECK(fitted(raised).second->record() == model->record());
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

TEST_CASE("the held-out loss is that of ridge's scores, and its gradient is its slope") {
  const auto grams = toy_grams(toy_values(), 1);
  TrainingSet set = toy_set(toy_rows);
  const Fusion fusion(grams, set.rows);
  std::vector<int> labels = set.classes().labels;
  std::rotate(labels.begin(), labels.begin() + 1, labels.begin() + 15);  // some are wrong
  const std::vector<std::shared_ptr<const Target>> targets{
      std::make_shared<Classes>(labels, 3),
      std::make_shared<Numbers>(std::vector<double>(labels.begin(), labels.end()))};
  for (const auto& target : targets) {
    set.target = target;
    const HeldOutLoss loss(fusion.part_kernels(0.7), set, 10);
    const auto value = loss.with_gradient({0.3, 0.7});
    const arma::mat scores =
        held_out_ridge_scores(fusion.kernel(fusion.metric({{0.3, 0.7}, 0.7})), set, 10);
    CHECK(value.loss ==
          doctest::Approx(target->loss({scores.memptr(), scores.n_elem}).total()).epsilon(1e-3));
    const std::vector<double> slopes{
        (loss.at({0.32, 0.7}).loss - loss.at({0.28, 0.7}).loss) / 0.04,
        (loss.at({0.3, 0.72}).loss - loss.at({0.3, 0.68}).loss) / 0.04};
    for (const int part : {0, 1})
      CHECK(value.gradient[part] / slopes[part] == doctest::Approx(1).epsilon(0.03));
  }
}

TEST_CASE("an optional part is given weight if it tells the classes apart, and otherwise none") {
  for (const bool telling : {true, false}) {
    Random random(2);
    arma::mat values(toy_width, toy_rows);
    values.imbue([&] { return static_cast<float>(random.normal()); });
    for (arma::uword row = 0; telling && row < toy_rows; ++row)
      values.col(row).subvec(3600 + row % 3 * 100, arma::size(100, 1)) += 1;
    Columns columns = toy_columns();
    columns.parts[1].weight = 0;
    columns.parts[1].offer = 0.2;
    const auto grams = toy_grams(values, 1);
    const TrainingSet set = toy_set(toy_rows);
    const Tuned tuned = tune_mixture(Fusion(grams, set.rows), set, toy_rows, columns,
                                     {.weights = true, .by_evidence = true}, 10);
    CHECK((telling ? tuned.shares[1] > 0.15 : tuned.shares[1] == 0));
    CHECK(tuned.mixture.wary.size() == (telling ? 1 : 0));
  }
}

TEST_CASE("a wary part fades from a row that lies far beyond training, in kernel and model alike") {
  arma::mat values = toy_values();
  values.col(69).tail(401) += 100;
  const auto grams = toy_grams(values, 1);
  const Fusion fusion(grams, toy_set(40).rows);
  const Metric wary = fusion.metric({{1, 3}, 0, {1}});
  const std::vector<std::size_t> rows{69, 5};
  const arma::mat kernel = fusion.kernel(wary, rows);
  CHECK(arma::norm_dot(kernel.col(0), fusion.kernel(fusion.metric({{1, 0}}), rows).col(0)) > 0.95);
  CHECK(arma::abs(kernel.col(1) - fusion.kernel(fusion.metric({{1, 3}}), rows).col(1)).max() == 0);

  const auto unit = [&](arma::uword row) {
    auto offset = arma::conv_to<std::vector<float>>::from(values.col(row) -
                                                          arma::mean(values.head_cols(40), 1));
    wary.normalise(toy_columns(), offset);
    return offset;
  };
  std::vector<float> mapped(toy_width);
  wary.apply(toy_columns(), unit(69), mapped);
  CHECK(dot(unit(7), mapped) == doctest::Approx(kernel(7, 0)).epsilon(1e-4));
}

TEST_CASE("without subjects, near twins of one class are held out together") {
  TrainingSet set{first_places(12),
                  std::make_shared<Classes>(std::vector{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1}, 2),
                  {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
  arma::mat kernel(12, 12, arma::fill::eye);
  kernel(0, 3) = kernel(3, 0) = 0.9;
  kernel(0, 4) = kernel(4, 0) = 0.8;  // a third would make half of the class
  kernel(5, 6) = kernel(6, 5) = 0.9;
  const auto groups = with_neighbours_together(set, {kernel.memptr(), kernel.n_elem}).groups;
  CHECK(groups[0] == groups[3]);
  CHECK(groups[0] != groups[4]);
  CHECK(groups[5] != groups[6]);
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
  values.head_rows(3600).each_row() %= arma::linspace<arma::rowvec>(0.1, 2, toy_rows);
  std::vector<double> numbers(toy_rows);
  for (std::size_t row = 0; row < toy_rows; ++row) {
    numbers[row] = std::sin(row);
    values.col(row).tail(401) += numbers[row] / 4;
  }
  TrainingSet set = toy_set(toy_rows);
  set.target = std::make_shared<Numbers>(numbers);
  const TrainingSet sample = set.sample(60);
  const auto goals = set.target->goals();
  REQUIRE(sample.target->goals() == at_places(goals, sample.rows));

  const auto grams = toy_grams(values, 1);
  const Tuned tuned = tune_mixture(Fusion(grams, sample.rows), sample, toy_rows, toy_columns(),
                                   {.weights = true}, 10);
  CHECK(tuned.mixture.weights[1] > 2 * tuned.mixture.weights[0]);
  CHECK(tuned.merit > -0.2);
  CHECK(tuned.choices.back() == Choice{"tuning sample", "60 of 70 clips"});

  const auto on_target = [&](const Places& /*left_out*/, const Places& scored) {
    std::vector<Scores> scores;
    for (const std::size_t place : scored) scores.push_back({goals[place]});
    return scores;
  };
  CHECK(rehearse(set, on_target).accuracy == doctest::Approx(1));
}

TEST_CASE("a learner that is given its findings does not tune again, and fits the same") {
  const RunOptions run;
  for (const std::string solver : {"libsvm", "descent"}) {
    Samples samples = toy_samples(toy_values());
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
