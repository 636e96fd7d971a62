#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "skelkern/choice.hpp"
#include "skelkern/clip.hpp"
#include "skelkern/recipe.hpp"
#include "skelkern/recording.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

struct ClassScore {
  std::string label{};
  double score = 0;
};

struct Prediction {
  std::string label{};
  double score = 0;                   ///< The calibrated probability of `label`.
  std::vector<ClassScore> ranking{};  ///< Every class, best first. The scores sum to 1.
  std::optional<double> value{};      ///< From a numeric model, in place of the above.
  /// False if the clip shows too few of the joints that the model goes by. Then `label` is
  /// `unknown`, and there is no ranking and no value.
  bool known = true;
};

struct ModelState;

/// A trained recogniser. Immutable, cheap to copy, and safe to share between threads.
class Model {
 public:
  explicit Model(std::shared_ptr<const ModelState> state) : state_(std::move(state)) {}

  /// The clip's joints are matched to the model's by name. If the recipe has `restore`, a clip that
  /// lacks some is judged on the others, and `run` is warned of it; otherwise that is an Error.
  Prediction predict(const Clip& clip) const;
  std::vector<Prediction> predict(const ClipSource& clips, const RunOptions& run = {}) const;
  std::vector<Prediction> predict(std::span<const Clip> clips, const RunOptions& run = {}) const;

  /// For each joint of layout(), its share of the margin by which `label` leads `rival`; the last
  /// entry is what belongs to no joint. They sum to the margin exactly. Empty if the classifier
  /// is not linear in the descriptors.
  std::vector<double> explain(const Clip& clip, std::string_view label,
                              std::string_view rival) const;

  /// None if the model is numeric.
  const std::vector<std::string>& classes() const;
  bool numeric() const { return classes().empty(); }
  const LayoutPtr& layout() const;
  const Recipe& recipe() const;
  const std::vector<Choice>& choices() const;
  /// What training found to matter. Empty for some kinds of classifier, and for a model from 0.1.0.
  const std::vector<Influence>& influences() const;
  const InputHabits& habits() const;
  Model with_habits(InputHabits habits) const;

  /// Opaque outside the library.
  const ModelState& state() const { return *state_; }

 private:
  std::shared_ptr<const ModelState> state_;
};

Model train(const ClipSource& clips, const Recipe& recipe, const RunOptions& run = {});
Model train(std::span<const Clip> clips, const Recipe& recipe, const RunOptions& run = {});

}  // namespace skelkern
