#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "formats/lines/frame_row.hpp"
#include "layouts/chooser.hpp"

namespace skelkern {

/// A joint as a line gives it.
struct LineJoint {
  std::string name{};            ///< Empty in a list without names.
  std::vector<double> values{};  ///< x, y and perhaps z, perhaps then a confidence. NaN for null.
  double confidence = NAN;       ///< If it was named as such.
  bool names_axes = false;
};

struct LineBody {
  std::vector<LineJoint> joints{};
  std::vector<double> flat{};  ///< In place of `joints`: all their numbers in one list.

  /// Makes joints of `flat`, which must divide evenly. The first `rated` have one value more.
  void split_flat(std::size_t each, std::size_t rated = 0);
  /// Makes `count` joints of `flat`, if that gives each the same 2 to `most_each` values.
  void share_flat_among(std::size_t count, std::size_t most_each = 4);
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

/// Puts the bodies of JSON lines into one layout. Joints that a line lacks are missing.
class JsonRows {
 public:
  /// `layouts` must outlive it.
  JsonRows(LayoutPtr layout, const LayoutChooser& layouts)
      : layout_(std::move(layout)), layouts_(layouts) {}

  /// Throws Error, and leaves the caller to say where.
  FrameRow read(JsonLine line);

 private:
  void split_flat(LineBody& body) const;
  const std::vector<int>& places_of(const LineBody& body);
  void place_body(LineBody body, int person, Clip& frame);

  LayoutPtr layout_;
  const LayoutChooser& layouts_;
  std::vector<std::string> names_;  // of the latest body, for which `places_` holds
  std::vector<int> places_;
};

}  // namespace skelkern
