#pragma once

#include <string>
#include <vector>

#include "formats/lines/json_line.hpp"
#include "layouts/chooser.hpp"

namespace skelkern {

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
