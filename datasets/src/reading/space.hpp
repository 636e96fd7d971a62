#pragma once

#include <string_view>

namespace skelkern {

/// What a format knows of its coordinates. The user's options override it.
struct Space {
  std::string_view up{};        ///< `y`, `-y`, `z`… If empty, it is judged from the bodies…
  std::string_view usual_up{};  ///< …and this is taken where they do not tell.
  double metres = 0;            ///< In one unit of the file; 0 if unknown.
};

}  // namespace skelkern
