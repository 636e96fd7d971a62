#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "formats/lines/json_bodies.hpp"

namespace skelkern {

/// A list of frames in a tree of JSON, with what the objects around it say of them.
struct JsonClip {
  std::string name{};
  std::map<Role, std::pair<std::string, std::string>> texts{};  ///< Each with its key.
  double rate = 0;
  const JsonTree* joint_names = nullptr;
  std::vector<const JsonTree*> frames{};
  std::vector<std::int64_t> numbers{};  ///< If the frames are keyed by them…
  std::vector<double> times{};          ///< …or by these.

  /// Throws Error, and leaves the caller to say where.
  JsonLine frame(std::size_t place, bool is_one_of_several,
                 const std::vector<std::string>& choices) const;
};

/// They point into the tree, in which lists that run side by side have been joined. Their names
/// continue `name` with the keys that lead to them.
std::vector<JsonClip> find_json_clips(JsonTree& tree, std::string name,
                                      const std::vector<std::string>& choices);

/// Whether an object's keys number frames.
bool is_keyed_by_frame(const JsonTree& object);

}  // namespace skelkern
