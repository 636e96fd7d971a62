#include "learn/solvers/narrow_svm.hpp"

#include <cblas.h>

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "learn/selection/tuner.hpp"
#include "learn/solvers/libsvm.hpp"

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

struct Settled {
  Tuned tuned{};
  Metric metric{};
};

struct NarrowSvm {
  const Samples& samples;
  const TrainingSet& set;
  SvmSettings svm;
  MemoryPlan plan;
  RunOptions run;
  bool by_pairs = plan.solver == Solver::pairs;
  HalfBasis basis{*samples.columns, NarrowRows::run_length};
  // Made at once, so that a disk that is too small is found before any work is done.
  NarrowRows rows{set.size(), basis.size(), plan.place};

  void narrow(const TrainingSet& chosen, NarrowRows& into) const {
    samples.features->visit(chosen.rows, run, [&](std::size_t place, std::span<const float> row) {
      std::vector<float> values(basis.size());
      basis.from_features(row, values);
      into.put(place, values);
    });
  }

  std::vector<Gram> grams_of(const TrainingSet& sample) const {
    NarrowRows own(sample.size(), basis.size(), plan.place);
    narrow(sample, own);
    std::vector<Gram> grams(samples.columns->parts.size(), Gram{.rows = sample.size()});
    parallel_for(basis.halves().size(), run, "comparing clips", [&](std::size_t index) {
      const auto& half = basis.halves()[index];
      (half.odd ? grams[half.part].odd : grams[half.part].even) = products_within(own, half);
    });
    for (const auto& half : basis.halves()) grams[half.part].origin_square += half.origin_square;
    return grams;
  }

  Settled settle(const Tuning& tuning) const {
    const TrainingSet sample = set.sample(plan.tuning_clips);
    const auto grams = grams_of(sample);
    const Fusion fusion(grams, first_places(sample.size()));
    Tuned tuned = tune_mixture(fusion, sample, set.size(), *samples.columns, tuning, svm.c);
    const Metric metric = fusion.metric(tuned.mixture);
    if (by_pairs) tuned.sharpness = pairwise_sharpness(fusion.kernel(metric), sample, svm.c, run);
    return {tuned, metric};
  }

  Fit fit(const Settled& settled) {
    narrow(set, rows);
    const UnitRows unit_rows(rows, basis, settled.metric, run);
    const int outputs = set.target->outputs();
    const Strategy strategy = by_pairs ? Strategy::one_against_one : Strategy::one_against_rest;
    const std::size_t machines = machine_count(strategy, outputs);
    const std::size_t columns = samples.columns->size();
    LinearWeights weights{
        .strategy = strategy,
        .metric = settled.metric,
        .mean = {{columns}, std::vector<float>(columns)},
        .directions = {{machines, columns}, std::vector<float>(machines * columns)},
        .bias = {{machines}, std::vector<double>(machines)}};
    unit_rows.mean(weights.mean.values);
    if (by_pairs) {
      fit_by_pairs(unit_rows, set.classes(), svm.c, run, weights);
    } else {
      fit_by_descent(unit_rows, set, svm, run, weights);
      const auto offsets = set.target->offsets(settled.tuned.sharpness, svm.balance);
      for (int output = 0; output < outputs; ++output)
        weights.bias.values[output] += offsets[output];
    }
    const auto linear = make_linear_classifier(std::move(weights), samples.columns, outputs);
    return {.sharpness = settled.tuned.sharpness, .classifier = [linear] { return linear; }};
  }
};

}  // namespace

Trial narrow_svm_trial(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
                       const Tuning& tuning, const MemoryPlan& plan, Findings& findings,
                       const RunOptions& run) {
  const auto job = std::make_shared<NarrowSvm>(NarrowSvm{samples, set, svm, plan, run});
  std::vector<float> scratch;
  job->basis.move_origin(samples.features->row(set.rows.front(), scratch));
  const Settled settled = findings.once([&] { return job->settle(tuning); });
  Trial trial{settled.tuned.merit, settled.tuned.choices, [=] { return job->fit(settled); }};
  trial.shares = settled.tuned.shares;
  const char* descent = set.numeric() ? "dual descent" : "dual descent, one against rest";
  trial.choices.push_back({"solver", job->by_pairs ? "libsvm by pairs of classes" : descent});
  const bool on_disk = plan.place == NarrowRows::Place::disk;
  trial.choices.push_back({"training features", on_disk ? "8-bit, on disk" : "8-bit, in memory"});
  return trial;
}

}  // namespace skelkern
