#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "reading/format.hpp"

namespace skelkern {

/// A set that was annotated to train YOLO, where a file is a picture and a line has a real class.
class YoloPictures {
 public:
  /// Reads the set's YAML file, such as `data.yaml`, if it has one.
  explicit YoloPictures(Reading& reading);

  /// The photo or film that a file shows, or nothing if it is a frame of predictions. Roboflow's
  /// altered copies of a photo have one source.
  std::optional<std::string> source_of(std::string_view name) const;
  /// Empty if the set has only one class, which then says nothing.
  std::string label_of(double number) const;

 private:
  std::set<std::string> roots_;  // the folders that hold such a file
  bool has_classes_ = false;
  std::vector<std::string> classes_;
};

/// A file's folder, or the one above if that is `labels`.
inline std::string_view above_labels(std::string_view name) {
  const auto folder = folder_of(name);
  return base_name(folder) == "labels" ? folder_of(folder) : folder;
}

inline bool is_roboflow_name(std::string_view name) {
  return base_name(name).find(".rf.") != std::string_view::npos;
}

}  // namespace skelkern
