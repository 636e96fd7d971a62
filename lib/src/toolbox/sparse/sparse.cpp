// The linear SVM on sparse codes. The dictionary is fitted anew to each training set.

#include <fmt/core.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "learn/feature_matrix.hpp"
#include "learn/solvers/linear_classifier.hpp"
#include "learn/solvers/memory_plan.hpp"
#include "learn/solvers/svm_learner.hpp"
#include "toolbox/kinds.hpp"
#include "toolbox/sparse/tensor_coder.hpp"

namespace skelkern {
namespace {

constexpr std::size_t dictionary_clips = 300;
constexpr std::size_t coding_batch = 32;

class SparseClassifier final : public Classifier {
 public:
  SparseClassifier(TensorCoder coder, ClassifierPtr linear)
      : coder_(std::move(coder)), linear_(std::move(linear)) {}

  std::string_view kind() const override { return "sparse"; }

  Scores scores(std::span<const float> features) const override {
    std::vector<float> codes(coder_.coded_columns()->size());
    coder_.encode(features, codes.data());
    return linear_->scores(codes);
  }

  Record record() const override {
    Record record;
    record.put_group("dictionaries", coder_.record());
    record.put_group("linear", linear_->record());
    return record;
  }

 private:
  TensorCoder coder_;
  ClassifierPtr linear_;
};

std::shared_ptr<const FeatureMatrix> coded_rows(const TensorCoder& coder, const Features& features,
                                                std::span<const std::size_t> rows,
                                                const RunOptions& run) {
  const auto codes = std::make_shared<FeatureMatrix>(rows.size(), coder.coded_columns()->size());
  // In the room that learning the dictionary took.
  const RunOptions few = with_threads_up_to(dictionary_clips / coding_batch / 2, run);
  parallel_for((rows.size() + coding_batch - 1) / coding_batch, few, {}, [&](std::size_t index) {
    const std::size_t first = index * coding_batch;
    const auto own = rows.subspan(first, std::min(coding_batch, rows.size() - first));
    std::vector<float> gathered;
    gathered.reserve(own.size() * features.columns());
    std::vector<float> scratch;
    for (const auto place : own) {
      const auto row = features.row(place, scratch);
      gathered.insert(gathered.end(), row.begin(), row.end());
    }
    coder.encode(gathered, codes->at(first));
  });
  return codes;
}

// One training set, as codes. The SVM's learner and trial refer to it.
struct CodedSet {
  TensorCoder coder;
  TrainingSet set{};
  Samples samples{};
  Learner svm{};
};

Fit fit_on_codes(const Fit& svm, const TensorCoder& coder, const Samples& samples,
                 const RunOptions& run) {
  const ClassifierPtr linear = svm.classifier();
  const auto score = [=, &samples, &run](std::span<const std::size_t> rows) {
    const auto codes = coded_rows(coder, *samples.features, rows, run);
    std::vector<Scores> scores;
    for (std::size_t i = 0; i < rows.size(); ++i)
      scores.push_back(linear->scores({codes->at(i), codes->columns()}));
    return scores;
  };
  return {svm.sharpness, score, [=] { return std::make_shared<SparseClassifier>(coder, linear); }};
}

Trial sparse_trial(const Samples& samples, const TrainingSet& set, const CoderSettings& settings,
                   const LearnerMaker& make_svm, const Tuning& tuning, Findings& findings,
                   const RunOptions& run) {
  const auto coded = std::make_shared<CodedSet>(CodedSet{
      TensorCoder(*samples.features, set.sample(dictionary_clips).rows, samples.columns, settings),
      set.renumbered()});
  const ColumnsPtr& columns = coded->coder.coded_columns();
  coded->samples = {coded_rows(coded->coder, *samples.features, set.rows, run), columns};
  coded->svm = make_svm(coded->samples, tuning, run);
  Trial trial = coded->svm(coded->set, findings);
  trial.choices.push_back(
      {"codes", fmt::format("{} for {} dimensions", columns->size(), samples.columns->size())});
  trial.codes = columns->size();
  trial.fit = [coded, fit = trial.fit, &samples, &run] {
    return fit_on_codes(fit(), coded->coder, samples, run);
  };
  return trial;
}

// A set needs its dictionary's clips and several copies of some of their tensors, and then its
// codes, as floats and at 16 bits, and their kernel.
int sparse_sets_at_once(const Samples& samples, const CoderSettings& settings,
                        const RunOptions& run) {
  const std::size_t clips = samples.features->rows();
  const std::size_t row = samples.columns->size() * sizeof(float);
  const std::size_t sample = std::min(clips, dictionary_clips) * row;
  const std::size_t dictionary = 3 * sample / 2 + 4 * std::min<std::size_t>(sample, 32'000'000);
  const std::size_t codes =
      clips * (static_cast<std::size_t>(1.5 * row / settings.ratio) + 48 * clips);
  return threads_that_fit(samples.fit_in_memory ? clips * row : 0, dictionary + codes,
                          fmt::format("training on the sparse codes of {} clips", clips), run)
      .threads;
}

}  // namespace

LearnerMaker read_sparse(const Settings& settings) {
  const CoderSettings coding{.ratio = settings.number("ratio", 7, {1, 1e4}),
                             .dictionary = {.atoms = settings.integer("atoms", 400, {1, 4096}),
                                            .sparsity = settings.number("sparsity", 0.25, {0, 100}),
                                            .rounds = settings.integer("rounds", 3, {0, 1000}),
                                            .cp = settings.word("dictionary", "orthogonal",
                                                                {"orthogonal", "cp"}) == "cp"}};
  return [coding, svm = read_svm(settings)](Samples& samples, const Tuning& tuning,
                                            const RunOptions& run) -> Learner {
    keep_in_memory(samples, run);
    samples.most_at_once = sparse_sets_at_once(samples, coding, run);
    return [=, &samples, &run](const TrainingSet& set, Findings& findings) {
      return sparse_trial(samples, set, coding, svm, tuning, findings, run);
    };
  };
}

ClassifierPtr load_sparse_classifier(const Record& record, const ColumnsPtr& columns, int classes) {
  const TensorCoder coder(record.group("dictionaries"), columns);
  return std::make_shared<const SparseClassifier>(
      coder, load_linear_classifier(record.group("linear"), coder.coded_columns(), classes));
}

}  // namespace skelkern
