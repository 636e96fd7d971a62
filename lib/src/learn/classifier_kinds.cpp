#include <array>

#include "base/fail.hpp"
#include "learn/learner.hpp"
#include "learn/linear_classifier.hpp"
#include "learn/svm_learner.hpp"

namespace skelkern {
namespace {

struct LearnerKind {
  std::string_view name;
  LearnerMaker (*read)(const Settings&);
};

constexpr std::array learner_kinds{
    LearnerKind{"svm", read_svm},
};

struct StoredKind {
  std::string_view name;
  std::shared_ptr<const Classifier> (*load)(const Record&, const std::shared_ptr<const Columns>&,
                                            int classes);
};

constexpr std::array stored_kinds{
    StoredKind{"linear", load_linear_classifier},
};

}  // namespace

LearnerMaker read_classifier(const Settings& settings) {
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
