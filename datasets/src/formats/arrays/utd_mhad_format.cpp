// UTD-MHAD: `a1_s1_t1_skeleton.mat` names action, subject and trial, and holds `d_skel`, which is
// joints × 3 × frames in metres.

#include <array>
#include <charconv>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/words.hpp"
#include "formats/arrays/mat_array.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"

namespace skelkern {
namespace {

// clang-format off
constexpr std::array<std::string_view, 27> utd_classes{
    "swipe left", "swipe right", "wave", "clap", "throw", "arm cross", "basketball shoot",
    "draw X", "draw circle clockwise", "draw circle anticlockwise", "draw triangle", "bowling",
    "boxing", "baseball swing", "tennis swing", "arm curl", "tennis serve", "push", "knock",
    "catch", "pickup and throw", "jog", "walk", "sit to stand", "stand to sit", "lunge", "squat"};
// clang-format on

// The 12 of `a12`, or 0.
std::size_t utd_number(std::string_view word, char letter) {
  if (!word.starts_with(letter)) return 0;
  std::size_t number = 0;
  const auto [end, problem] = std::from_chars(word.begin() + 1, word.end(), number);
  return problem == std::errc{} && end == word.end() ? number : 0;
}

void name_utd_clip(const InputFile& file, Clip& clip) {
  const auto name = lower_case(without_extension(base_name(file.name)));
  const auto words = split(name, '_');
  if (words.size() < 3) return;
  const std::size_t action = utd_number(words[0], 'a');
  const std::size_t subject = utd_number(words[1], 's');
  if (action == 0 || subject == 0) return;
  clip.name = fmt::format("{}_{}_{}", words[0], words[1], words[2]);
  clip.label = action <= utd_classes.size() ? utd_classes[action - 1] : words[0];
  clip.subject = std::to_string(subject);
}

void read_utd_file(const InputFile& file, const Reading& reading, Sink& sink) {
  auto array = read_mat_array(file, "d_skel");
  if (!array)
    fail<StrayFile>("{}: no variable d_skel; expected UTD-MHAD's skeletons", file.shown());
  auto& shape = array->shape;
  if (shape.size() == 2) shape.push_back(1);  // MATLAB drops a last axis of length 1
  if (shape.size() != 3 || shape[0] == 0 || shape[1] != 3) {
    fail("{}: d_skel has another shape than joints × 3 × frames", file.shown());
  }
  const JointMap map = reading.layouts().by_count(shape[0], 3, file.shown(), "utd-mhad");
  Clip clip = bounded_clip(file.shown(), map.layout, 1, shape[2]);
  name_utd_clip(file, clip);
  auto value = array->values.begin();
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int axis = 0; axis < 3; ++axis) {
      for (const int joint : map.places) clip.point(0, frame, joint)[axis] = *value++;
    }
  }
  const Space space =
      map.layout->name == "utd-mhad" ? Space{.usual_up = "y", .metres = 1} : map.space;
  deliver_clip(std::move(clip), map, space, reading, sink);
}

}  // namespace

Format utd_mhad_format() {
  return {.name = "utd-mhad",
          .claims =
              [](std::string_view name) {
                return name.ends_with(".mat") && !name.ends_with("_depth.mat") &&
                       !name.ends_with("_inertial.mat");
              },
          .resembles = [](std::string_view head) { return head.starts_with("MATLAB "); },
          .read = read_each_file<read_utd_file>};
}

}  // namespace skelkern
