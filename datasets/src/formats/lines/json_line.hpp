#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include "formats/lines/frame_row.hpp"

namespace skelkern {

/// A joint as a line gives it.
struct LineJoint {
  std::string name{};            ///< Empty in a list without names.
  std::vector<double> values{};  ///< x, y and perhaps z, perhaps then a confidence. NaN for null.
  double confidence = NAN;       ///< If it was named as such.
};

struct LineBody {
  std::vector<LineJoint> joints{};
  std::vector<double> flat{};  ///< In place of `joints`: all their numbers in one list.
};

/// One JSON line, before its joints have been matched to a layout.
struct JsonLine {
  FrameRow row{};                   ///< All but its `bodies`.
  std::vector<std::string> keys{};  ///< Of the fields that have a role.
  std::vector<LineBody> bodies{};
  std::vector<std::pair<std::string, double>> others{};  ///< Numbers under any other name.
};

/// `choices` give fields their roles, as for columns. Throws Error, and leaves the caller to say
/// where.
JsonLine parse_json_line(std::string_view text, const std::vector<std::string>& choices);

}  // namespace skelkern
