#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <string_view>
#include "skelkern/clip.hpp"

namespace skelkern {

/// An action within a recording, in the source's own frame numbers, both ends included.
struct LabelledSpan {
  std::string label{};
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::string subject{};  ///< If it is not the recording's own.

  bool operator==(const LabelledSpan&) const = default;
};

/// The label of a span that is no action, but says that every action within it has been labelled.
inline constexpr std::string_view reviewed_label = "(reviewed)";

/// An uncut recording. Frames outside every span are background, unless some spans are marked as
/// reviewed: then only those frames are that lie within them, and nothing is known of the rest.
struct Recording {
  Clip clip{};
  std::vector<LabelledSpan> spans{};
};

/// How some data was read, by name. The readers write it and know its meaning; a model keeps it.
using InputHabits = std::map<std::string, std::string>;

/// Recordings of one layout, loaded one at a time so that they need not fit in memory together.
class RecordingSource {
 public:
  virtual ~RecordingSource() = default;
  /// The frames of each recording, whole.
  virtual const ClipSource& takes() const = 0;
  virtual std::span<const LabelledSpan> spans(std::size_t index) const = 0;

  std::size_t size() const { return takes().size(); }
  /// A take with a label and no spans is one action, and comes with a span for it.
  Recording recording(std::size_t index) const;
};

}  // namespace skelkern
