// Florence3D: a row for each frame, of video, actor, class, then 15 × (x y z) in millimetres.

#include <algorithm>
#include <array>
#include <map>

#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/formats.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

constexpr std::array<std::string_view, 9> florence_classes{
    "wave",     "drink from a bottle", "answer phone", "clap", "tight lace", "sit down",
    "stand up", "read watch",          "bow"};
constexpr std::size_t florence_columns = 3 + 15 * 3;
constexpr long largest_florence_id = 999'999;

void parse_florence(const InputFile& file, Sink& sink) {
  const auto layout = builtin_layout("florence3d");
  std::map<long, Clip> videos;
  std::array<double, florence_columns> row{};
  for (Lines lines(file); lines.next();) {
    if (lines.line().starts_with('%')) continue;
    lines.numbers(row, "video, actor, class, then x y z of 15 joints");
    const long video = lines.whole(row[0], 0, largest_florence_id, "the video");
    const auto actor = std::to_string(lines.whole(row[1], 0, largest_florence_id, "the actor"));
    const auto label =
        florence_classes[lines.whole(row[2], 1, florence_classes.size(), "the class") - 1];
    Clip& clip = videos[video];
    if (clip.frames++ == 0) {
      clip.name = fmt::format("video_{}", video);
      clip.layout = layout;
      clip.subject = actor;
      clip.label = label;
    } else if (clip.subject != actor || clip.label != label) {
      lines.fail("video {} changes its actor or class; expected actor {}, {}", video, clip.subject,
                 clip.label);
    }
    for (const double value : std::span(row).subspan(3)) {
      clip.coordinates.push_back(static_cast<float>(value));
    }
  }
  for (auto& video : videos)
    sink.add(std::move(video.second), {.up = "y", .metres = 0.001, .exact = true});
}

bool claims_florence(std::string_view name) {
  return name.starts_with("florence") && name.ends_with("worldcoordinates.txt");
}

bool resembles_florence(std::string_view head) {
  auto line = head.substr(0, head.find('\n'));
  std::size_t count = 0;
  for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
    const auto value = number_in(word);
    if (!value || (++count <= 3 && *value != std::floor(*value))) return false;
  }
  return count == florence_columns;
}

}  // namespace

Format florence3d_format() {
  return {"florence3d", "florence3d", claims_florence, resembles_florence,
          [](Reading& reading) { reading.each_file(parse_florence); }};
}

}  // namespace skelkern
