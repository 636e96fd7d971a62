#pragma once

#include <optional>
#include <vector>

#include "codecs/text/clock.hpp"
#include "formats/lines/frame_row.hpp"
#include "open/frames/normaliser.hpp"

namespace skelkern {

/// Joins the rows of a pipe into frames, numbers and times them, and has them normalised.
class FrameGatherer {
 public:
  /// The rules must outlive it.
  FrameGatherer(const ReadingRules& rules, const Space& space, const Layout& layout);

  /// The frame that is now complete, if any.
  std::optional<Clip> add(FrameRow row);
  std::optional<Clip> finish();
  /// A bad row still counts as a frame.
  void skip() { ++next_number_; }

 private:
  bool lies_apart(const FrameRow& row) const;
  void check_is_copy(const FrameRow& row) const;
  Clip frame_of(std::vector<FrameRow>& rows);
  double seconds(const FrameRow& row);

  Normaliser normaliser_;
  std::vector<FrameRow> rows_;  // of the latest frame
  bool pending_ = false;        // whether that is still to be handed over
  bool row_a_body_ = false;     // then a frame is complete only when the next begins
  std::int64_t next_number_ = 0;
  ClockUnwinder unwound_;
  std::vector<double> stamps_;
};

}  // namespace skelkern
