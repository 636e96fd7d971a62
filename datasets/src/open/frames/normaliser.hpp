#pragma once

#include "open/frames/mending.hpp"
#include "open/rules.hpp"
#include "reading/format.hpp"
#include "skeleton/tracking/tracker.hpp"

namespace skelkern {

/// Makes sound frames of those that a source gives: masks what was not seen, follows the people,
/// mends, scales and times. A file passes through it whole, and a pipe a frame at a time.
class Normaliser {
 public:
  /// The rules must outlive it.
  Normaliser(const ReadingRules& rules, Space space, const Layout& layout);

  /// Leaves it in the file's own axes: which way is up is judged from all files together.
  void whole(Footage& footage, std::string_view where, Sink& sink);
  /// The next frame of a pipe, upright. `ids` has one for each of its bodies.
  Clip next(Clip frame, std::span<const int> ids);
  /// For a recording in which it has left none.
  std::string why_no_body() const;

 private:
  double least_confidence() const { return rules_.options.min_confidence.value_or(0.3); }
  WildValues mask(Clip& bodies);
  void mask_faint(Clip& bodies);
  void place_people(Footage& footage, std::string_view where, Sink& sink) const;
  bool square_up(Clip& clip) const;
  void finish(Clip& clip) const;
  double metres() const { return rules_.metres > 0 ? rules_.metres : space_.metres; }

  const ReadingRules& rules_;
  Space space_;
  std::vector<bool> unrated_;  // joints for which a confidence of 0 means nothing
  const UpAxis* up_;           // null until a body has shown it
  Tracker tracker_;
  bool sifted_ = false;
  bool dropped_faint_ = false;  // a joint that had some confidence has fallen short
};

}  // namespace skelkern
