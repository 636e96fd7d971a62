#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "skelkern/clip.hpp"

namespace skelkern {

/// An action within a recording, in the source's own frame numbers, both ends included.
struct LabelledSpan {
  std::string label{};
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::string subject{};  ///< If it is not the recording's own.
};

/// An uncut recording. Frames outside every span are background.
struct Recording {
  Clip clip{};
  std::vector<LabelledSpan> spans{};
};

}  // namespace skelkern
