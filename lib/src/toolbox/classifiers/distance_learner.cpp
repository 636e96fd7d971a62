// Nearest neighbours, and the SVM on a Gaussian kernel, under a distance between matrices. A
// distance depends on its two clips alone, so one table of them serves every split.

#include <fmt/core.h>

#include "base/parallel.hpp"
#include "learn/selection/folds.hpp"
#include "learn/solvers/memory_plan.hpp"
#include "toolbox/classifiers/distance_classifier.hpp"

namespace skelkern {
namespace {

struct DistanceSettings {
  SpdMetric metric{};
  int neighbours = 0;  // 0 for the SVM
  double c = 10;
  double width = 1;  // of the kernel, in mean squared distances between training clips
};

class DistanceLearner {
 public:
  DistanceLearner(const Samples& samples, const DistanceSettings& settings, const RunOptions& run)
      : features_(samples.features),
        space_(samples.columns, settings.metric),
        settings_(settings),
        run_(run) {
    const std::size_t count = features_->rows();
    std::vector<MatrixSpace::Point> points(count);
    parallel_for(count, run, "preparing matrices", [&](std::size_t i) {
      std::vector<float> scratch;
      points[i] = space_.point(features_->row(i, scratch));
    });
    squared_.zeros(count, count);
    parallel_for(count, run, "comparing clips", [&](std::size_t j) {
      for (std::size_t i = j + 1; i < count; ++i)
        squared_(i, j) = squared_(j, i) = space_.squared(points[i], points[j]);
    });
  }

  DistanceRule rule(const TrainingSet& set, const std::vector<int>& labels) const {
    arma::mat own(set.size(), set.size());
    for (std::size_t j = 0; j < set.size(); ++j) own.col(j) = distances_from(set.rows[j], set);
    DistanceRule rule{.classes = set.classes().count,
                      .labels = labels,
                      .scale = std::max(settings_.width * arma::accu(own) / own.n_elem, 1e-12),
                      .neighbours = settings_.neighbours};
    if (rule.neighbours == 0) {
      rule.machines = train_libsvm(arma::exp(own / -rule.scale), labels, set.classes().count,
                                   Strategy::one_against_rest, settings_.c, run_);
    }
    return rule;
  }

  std::vector<Scores> scores(const DistanceRule& rule, const TrainingSet& set,
                             std::span<const std::size_t> rows) const {
    std::vector<Scores> scores;
    for (const auto row : rows) scores.push_back(rule.scores(distances_from(row, set)));
    return scores;
  }

  ClassifierPtr classifier(const DistanceRule& rule, const TrainingSet& set) const {
    Array<float> rows{{set.size(), features_->columns()}};
    std::vector<float> scratch;
    for (const auto place : set.rows) {
      const auto row = features_->row(place, scratch);
      rows.values.insert(rows.values.end(), row.begin(), row.end());
    }
    return make_distance_classifier(space_, std::move(rows), rule);
  }

  Trial trial(const TrainingSet& set, Findings& findings) const {
    const auto held_out = [&](const Places& left_out, const Places& scored) {
      return scores(rule(set, set.classes().without(left_out)), set, set.subset(scored).rows);
    };
    const Rehearsed rehearsed = findings.once([&] { return rehearse(set, held_out); });
    const auto fit = [this, &set, rehearsed] {
      const DistanceRule own = rule(set, set.classes().labels);
      return Fit{
          rehearsed.sharpness,
          [this, &set, own](std::span<const std::size_t> rows) { return scores(own, set, rows); },
          [this, &set, own] { return classifier(own, set); }};
    };
    return {.merit = rehearsed.accuracy, .fit = fit};
  }

 private:
  arma::vec distances_from(std::size_t row, const TrainingSet& set) const {
    arma::vec distances(set.size());
    for (std::size_t i = 0; i < set.size(); ++i) distances[i] = squared_(set.rows[i], row);
    return distances;
  }

  std::shared_ptr<const Features> features_;
  MatrixSpace space_;
  DistanceSettings settings_;
  const RunOptions& run_;
  arma::mat squared_;
};

LearnerMaker distance_learner_maker(const DistanceSettings& settings) {
  return [settings](Samples& samples, const Tuning& tuning, const RunOptions& run) -> Learner {
    if (tuning.mirrors != std::vector{0.0})
      run.warn("distances take no account of mirror images; ‹set=mirror=false› says so");
    const std::size_t count = samples.features->rows();
    samples.most_at_once =
        threads_that_fit(count * (16 * samples.features->columns() + 8 * count), 40 * count * count,
                         fmt::format("the distances between {} clips", count), run)
            .threads;
    keep_in_memory(samples, run);
    const auto learner = std::make_shared<const DistanceLearner>(samples, settings, run);
    return [learner](const TrainingSet& set, Findings& findings) {
      return learner->trial(set, findings);
    };
  };
}

}  // namespace

LearnerMaker read_nearest(const Settings& settings) {
  return distance_learner_maker({.metric = read_spd_metric(settings),
                                 .neighbours = settings.integer("neighbours", 1, {1, 1000})});
}

LearnerMaker read_distance_svm(const Settings& settings) {
  return distance_learner_maker({.metric = read_spd_metric(settings),
                                 .c = settings.number("c", 10, {1e-6, 1e6}),
                                 .width = settings.number("width", 1, {1e-3, 1e3})});
}

}  // namespace skelkern
