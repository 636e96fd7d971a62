#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "skelkern/layout.hpp"

namespace skelkern {

/// What is known of a clip without loading its coordinates. Unknown texts are empty.
struct ClipInfo {
  std::string name{};
  std::string label{};
  std::string subject{};
  std::string recording{};  ///< Clips cut from one recording never straddle a split.
  int people = 1;
  int frames = 0;

  bool operator==(const ClipInfo&) const = default;
};

/// One performance of one action.
struct Clip : ClipInfo {
  LayoutPtr layout{};
  /// people × frames × joints × axes, y up, in metres where the unit is known. NaN is the mask:
  /// it marks a joint that was not seen.
  std::vector<float> coordinates{};
  std::vector<double> times{};                ///< Seconds for each frame, or empty if unknown.
  std::vector<std::int64_t> frame_numbers{};  ///< The source's own, or empty for 0, 1, 2, …
  std::vector<float> scores{};                ///< frames × the layout's `scores`.
  /// people × frames × joints, on the source's own scale, with NaN where it gave none. Or empty.
  std::vector<float> confidences{};

  Clip() = default;
  /// A clip in which every joint is missing.
  Clip(LayoutPtr joint_layout, int people_count, int frame_count);

  std::span<float> point(int person, int frame, int joint) {
    return {coordinates.data() + offset(person, frame, joint), axes()};
  }
  std::span<const float> point(int person, int frame, int joint) const {
    return {coordinates.data() + offset(person, frame, joint), axes()};
  }
  /// joints × axes.
  std::span<const float> pose(int person, int frame) const {
    return {coordinates.data() + offset(person, frame, 0), offset(0, 1, 0)};
  }
  /// Copies a pose of the same layout, with its confidences.
  void set_pose(int person, int frame, const Clip& from, int from_person, int from_frame);
  /// For writing: the first call makes room for all of them.
  float& confidence(int person, int frame, int joint);
  bool missing(int person, int frame, int joint) const {
    const auto at = point(person, frame, joint);
    return std::isnan(at[0]) || std::isnan(at[1]) || std::isnan(at.back());
  }
  std::int64_t frame_number(int frame) const {
    return frame_numbers.empty() ? frame : frame_numbers[frame];
  }
  /// How many frames have a lower number than this.
  int frames_before(std::int64_t number) const;
  /// Frames [first, first + count), with their times and numbers.
  Clip slice(int first, int count) const;

 private:
  std::size_t axes() const { return layout->axes; }
  std::size_t offset(std::size_t person, std::size_t frame, std::size_t joint) const {
    return ((person * frames + frame) * layout->joints.size() + joint) * axes();
  }
};

/// Clips of one layout, loaded one at a time so that they need not fit in memory together.
class ClipSource {
 public:
  virtual ~ClipSource() = default;
  virtual LayoutPtr layout() const = 0;
  virtual std::span<const ClipInfo> infos() const = 0;
  /// May be called from several threads at once.
  virtual Clip clip(std::size_t index) const = 0;
  /// Frames [first, first + count) of a clip. Override it if they can be loaded without the rest.
  virtual Clip part(std::size_t index, int first, int count) const {
    return clip(index).slice(first, count);
  }
  /// Override it unless the first clip tells.
  virtual bool has_confidences() const { return size() > 0 && !clip(0).confidences.empty(); }

  std::size_t size() const { return infos().size(); }
};

}  // namespace skelkern
