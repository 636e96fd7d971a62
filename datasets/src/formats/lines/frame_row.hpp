#pragma once

#include <array>
#include <cmath>
#include <map>
#include <string>

#include "formats/tables/vocabulary.hpp"
#include "skelkern/clip.hpp"

namespace skelkern {

/// What one line says of one frame.
struct FrameRow {
  Clip bodies{};
  double frame = NAN;
  double time = NAN;
  double time_unit = 0;  ///< In seconds; 0 if its name does not say.
  bool time_is_clock = false;
  bool placed = false;  ///< Whether each of several bodies has a place of its own in the line.
  std::map<Role, std::string> texts{};  ///< Its clip, label, body and the like.
};

inline constexpr std::array text_roles{Role::clip,   Role::recording, Role::label, Role::subject,
                                       Role::person, Role::body,      Role::part};

}  // namespace skelkern
