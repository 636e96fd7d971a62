#pragma once

#include <any>
#include <climits>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string_view>
#include <typeindex>
#include <vector>

#include "base/record.hpp"
#include "base/settings.hpp"
#include "learn/columns.hpp"
#include "learn/features.hpp"
#include "learn/training_set.hpp"
#include "skelkern/choice.hpp"
#include "skelkern/run_options.hpp"

// A Learner tunes on a training set, giving a Trial. The best trial is fitted. The Fit scores other
// rows of the same features cheaply, and gives the Classifier that a model keeps.

namespace skelkern {

/// For each class; the highest wins.
using Scores = std::vector<double>;

struct Judgement {
  Scores scores{};
  double weight_left = 1;  ///< The share of the classifier's weight that lay on what was seen.
  std::vector<std::size_t> faded{};  ///< The parts that lay too far beyond training to count.
};

/// Scores one clip's features, with no need of the training data.
class Classifier {
 public:
  virtual ~Classifier() = default;
  /// Its name in a model file.
  virtual std::string_view kind() const = 0;
  virtual Scores scores(std::span<const float> features) const = 0;
  /// The same with less weight on each column the more it is `guessed`, from 0 to 1, if it can do
  /// that. `guessed` may be empty.
  virtual Judgement judge(std::span<const float> features,
                          std::span<const float> /*guessed*/) const {
    return {scores(features)};
  }
  /// Each column's share of that margin of class `a` over class `b`, and last the constant term.
  /// Empty unless the classifier is linear.
  virtual std::vector<double> margin_shares(std::span<const float> /*features*/,
                                            std::span<const float> /*guessed*/, int /*a*/,
                                            int /*b*/) const {
    return {};
  }
  /// For each part, whether it counts at all. Empty if all do.
  virtual std::vector<bool> weighed_parts() const { return {}; }
  virtual Record record() const = 0;
};

using ClassifierPtr = std::shared_ptr<const Classifier>;
using ColumnsPtr = std::shared_ptr<const Columns>;

struct Fit {
  /// Probabilities are the softmax of `sharpness` times the scores. A number is that product.
  double sharpness = 1;
  std::function<std::vector<Scores>(std::span<const std::size_t> rows)> score{};
  std::function<ClassifierPtr()> classifier{};
};

struct Trial {
  double merit = 0;  ///< On held-out groups; higher is better. Ranks the points of a grid.
  std::vector<Choice> choices{};
  std::function<Fit()> fit{};
  std::size_t codes = 0;  ///< How many values a clip is classified by, if not all its columns.
  std::vector<double> shares{};  ///< The parts' weights, summing to 1, if it fuses them.
};

/// What a learner found in tuning on one set. A Trial may be too large to keep while the rest of a
/// grid is tried. This is small, and spares the winner from being tuned again.
class Findings {
 public:
  /// What `find` gives, unless something of that type has been found already.
  template <class Find, class Found = std::invoke_result_t<Find>>
  Found once(const Find& find) {
    std::any& found = found_[typeid(Found)];
    if (!found.has_value()) found = find();
    return std::any_cast<Found>(found);
  }

 private:
  std::map<std::type_index, std::any> found_;
};

/// May be called from several threads. The Trial may refer to the training set and the Learner.
using Learner = std::function<Trial(const TrainingSet&, Findings&)>;

struct Gram;
class HalfRows;

/// Features to learn from. Recipes that differ only in their classifier share one.
struct Samples {
  std::shared_ptr<const Features> features{};
  ColumnsPtr columns{};
  /// Whether memory has room for them all, with their kernel.
  bool fit_in_memory = true;
  /// While `features` is a copy in memory: what it was made from.
  std::shared_ptr<const Features> source{};
  /// These two are kept by the first learner that needs them.
  std::shared_ptr<const HalfRows> halves{};
  std::shared_ptr<const std::vector<Gram>> grams{};
  /// Set by a learner that needs more than a kernel does: how many sets it has room to fit at once.
  int most_at_once = INT_MAX;
};

/// For a learner that reads whole rows often. Memory has room for these or for `halves`, not both.
void keep_in_memory(Samples& samples, const RunOptions& run);

/// What a learner may settle for itself.
struct Tuning {
  std::vector<double> mirrors{0};  ///< The values of `mirror` to choose from.
  bool weights = false;            ///< Whether to learn the parts' weights.
  bool by_evidence = false;        ///< In place of a few coarse steps.
  std::size_t most_clips = 1500;   ///< Larger training sets are tuned on a sample.
};

/// The Samples and RunOptions must outlive the Learner.
using LearnerMaker = std::function<Learner(Samples&, const Tuning&, const RunOptions&)>;

struct LearnerKind {
  std::string_view name;
  LearnerMaker (*read)(const Settings&);
  std::string_view own_key;  ///< Which no other kind reads.
};

struct ClassifierKind {
  std::string_view name;
  ClassifierPtr (*load)(const Record&, const ColumnsPtr&, int classes);
};

/// The tables of kinds, which the toolbox extends before main() begins.
std::vector<LearnerKind>& learner_kinds();
std::vector<ClassifierKind>& classifier_kinds();

/// Reads a recipe's `[classifier]`.
LearnerMaker read_classifier(const Settings& settings);

/// The inverse of Classifier::record. Throws unless it suits the columns and the classes.
ClassifierPtr load_classifier(std::string_view kind, const Record& record,
                              const ColumnsPtr& columns, int classes);

}  // namespace skelkern
