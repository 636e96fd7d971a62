#include "learn/classifier_kinds.hpp"

#include <array>

#include "base/fail.hpp"
#include "learn/linear_classifier.hpp"
#include "learn/svm_learner.hpp"

namespace skelkern {
namespace {

struct LearnerKind {
  std::string_view name;
  LearnerMaker (*read)(const Settings&);
  std::string_view own_key;  // which no other kind reads
};

constexpr std::array learner_kinds{
    LearnerKind{"svm", read_svm, "strategy"},
    LearnerKind{"subspace", read_subspace, "directions"},
    LearnerKind{"nearest", read_nearest, "neighbours"},
    LearnerKind{"distance-svm", read_distance_svm, "width"},
    LearnerKind{"sparse", read_sparse, "ratio"},
};

struct StoredKind {
  std::string_view name;
  std::shared_ptr<const Classifier> (*load)(const Record&, const std::shared_ptr<const Columns>&,
                                            int classes);
};

constexpr std::array stored_kinds{
    StoredKind{"linear", load_linear_classifier},
    StoredKind{"subspace", load_subspace_classifier},
    StoredKind{"distance", load_distance_classifier},
    StoredKind{"sparse", load_sparse_classifier},
};

}  // namespace

LearnerMaker read_classifier(const Settings& settings) {
  // A kind's settings may outlast the choice of it, so that `kind` alone can be changed.
  for (const auto& kind : learner_kinds) {
    if (settings.has(kind.own_key)) kind.read(settings);
  }
  return settings.choose("kind", learner_kinds).read(settings);
}

std::shared_ptr<const Classifier> load_classifier(std::string_view kind, const Record& record,
                                                  const std::shared_ptr<const Columns>& columns,
                                                  int classes) {
  for (const auto& stored : stored_kinds) {
    if (stored.name == kind) return stored.load(record, columns, classes);
  }
  fail("its classifier is of the unknown kind `{}`", kind);
}

}  // namespace skelkern
