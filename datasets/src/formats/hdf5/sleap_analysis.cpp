// SLEAP's analysis file: `tracks`, with NaN where a node was not seen, and `node_names`. Newer
// ones add `point_scores` and the bones, `edge_inds`.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/npy_header.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/hdf5/foreign_hdf5.hpp"

namespace skelkern {
namespace {

// The orders in which `tracks` is saved: track, axis, node and frame. Scores have no axis.
constexpr std::array<std::string_view, 3> sleap_orders{"tanf", "ftna", "fnat"};

struct SleapPlace {
  int track = 0;
  int axis = 0;
  int node = 0;
  int frame = 0;
};

// A file may have hundreds of short tracks, so only one row of it is in memory at a time.
template <class Take>
void each_sleap_value(const ForeignFile& arrays, const std::string& name, std::string_view order,
                      const Take& take) {
  const auto& shape = arrays.entry(name).shape;
  SleapPlace at;
  std::vector<int*> places;
  for (const char axis : order) {
    places.push_back(axis == 't'   ? &at.track
                     : axis == 'a' ? &at.axis
                     : axis == 'n' ? &at.node
                                   : &at.frame);
  }
  for (std::size_t row = 0; row < shape[0]; ++row) {
    for (const float value : arrays.row(name, row)) {
      if (!std::isnan(value)) take(at, value);
      for (std::size_t axis = shape.size(); axis-- > 0;) {
        if (static_cast<std::size_t>(++*places[axis]) < shape[axis]) break;
        *places[axis] = 0;
      }
    }
  }
}

std::string sleap_order(const std::vector<std::size_t>& shape, std::size_t nodes,
                        const InputFile& file) {
  for (const auto order : sleap_orders) {
    if (shape.size() == 4 && shape.at(order.find('a')) == 2 && shape.at(order.find('n')) == nodes)
      return std::string(order);
  }
  fail("{}: `tracks` has the shape {}; expected tracks × 2 × {} nodes × frames", file.shown(),
       shape_text(shape), nodes);
}

bool has_sleap_array(const ForeignFile& arrays, const std::string& name) {
  const auto found = arrays.entries().find(name);
  return found != arrays.entries().end() && found->second.problem.empty();
}

JointMap sleap_joints(const ForeignFile& arrays, const InputFile& file, const Reading& reading,
                      Sink& sink) {
  const auto is_short_list = [&](const char* name) {
    const auto& shape = arrays.entry(name).shape;
    return !shape.empty() && shape.size() <= 2 && shape[0] <= limits::joints &&
           (shape.size() == 1 || shape[1] <= 2);
  };
  if (!is_short_list("node_names"))
    fail("{}: `node_names` is no list of up to {} joints", file.shown(), limits::joints);
  const auto names = told_apart(arrays.texts("node_names"), file, sink);
  const bool has_bones = has_sleap_array(arrays, "edge_inds") && is_short_list("edge_inds");
  const auto links = has_bones ? arrays.numbers("edge_inds") : std::vector<float>();
  return reading.layouts().by_names(names, 2, file.shown(),
                                    parents_along_links(links, names.size()));
}

}  // namespace

bool read_sleap_analysis(const ForeignFile& arrays, const InputFile& file, const Reading& reading,
                         Sink& sink) {
  if (arrays.entries().contains("tracks_json")) {
    fail("{}: a project of SLEAP; export it with: sleap-convert --format analysis {}", file.shown(),
         shell_word(file.shown()));
  }
  if (!arrays.entries().contains("tracks") || !arrays.entries().contains("node_names"))
    return false;
  const JointMap map = sleap_joints(arrays, file, reading, sink);
  auto shape = arrays.entry("tracks").shape;
  std::string order = sleap_order(shape, map.places.size(), file);
  const std::size_t frames = shape.at(order.find('f'));
  const std::size_t tracks = shape.at(order.find('t'));
  if (frames == 0 || tracks == 0) fail<StrayFile>("{}: no body in any frame", file.shown());
  check_limit(file.shown(), tracks, limits::joints, "tracks");
  Footage footage{{bounded_clip(file.shown(), map.layout, 1, frames)}, {.up = "-y"}};

  std::vector<std::map<int, int>> bodies(frames);  // of each frame, by their tracks
  each_sleap_value(arrays, "tracks", order, [&](const SleapPlace& at, float) {
    if (bodies[at.frame].try_emplace(at.track).second)
      check_limit(file.shown(), bodies[at.frame].size(), limits::people, "people or more");
  });
  for (int frame = 0; frame < std::ssize(bodies); ++frame) {
    for (auto& [track, body] : bodies[frame]) {
      body = static_cast<int>(footage.sightings.size());
      footage.sightings.push_back({frame, track});
    }
  }
  if (footage.sightings.empty()) fail<StrayFile>("{}: no body in any frame", file.shown());
  check_limit(file.shown(), footage.sightings.size() * 2 * map.places.size(), limits::values,
              "coordinates in one recording");
  Clip& seen = footage.bodies = Clip(map.layout, 1, static_cast<int>(footage.sightings.size()));
  each_sleap_value(arrays, "tracks", order, [&](const SleapPlace& at, float value) {
    const int joint = map.places[at.node];
    if (joint >= 0) seen.point(0, bodies[at.frame][at.track], joint)[at.axis] = value;
  });
  shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(order.find('a')));
  std::erase(order, 'a');
  if (has_sleap_array(arrays, "point_scores") && arrays.entry("point_scores").shape == shape) {
    each_sleap_value(arrays, "point_scores", order, [&](const SleapPlace& at, float value) {
      const auto body = bodies[at.frame].find(at.track);
      if (body != bodies[at.frame].end() && map.places[at.node] >= 0)
        seen.confidence(0, body->second, map.places[at.node]) = value;
    });
  }
  deliver_footage(std::move(footage), map, reading, sink);
  return true;
}

}  // namespace skelkern
