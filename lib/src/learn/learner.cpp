#include "learn/learner.hpp"

#include "base/fail.hpp"
#include "base/kind.hpp"
#include "learn/feature_matrix.hpp"
#include "learn/solvers/linear_classifier.hpp"
#include "learn/solvers/svm_learner.hpp"

namespace skelkern {

std::vector<LearnerKind>& learner_kinds() {
  static std::vector<LearnerKind> kinds{{"svm", read_svm, "strategy"}};
  return kinds;
}

std::vector<ClassifierKind>& classifier_kinds() {
  static std::vector<ClassifierKind> kinds{{"linear", load_linear_classifier}};
  return kinds;
}

void keep_in_memory(Samples& samples, const RunOptions& run) {
  if (!samples.fit_in_memory || samples.source) return;
  samples.halves = nullptr;
  samples.grams = nullptr;
  samples.source = samples.features;
  samples.features = in_memory(samples.source, run);
}

LearnerMaker read_classifier(const Settings& settings) {
  // A kind's settings may outlast the choice of it, so that `kind` alone can be changed.
  for (const auto& kind : learner_kinds()) {
    if (settings.has(kind.own_key)) kind.read(settings);
  }
  return read_kind(settings, learner_kinds());
}

ClassifierPtr load_classifier(std::string_view kind, const Record& record,
                              const ColumnsPtr& columns, int classes) {
  for (const auto& stored : classifier_kinds()) {
    if (stored.name == kind) return stored.load(record, columns, classes);
  }
  fail("its classifier is of the unknown kind `{}`", kind);
}

}  // namespace skelkern
