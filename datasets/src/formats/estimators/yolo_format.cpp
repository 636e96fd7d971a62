// What Ultralytics' `save_txt` writes: labels/VIDEO_FRAME.txt for each frame with someone in it. A
// line is a body: its class, its box as centre and size, its keypoints, and perhaps the box's
// confidence and a track's id. Sets that were annotated to train it have such a file for each
// picture.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/estimators/detections.hpp"
#include "formats/estimators/whole_body.hpp"
#include "formats/estimators/yolo_pictures.hpp"
#include "formats/formats.hpp"
#include "formats/frame_files.hpp"
#include "layouts/chooser.hpp"

namespace skelkern {
namespace {

constexpr std::size_t yolo_first_keypoint = 5;
constexpr std::size_t yolo_most_extras = 2;

bool is_yolo_name(std::string_view name) {
  return name.ends_with(".txt") && name.size() > 4 &&
         (has_shape(name.substr(name.size() - 5, 1), "#") || is_roboflow_name(name));
}

// `wave/labels/take1_30.txt` gives `wave/take1`.
std::string yolo_video(std::string_view name) {
  const auto folder = above_labels(name);
  auto video = without_extension(base_name(name));
  video = video.substr(0, video.find_last_not_of("0123456789") + 1);
  if (video.ends_with('_')) video.remove_suffix(1);
  return fmt::format("{}{}{}", folder, folder.empty() ? "" : "/", video.empty() ? "frames" : video);
}

std::size_t words_in(std::string_view line) {
  std::size_t count = 0;
  while (!take_word(line).empty()) ++count;
  return count;
}

// Whether most keypoints, at so many values each, lie in the box or are unseen.
bool lies_in_box(std::span<const double> line, std::size_t each) {
  constexpr double margin = 1.2;
  std::ptrdiff_t lead = 0;
  bool any = false;
  for (std::size_t at = yolo_first_keypoint; at + each <= line.size(); at += each) {
    if (line[at] == 0 && line[at + 1] == 0) continue;
    any = true;
    const bool within = 2 * std::abs(line[at] - line[1]) <= margin * line[3] &&
                        2 * std::abs(line[at + 1] - line[2]) <= margin * line[4];
    lead += within ? 1 : -2;
  }
  return !any || lead > 0;
}

// A table of bare numbers has many more rows, or no class and box before its joints.
bool resembles_yolo(std::string_view head) {
  constexpr std::size_t fewest_values = yolo_first_keypoint + 6;
  auto first = head.substr(0, head.find('\n'));
  if (std::ranges::count(head, '\n') > static_cast<std::ptrdiff_t>(2 * limits::people) ||
      first.find_first_not_of("0123456789") != first.find(' '))
    return false;
  std::vector<double> line;
  for (auto word = take_word(first); !word.empty(); word = take_word(first))
    line.push_back(number_in(word).value_or(NAN));
  const auto is_share = [](double value) { return value > 0 && value <= 1; };
  return line.size() >= fewest_values && std::all_of(&line[1], &line[5], is_share) &&
         (lies_in_box(line, 3) || lies_in_box(line, 2));
}

struct YoloKeypoints {
  std::size_t count = 0;
  std::size_t each = 0;
};

// The released models have COCO's joints, and the commonest other set is a hand's.
YoloKeypoints yolo_keypoints(std::span<const double> line, const Reading& reading,
                             const Lines& lines) {
  const auto& given = reading.layouts().given().layout;
  const std::size_t values = line.size() - std::min(line.size(), yolo_first_keypoint);
  const auto counts = given ? std::vector{given->joints.size()}
                            : std::vector<std::size_t>{17, hand_joints, values / 3, values / 2};
  for (const bool must_lie_in_box : {true, false}) {
    for (const std::size_t count : counts) {
      for (const std::size_t each : {3, 2}) {
        if (count > 0 && values - count * each <= yolo_most_extras &&
            (!must_lie_in_box || lies_in_box(line.first(yolo_first_keypoint + count * each), each)))
          return {count, each};
      }
    }
  }
  lines.fail(
      "{} values; expected a class, a box, and x y or x y confidence for each of {} keypoints",
      line.size(), counts.front());
}

struct YoloBodies {
  const Reading& reading;
  Detections found{};
  YoloKeypoints keypoints{};

