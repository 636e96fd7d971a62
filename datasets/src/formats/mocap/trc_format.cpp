// TRC marker files, as OpenSim, Pose2Sim and motion capture systems write them: five lines of
// header, then frame number, time and x y z of each marker.

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"
#include "formats/mocap/markers.hpp"

namespace skelkern {
namespace {

constexpr std::size_t trc_first_marker = 2;

struct TrcHeader {
  char separator = '\t';
  double rate = 0;
  double metres = 0;
  std::optional<double> frames{};
  std::optional<double> markers{};
  std::vector<std::string> names{};
};

// Some writers part the header with tabs and the numbers with blanks.
void split_trc_line(const Lines& lines, char separator, Cells& cells) {
  const auto line = lines.line();
  cells.split(line, line.find(separator) == std::string_view::npos ? ' ' : separator);
}

void find_trc_settings(Lines& lines) {
  constexpr int most_lines = 20;
  for (int line = 0; line < most_lines && lines.next(); ++line) {
    if (letters_of(lines.line().substr(0, 64)).starts_with("datarate")) return;
  }
  fail("{}: no line starts with DataRate; expected the header of a TRC file", lines.file().shown());
}

void read_trc_settings(Lines& lines, TrcHeader& header) {
  header.separator = separator_of(lines.line());
  Cells keys;
  Cells values;
  split_trc_line(lines, header.separator, keys);
  lines.expect("the values of DataRate and the other settings");
  split_trc_line(lines, header.separator, values);
  for (std::size_t column = 0; column < keys.size(); ++column) {
    const auto key = letters_of(keys[column]);
    auto number = values.number(column);
    if (number && std::isnan(*number)) number.reset();
    if (key == "datarate") header.rate = number.value_or(0);
    if (key == "numframes") header.frames = number;
    if (key == "nummarkers") header.markers = number;
    if (key == "units") header.metres = metres_in_stated(values[column]);
  }
  if (header.frames > limits::frames) {
    lines.fail("{} frames in one recording; the limit is {}", *header.frames, limits::frames);
  }
  if (header.markers > limits::joints) {
    lines.fail("{} joints; the limit is {}", *header.markers, limits::joints);
  }
}

// Some writers name each of a marker's three columns: `nose_x`, `nose_y`, `nose_z`, or `nose`
// thrice.
std::vector<std::string> once_for_each_marker(std::vector<std::string> names) {
  if (names.size() % 3 != 0) return names;
  std::vector<std::string> markers;
  for (std::size_t first = 0; first < names.size(); first += 3) {
    const auto& name = names[first];
    const auto stem = name.substr(0, name.size() - 1);
    const auto is_axis = [&](int axis) {
      return lower_case(names[first + axis]) == lower_case(stem) + "xyz"[axis];
    };
    if (name == names[first + 1] && name == names[first + 2]) {
      markers.push_back(name);
    } else if (is_axis(0) && is_axis(1) && is_axis(2)) {
      markers.push_back(stem);
    } else {
      return names;
    }
  }
  return markers;
}

TrcHeader read_trc_header(Lines& lines) {
  TrcHeader header;
  find_trc_settings(lines);
  read_trc_settings(lines, header);
  lines.expect("Frame#, Time and the markers' names");
  Cells cells;
  split_trc_line(lines, header.separator, cells);
  if (!letters_of(cells[0]).starts_with("frame")) {
    lines.fail("{}; expected Frame#, Time and the markers' names", excerpt(lines.line()));
  }
  for (std::size_t column = trc_first_marker; column < cells.size(); ++column) {
    if (!cells[column].empty()) header.names.emplace_back(cells[column]);
  }
  if (header.markers != static_cast<double>(header.names.size()))
    header.names = once_for_each_marker(std::move(header.names));
  if (header.markers > header.names.size()) {
    lines.fail("{} markers are named, but NumMarkers is {}", header.names.size(), *header.markers);
  }
  return header;
}

// Vicon lists the markers that it could not identify, last, as `*40`, `*41`, …
std::vector<std::string> identified_markers(std::vector<std::string> names) {
  while (!names.empty() && names.back().starts_with('*')) names.pop_back();
  return without_namespace(std::move(names));
}

double trc_number(const Cells& cells, std::size_t column, const Lines& lines) {
  const auto number = cells.number(column);
  if (!number) lines.fail("{} in column {} is not a number", excerpt(cells[column]), column + 1);
  return *number;
}

// Markers that were not seen have empty cells, which at the end of a row may be left off.
void check_trc_row(const Cells& cells, const TrcHeader& header, const Lines& lines) {
  const std::size_t full = trc_first_marker + 3 * header.names.size();
  const bool unfinished = lines.line().end() == lines.rest().end();  // it has no line ending
  const bool broken_off =
      cells.size() < full && (unfinished || cells.filled() % 3 != trc_first_marker);
  if (cells.filled() <= full && !broken_off) return;
  lines.fail("{} values; expected {} (frame, time, and x y z of {} markers){}", cells.filled(),
             full, header.names.size(), broken_off ? ". The file may be cut off" : "");
}

bool rises_steadily(const std::vector<double>& values) {
  const auto sound = [](double value) { return std::abs(value) < limits::coordinate; };
  return std::all_of(values.begin(), values.end(), sound) &&
         std::adjacent_find(values.begin(), values.end(), std::greater_equal()) == values.end();
}

void set_trc_clock(Clip& clip, std::vector<double> numbers, std::vector<double> times,
                   double rate) {
  for (double& number : numbers) number = std::floor(number);
  if (rises_steadily(numbers)) clip.frame_numbers.assign(numbers.begin(), numbers.end());
  if (!rises_steadily(times)) {
    for (int frame = 0; frame < clip.frames; ++frame) {
      times[frame] = rate > 0 ? static_cast<double>(clip.frame_number(frame)) / rate : 0;
    }
  }
  if (rises_steadily(times)) clip.times = std::move(times);
}

void read_trc_file(const InputFile& file, const Reading& reading, Sink& sink) {
  Lines lines(file);
  const TrcHeader header = read_trc_header(lines);
  const JointMap map = reading.layouts().by_names(
      told_apart(identified_markers(header.names), file, sink), 3, lines.where());
  Clip clip;
  clip.layout = map.layout;
  std::vector<double> numbers;
  std::vector<double> times;
  Cells cells;
  while (lines.next()) {
    if (clip.frames == 0 && letters_of(lines.line().substr(0, 32)).starts_with('x')) continue;
    split_trc_line(lines, header.separator, cells);
    check_trc_row(cells, header, lines);
    numbers.push_back(trc_number(cells, 0, lines));
    times.push_back(trc_number(cells, 1, lines));
    append_frame(clip, map, file, [&](std::size_t marker, int axis) {
      return trc_number(cells, trc_first_marker + 3 * marker + axis, lines);
    });
  }
  check_claimed_frames(file, header.frames.value_or(clip.frames), clip.frames, sink);
  set_trc_clock(clip, std::move(numbers), std::move(times), header.rate);
  deliver_clip(std::move(clip), map, {.usual_up = "y", .metres = header.metres}, reading, sink);
}

}  // namespace

Format trc_format() {
  return {.name = "trc",
          .claims = [](std::string_view name) { return name.ends_with(".trc"); },
          .resembles =
              [](std::string_view head) {
                return lower_case(head.substr(0, 2048)).find("datarate") != std::string::npos;
              },
          .read = read_each_file<read_trc_file>};
}

}  // namespace skelkern
