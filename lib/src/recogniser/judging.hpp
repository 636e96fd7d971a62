#pragma once

#include <span>
#include <utility>
#include <vector>

#include "recogniser/model_state.hpp"

// A model's way with a clip that may come from a poorer camera than its training clips did.

namespace skelkern {

/// The clip in the model's layout, restored if the model can do that.
std::pair<Clip, Repairs> made_ready(const Clip& clip, const ModelState& model);

/// Clips that are made ready as they are loaded. Both arguments must outlive it.
class ReadyClips final : public ClipSource {
 public:
  ReadyClips(const ClipSource& clips, const ModelState& model)
      : clips_(clips), model_(model), repairs_(clips.size()) {}

  LayoutPtr layout() const override { return model_.extractor.layout(); }
  std::span<const ClipInfo> infos() const override { return clips_.infos(); }
  /// No two threads may ask for the same one.
  Clip clip(std::size_t index) const override;
  /// Of each clip that has been loaded.
  const std::vector<Repairs>& repairs() const { return repairs_; }

 private:
  const ClipSource& clips_;
  const ModelState& model_;
  mutable std::vector<Repairs> repairs_;
};

/// How far each column is about guessed joints; empty if there are none.
std::vector<float> guessed_columns(const Repairs& repairs, const Extractor& extractor);

struct Judged {
  Prediction prediction{};
  std::vector<std::size_t> faded{};  ///< The descriptors in which it lay too far beyond training.
};

/// The answer for a ready clip's features: less sure the less was seen, and unknown if too little.
Judged judged(std::span<const float> features, const Repairs& repairs, const ModelState& model);

void warn_of_repairs(std::span<const Repairs> repairs, const Layout& layout, const RunOptions& run);
/// Of clips that cannot be compared with training in something that the model goes by.
void warn_of_foreign_clips(std::span<const Repairs> repairs, std::span<const Judged> answers,
                           const ModelState& model, const RunOptions& run);

}  // namespace skelkern
