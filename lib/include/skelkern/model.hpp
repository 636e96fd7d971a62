#pragma once

#include <memory>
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
};

struct ModelState;

/// A trained recogniser. Immutable, cheap to copy, and safe to share between threads.
class Model {
 public:
  explicit Model(std::shared_ptr<const ModelState> state) : state_(std::move(state)) {}

  /// The clip's joints are matched to the model's by name; Error if some are lacking.
  Prediction predict(const Clip& clip) const;
  std::vector<Prediction> predict(const ClipSource& clips, const RunOptions& run = {}) const;
  std::vector<Prediction> predict(std::span<const Clip> clips, const RunOptions& run = {}) const;

  /// For each joint of layout(), its share of the margin by which `label` leads `rival`; the last
  /// entry is what belongs to no joint. They sum to the margin exactly. Empty if the classifier
  /// is not linear in the descriptors.
  std::vector<double> explain(const Clip& clip, std::string_view label,
                              std::string_view rival) const;

  const std::vector<std::string>& classes() const;
  const LayoutPtr& layout() const;
  const Recipe& recipe() const;
  const std::vector<Choice>& choices() const;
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
