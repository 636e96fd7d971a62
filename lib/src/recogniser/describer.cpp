#include "skelkern/describer.hpp"

#include <algorithm>

#include "base/places.hpp"
#include "recogniser/extractor.hpp"
#include "skeleton/clip_span.hpp"

namespace skelkern {

Describer::Describer(const Recipe& recipe, const LayoutPtr& layout, int people)
    : extractor_(std::make_shared<const Extractor>(recipe, layout, people)) {}

Describer::Describer(const Recipe& recipe, const ClipSource& clips)
    : Describer(recipe, clips.layout(), most_people(clips.infos())) {}

std::size_t Describer::size() const { return extractor_->size(); }
const LayoutPtr& Describer::layout() const { return extractor_->layout(); }
int Describer::people() const { return extractor_->people(); }
const std::vector<std::string>& Describer::notes() const { return extractor_->notes(); }
Clip Describer::prepared(const Clip& clip) const { return extractor_->prepared(clip); }

std::vector<DescriptorSpan> Describer::descriptors() const {
  return {extractor_->descriptors().begin(), extractor_->descriptors().end()};
}

std::vector<float> Describer::describe(const ClipSource& clips, const RunOptions& run) const {
  const std::size_t values = clips.size() * size();
  const RunOptions fitting = extractor_->fitted_to_memory(clips, values * sizeof(float), run);
  std::vector<float> all(values);
  extractor_->describe(clips, first_places(clips.size()), fitting,
                       [&](std::size_t clip, std::span<const float> row) {
                         std::ranges::copy(row, &all[clip * size()]);
                       });
  return all;
}

std::vector<float> Describer::describe(std::span<const Clip> clips, const RunOptions& run) const {
  return describe(ClipSpan(clips), run);
}

}  // namespace skelkern