  // `frame_for` is given each body's class.
  void add(const InputFile& file, const std::function<std::size_t(double)>& frame_for) {
    if (trimmed(file.bytes).empty()) return;
    std::vector<double> line;
    for (Lines lines(file); lines.next();) {
      line.resize(words_in(lines.line()));
      lines.numbers(line, "a class, a box and keypoints");
      if (found.empty()) keypoints = yolo_keypoints(line, reading, lines);
      const auto [count, each] = keypoints;
      if (line.size() - yolo_first_keypoint - count * each > yolo_most_extras)
        lines.fail("{} values; expected {} keypoints, as in the first line", line.size(), count);
      found.start_body(frame_for(line[0]));
      for (std::size_t joint = 0; joint < count; ++joint) {
        const double* values = &line[yolo_first_keypoint + joint * each];
        // An annotator writes 1 for a joint that is hidden, and 2 for one in view.
        found.add_joint(std::array{static_cast<float>(values[0]), static_cast<float>(values[1])},
                        each == 3 ? static_cast<float>(std::min(values[2], 1.0)) : NAN, file.name);
      }
      found.finish_body(lines.where());
    }
  }

  JointMap joints(const InputFile& file) const {
    if (found.empty()) fail<StrayFile>("{}: no body in any frame", file.shown());
    return reading.layouts().by_count(found.joints(), 2, file.shown(), "coco-17");
  }
};

void read_yolo_video(std::span<const InputFile> files, const Reading& reading, Sink& sink) {
  std::vector<std::int64_t> numbers;
  YoloBodies bodies{reading};
  for (const auto& file : files) {
    const auto number = frame_number_in(file.name);
    if (!number || (!numbers.empty() && *number <= numbers.back()))
      fail("{}: its name has no frame number of its own", file.shown());
    numbers.push_back(*number);
    bodies.add(file, [&](double) { return numbers.size() - 1; });
  }
  bodies.found.deliver(bodies.joints(files.front()), std::move(numbers), files, reading, sink);
}

// Each body is a still of its own.
void read_yolo_pictures(std::span<const InputFile> files, const YoloPictures& pictures,
                        const Reading& reading, Sink& sink) {
  std::vector<std::int64_t> numbers;
  std::vector<LabelledSpan> spans;
  YoloBodies bodies{reading};
  for (const auto& file : files) {
    bodies.add(file, [&](double class_number) {
      const std::int64_t frame = numbers.emplace_back(std::ssize(numbers));
      auto label = pictures.label_of(class_number);
      if (!label.empty()) spans.push_back({std::move(label), frame, frame});
      return frame;
    });
  }
  const JointMap map = bodies.joints(files.front());
  Footage footage = bodies.found.footage(map, std::move(numbers), files);
  footage.stills = true;
  footage.recording.spans = std::move(spans);
  deliver_footage(std::move(footage), map, reading, sink);
}

void read_yolo(Reading& reading) {
  const YoloPictures pictures(reading);
  const auto source_of = [&](std::string_view name) {
    return pictures.source_of(name).value_or(yolo_video(name));
  };
  reading.each_group(source_of, [&](std::span<const InputFile> files, Sink& sink) {
    if (!pictures.source_of(files.front().name)) return read_yolo_video(files, reading, sink);
    read_yolo_pictures(files, pictures, reading, sink);
  });
}

}  // namespace

Format yolo_format() {
  return {.name = "yolo", .claims = is_yolo_name, .resembles = resembles_yolo, .read = read_yolo};
}

}  // namespace skelkern
