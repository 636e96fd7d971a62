#include <fmt/core.h>

#include "synth/studio.hpp"

namespace skelkern {

std::unique_ptr<ClipSource> synthesise(const SynthOptions& options) {
  const synth::Studio studio(options);
  auto source = std::make_unique<synth::TakeSource>(studio);
  for (std::size_t index = 0; index < synth::clip_count(options); ++index) {
    const synth::Deal deal(options, index);
    const synth::Take take{.id = index, .variant = deal.variant, .subject = deal.subject};
    const std::string& label = studio.variants[deal.variant].name;
    source->add(take, {.name = fmt::format("s{:02}_t{:02}_{}", deal.subject, deal.take, label),
                       .label = label,
                       .frames = synth::frames_of(options, studio.duration(take))});
  }
  return source;
}

std::vector<Clip> synthesise_clips(const SynthOptions& options) {
  const auto source = synthesise(options);
  std::vector<Clip> clips;
  clips.reserve(source->size());
  for (std::size_t index = 0; index < source->size(); ++index) clips.push_back(source->clip(index));
  return clips;
}

}  // namespace skelkern
