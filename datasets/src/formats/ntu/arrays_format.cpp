// NTU RGB+D as CTR-GCN prepares it: a `.npz` whose `x_train` and `x_test` are clips × frames ×
// (actor, joint, axis), padded with zeros, and whose `y_train` and `y_test` are one-hot.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "formats/arrays/named_arrays.hpp"
#include "formats/arrays/npz_array.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"
#include "formats/ntu/tracks.hpp"

namespace skelkern::ntu {
namespace {

constexpr std::size_t actor_values = 3 * joint_count;
constexpr std::size_t most_classes = 999;

// From 1. A plain list of class numbers, from 0, is taken too.
std::vector<int> read_actions(NpzArray& labels, std::size_t clips) {
  const auto& shape = labels.header().shape;
  if (shape.empty() || shape.size() > 2 || shape[0] != clips ||
      (shape.size() == 2 && (shape[1] == 0 || shape[1] > most_classes))) {
    fail("{}: the shape is {}; expected a one-hot row for each of {} clips", labels.where(),
         shape_text(shape), clips);
  }
  std::vector<float> row(shape.size() == 2 ? shape[1] : 1);
  std::vector<int> actions;
  while (actions.size() < clips) {
    labels.read(row);
    const bool one_hot = std::ranges::count(row, 0.0F) + 1 == std::ssize(row);
    const float index =
        row.size() == 1 ? row[0] : static_cast<float>(std::ranges::find(row, 1.0F) - row.begin());
    const bool sound = row.size() == 1
                           ? index >= 0 && index < most_classes && index == std::floor(index)
                           : one_hot && index < static_cast<float>(row.size());
    if (!sound) fail("{}: row {} does not name one class", labels.where(), actions.size());
    actions.push_back(static_cast<int>(index) + 1);
  }
  labels.finish();
  return actions;
}

// Only a whole body of zeros is absent: each clip is centred on a joint, which is then 0 0 0.
// A lone actor's partner is zeros in NTU 60, and a copy of the actor in NTU 120.
Clip unpadded(std::span<const float> values, std::size_t people) {
  std::vector<Track> actors(people);
  int frames = 0;
  for (std::size_t slot = 0; slot * actor_values < values.size(); ++slot) {
    const auto body = values.subspan(slot * actor_values, actor_values);
    if (std::ranges::all_of(body, [](float value) { return value == 0; })) continue;
    frames = static_cast<int>(slot / people) + 1;
    actors[slot % people].push_back({.frame = frames - 1});
    std::ranges::copy(body, actors[slot % people].back().joints.begin());
  }
  const auto same = [](const Sighting& a, const Sighting& b) {
    return a.frame == b.frame && std::ranges::equal(a.joints, b.joints, [](float x, float y) {
             return x == y || (std::isnan(x) && std::isnan(y));
           });
  };
  if (people == 2 && std::ranges::equal(actors[0], actors[1], same)) actors.pop_back();
  std::erase_if(actors, [](const Track& actor) { return actor.empty(); });
  return clip_of(actors, frames);
}

bool has_shape_of_ntu(const std::vector<std::size_t>& shape) {
  return shape.size() == 3 && (shape[2] == actor_values || shape[2] == 2 * actor_values);
}

// Keras's users give their own arrays the same names.
bool holds_other_arrays(const InputFile& file) {
  auto clips = NpzArray::open(file, "x_train");
  if (!clips) clips = NpzArray::open(file, "x_test");
  return clips && !has_shape_of_ntu(clips->header().shape);
}

bool read_side(const InputFile& file, const std::string& side, const RunOptions& run, Sink& sink) {
  auto clips = NpzArray::open(file, "x_" + side);
  if (!clips) return false;
  const auto& shape = clips->header().shape;
  if (!has_shape_of_ntu(shape)) {
    fail("{}: the shape is {}; expected clips × frames × 150, as CTR-GCN writes it", clips->where(),
         shape_text(shape));
  }
  check_limit(clips->where(), shape[0], limits::files, "clips");
  check_limit(clips->where(), shape[1], most_frames, "frames in one clip");
  auto labels = NpzArray::open(file, "y_" + side);
  const auto actions = labels ? read_actions(*labels, shape[0]) : std::vector<int>{};

  std::vector<float> values(shape[0] == 0 ? 0 : shape[1] * shape[2]);
  for (std::size_t index = 0; index < shape[0]; ++index) {
    clips->read(values);
    Clip clip = unpadded(values, shape[2] / actor_values);
    clip.name = fmt::format("{}/{:05}", side, index);
    if (labels) clip.label = class_name(actions[index]);
    sink.add(std::move(clip), {.up = "y", .metres = 1, .exact = true});
    run.progress("reading x_" + side, index + 1, shape[0]);
  }
  clips->finish();
  return true;
}

void read_arrays(Reading& reading) {
  bool general = false;
  if (reading.options().format.empty())
    reading.peek([&](const InputFile& file) { general = holds_other_arrays(file); });
  if (general) {
    reading.account().format = "npz";
    return read_each_file<read_npz_file>(reading);
  }
  if (const auto files = reading.names(); files.size() > 1) {
    fail("{} and {} each hold a whole split; name one file", files[0], files[1]);
  }
  reading.account().benchmark = "ntu";
  reading.each_file([&](const InputFile& file, Sink& sink) {
    const bool trains = read_side(file, "train", reading.run(), sink);
    if (!read_side(file, "test", reading.run(), sink) && !trains) {
      fail(
          "{}: there is no x_train or x_test, as in CTR-GCN's NTU; ‹format=npz› reads other arrays",
          file.shown());
    }
    sink.note("split", "the file's own: clips are named train/… and test/…, and have no subject");
  });
}

// A zip starts with the name of its first member.
bool resembles_arrays(std::string_view head) {
  if (!head.starts_with("PK") || head.size() < 40) return false;
  const std::string_view name = head.substr(30);
  return (name.starts_with("x_") || name.starts_with("y_")) &&
         (name.substr(2).starts_with("train") || name.substr(2).starts_with("test"));
}

}  // namespace
}  // namespace skelkern::ntu

namespace skelkern {

// It names no benchmark here, as the extension alone does not prove one.
Format ntu_arrays_format() {
  return {.name = "ntu-npz",
          .claims = [](std::string_view name) { return name.ends_with(".npz"); },
          .resembles = ntu::resembles_arrays,
          .read = ntu::read_arrays,
          .streams = true};
}

}  // namespace skelkern
