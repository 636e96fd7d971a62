#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/places.hpp"
#include "formats/estimators/json_objects.hpp"
#include "layouts/joint_map.hpp"
#include "reading/format.hpp"

namespace skelkern {

/// The bodies that a pose estimator found in one video.
class Detections {
 public:
  /// Starts a body in the frame at this place among `frame_numbers`. `axes` must be known if
  /// its first joints may be unseen.
  void start_body(std::size_t frame, int axes = 0);
  /// Adds joints to it: `axes` values each, then a confidence unless `scores` lists them apart.
  /// Those after the first `sure` get by with the lesser confidence that AlphaPose asks of hands.
  void add_joints(const JsonField& values, int axes, std::string_view where, std::size_t sure = -1);
  void add_joints(const JsonField& values, const JsonField* scores, std::string_view where);
  void add_joint(std::span<const float> point, float confidence, std::string_view where);
  void add_unseen_joints(std::size_t count);
  /// Fails if it has other joints than the bodies before it.
  void finish_body(std::string_view where);

  bool empty() const { return sightings_.empty(); }
  std::size_t joints() const { return joints_; }
  int axes() const { return axes_; }

  /// Sorts the frames, and with them their keys, which come in the order of start_body's places.
  template <class Key, class Less>
  void sort_frames(std::vector<Key>& keys, Less less) {
    auto order = first_places(keys.size());
    std::ranges::stable_sort(order, less, [&](std::size_t at) -> const Key& { return keys[at]; });
    keys = at_places(keys, order);
    std::vector<int> places(order.size());
    for (int place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
    for (auto& sighting : sightings_) sighting.frame = places[sighting.frame];
  }
  /// The numbers must rise.
  Footage footage(const JointMap& map, std::vector<std::int64_t> frame_numbers,
                  std::span<const InputFile> files) const;
  /// Hands that over.
  void deliver(const JointMap& map, std::vector<std::int64_t> frame_numbers,
               std::span<const InputFile> files, const Reading& reading, Sink& sink) const;

 private:
  std::vector<Sighting> sightings_;
  std::vector<float> coordinates_;  // sightings × joints × axes
  std::vector<float> confidences_;
  std::size_t joints_ = 0;
  std::size_t sure_ = -1;
  int axes_ = 0;
};

/// The format that the start of a JSON file points to: `openpose`, `alphapose`, `mmpose` or empty.
std::string_view estimator_of(std::string_view head);

/// Throws StrayFile, with the format that would read the file if there is one.
[[noreturn]] void refuse_other_json(const InputFile& file, std::string_view expected);

inline bool is_json_name(std::string_view name) { return name.ends_with(".json"); }

}  // namespace skelkern
