#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "codecs/text/clock.hpp"
#include "formats/json_lines/json_line.hpp"
#include "formats/tables/row_reader.hpp"
#include "open/files/harvest.hpp"
#include "open/frames/live_frames.hpp"

namespace skelkern {

/// Turns JSON lines into upright frames of one layout. Joints that a line lacks are missing.
class JsonFrames {
 public:
  JsonFrames(LayoutPtr layout, const ReadOptions& options);

  /// Throws Error, starting with `where`. A bad line still counts as a frame.
  Clip read(std::string_view text, std::string_view where);

 private:
  Clip frame_of(JsonLine line);
  void split_flat(LineBody& body) const;
  const std::vector<int>& places_of(const LineBody& body);
  void place_body(LineBody body, int person, Clip& frame);
  void set_time(const JsonLine& line, Clip& frame);

  LayoutPtr layout_;
  ReadingRules rules_;
  ConfidenceTest test_;
  LiveFrames frames_;
  ClockUnwinder unwound_;
  std::vector<std::string> names_;  // of the latest body, for which `places_` holds
  std::vector<int> places_;
  std::vector<double> stamps_;
  std::int64_t next_number_ = 0;
};

}  // namespace skelkern
