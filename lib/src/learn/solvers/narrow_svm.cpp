#include "learn/solvers/narrow_svm.hpp"

#include <cblas.h>
#include <fmt/core.h>

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "learn/selection/tuner.hpp"
#include "learn/solvers/dual_descent.hpp"
#include "learn/solvers/libsvm.hpp"
#include "learn/solvers/pairwise_svm.hpp"

namespace skelkern {
namespace {

std::vector<float> products_within(const NarrowRows& rows, const HalfBasis::Half& half) {
  const std::size_t n = rows.rows();
  const int side = static_cast<int>(n);
  std::vector<float> products(n * n);
  std::vector<float> strip(n * UnitRows::strip_width);
  for (std::size_t done = 0; done < half.size; done += UnitRows::strip_width) {
    const std::size_t width = std::min(UnitRows::strip_width, half.size - done);
    for (std::size_t row = 0; row < n; ++row) {
      rows.get(row, half.first + done, {&strip[row * width], width});
    }
    cblas_ssyrk(CblasRowMajor, CblasUpper, CblasNoTrans, side, static_cast<int>(width), 1,
                strip.data(), static_cast<int>(width), 1, products.data(), side);
  }
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < i; ++j) products[i * n + j] = products[j * n + i];
  }
  return products;
}

class NarrowSvm {
 public:
  NarrowSvm(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
            const MemoryPlan& plan, const RunOptions& run)
      : samples_(samples),
        set_(set),
        c_(svm.c),
        plan_(plan),
        run_(run),
        basis_(*samples.columns, NarrowRows::run_length),
        // Made now, so that a disk that is too small is found before any work is done.
        rows_(set.size(), basis_.size(), plan.place) {}

  Trial tune(const Tuning& tuning, Findings& findings) {
    settled_ = findings.once([&] { return settle(tuning); });
    Trial trial{.merit = settled_.tuned.merit, .choices = settled_.tuned.choices};
    trial.choices.push_back(
        {"solver", by_pairs() ? "libsvm by pairs of classes" : "dual descent, one against rest"});
    const bool on_disk = plan_.place == NarrowRows::Place::disk;
    trial.choices.push_back({"training features", on_disk ? "8-bit, on disk" : "8-bit, in memory"});
    return trial;
  }

  Fit fit() {
    narrow(set_, rows_);
    const UnitRows unit_rows(rows_, basis_, settled_.metric, run_);
    const std::size_t columns = samples_.columns->size();
    LinearWeights weights{.metric = settled_.metric,
                          .mean = {{columns}, std::vector<float>(columns)}};
    unit_rows.mean(weights.mean.values);
    if (by_pairs()) {
      fit_by_pairs(unit_rows, set_.classes().labels, set_.classes().count, c_, run_, weights);
    } else {
      fit_by_descent(unit_rows, weights);
    }
    const auto classifier =
        make_linear_classifier(std::move(weights), samples_.columns, set_.classes().count);
    return {.sharpness = settled_.tuned.sharpness,
            .classifier = [classifier] { return classifier; }};
  }

 private:
  struct Settled {
    Tuned tuned{};
    Metric metric{};
  };

  bool by_pairs() const { return plan_.solver == Solver::pairs; }

  Settled settle(const Tuning& tuning) const {
    const TrainingSet sample = set_.sample(plan_.tuning_clips);
    const auto grams = grams_of(sample);
    const Fusion fusion(grams, first_places(sample.size()));
    Tuned tuned = tune_mixture(fusion, sample, set_.size(), *samples_.columns, tuning, c_);
    const Metric metric = fusion.metric(tuned.mixture);
    if (by_pairs()) tuned.sharpness = pairwise_sharpness(fusion.kernel(metric), sample, c_, run_);
    return {tuned, metric};
  }

  void narrow(const TrainingSet& set, NarrowRows& rows) const {
    samples_.features->visit(set.rows, run_, [&](std::size_t place, std::span<const float> row) {
      rows.put(place, basis_.from_features(row));
    });
  }

  std::vector<Gram> grams_of(const TrainingSet& sample) const {
    NarrowRows rows(sample.size(), basis_.size(), plan_.place);
    narrow(sample, rows);
    std::vector<Gram> grams(samples_.columns->parts.size(), Gram{.rows = sample.size()});
    parallel_for(basis_.halves().size(), run_, "comparing clips", [&](std::size_t index) {
      const auto& half = basis_.halves()[index];
      (half.odd ? grams[half.part].odd : grams[half.part].even) = products_within(rows, half);
    });
    return grams;
  }

  void fit_by_descent(const UnitRows& rows, LinearWeights& weights) const {
    const Descent descent = descend(rows, set_.classes().labels, set_.classes().count, c_, run_);
    if (!descent.converged) {
      run_.warn(
          fmt::format("the solver was stopped after {} passes, still improving; a smaller "
                      "classifier.c converges sooner",
                      descent.passes));
    }
    const std::size_t machines = set_.classes().count;
    const std::size_t columns = weights.mean.values.size();
    weights.bias = {{machines}, descent.bias};
    weights.directions = {{machines, columns}, std::vector<float>(machines * columns)};
    for (std::size_t m = 0; m < machines; ++m) {
      rows.direction(std::span(descent.weights).subspan(m * rows.width(), rows.width()),
                     std::span(weights.directions.values).subspan(m * columns, columns));
    }
  }

  const Samples& samples_;
  const TrainingSet& set_;
  double c_;
  MemoryPlan plan_;
  RunOptions run_;
  HalfBasis basis_;
  NarrowRows rows_;
  Settled settled_;
};

}  // namespace

Trial narrow_svm_trial(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
                       const Tuning& tuning, const MemoryPlan& plan, Findings& findings,
                       const RunOptions& run) {
  const auto job = std::make_shared<NarrowSvm>(samples, set, svm, plan, run);
  Trial trial = job->tune(tuning, findings);
  trial.fit = [job] { return job->fit(); };
  return trial;
}

}  // namespace skelkern
