#pragma once

#include <vector>

#include "descriptor/descriptor.hpp"
#include "tensor/pooling.hpp"

namespace skelkern {

/// One way to see a joint's motion as a point in each frame, and how its axes are coded.
struct JointStream {
  std::string_view name{};
  /// frames × joints × axes, NaN where unknown.
  std::vector<float> (*values)(const Clip&) = nullptr;
  Channel coding{};
};

/// Reads `streams`, and each one's coding from the table of its name. With `coded` false, values
/// go in as they are by default.
std::vector<JointStream> read_streams(const Settings& settings, const Settings::Words& fallback,
                                      bool coded);

/// Those of the streams that the clips can supply.
std::vector<JointStream> available_streams(std::vector<JointStream> streams,
                                           const Binding& binding);

/// Makes a `Made` from the settings with those of their `streams` that apply, if any do.
template <class Made, class Read>
DescriptorMaker made_of_streams(const Read& read) {
  return [read](const Binding& binding) -> std::unique_ptr<Descriptor> {
    Read bound = read;
    bound.streams = available_streams(read.streams, binding);
    if (bound.streams.empty()) return nullptr;
    return std::make_unique<Made>(std::move(bound), binding);
  };
}

/// The values of each stream.
std::vector<std::vector<float>> values_of(const std::vector<JointStream>& streams,
                                          const Clip& clip);

}  // namespace skelkern
