#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
  double frame = NAN;
  double time = NAN;
  double time_unit = 0;  ///< In seconds; 0 if its name does not say.
  bool time_is_clock = false;
  std::string clip{};
  std::vector<LineBody> bodies{};
  std::vector<std::pair<std::string, double>> others{};  ///< Numbers under any other name.
};

/// Throws Error, and leaves the caller to say where.
JsonLine parse_json_line(std::string_view text);

}  // namespace skelkern
