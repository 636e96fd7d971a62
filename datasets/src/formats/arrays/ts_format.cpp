// The .ts of aeon and sktime: tags, then a line for each clip, in which colons part the channels,
// commas part the frames, and the label comes last.

#include <algorithm>
#include <limits>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/arrays/bare_numbers.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"

namespace skelkern {
namespace {

struct TsHeader {
  std::string problem{};
  std::size_t channels = 0;  // 0 until a tag or the first clip tells
  bool stamped = false;
  bool labelled = true;
};

bool is_ts_comment(std::string_view line) { return line.starts_with('#') || line.starts_with('%'); }

TsHeader read_ts_header(Lines& lines) {
  TsHeader header;
  bool has_target = false;
  for (bool tagged = false; lines.next();) {
    auto rest = trimmed(lines.line());
    if (is_ts_comment(rest) || (!tagged && !rest.starts_with('@'))) continue;
    if (!rest.starts_with('@')) lines.fail("{}; expected a tag, or @data", excerpt(rest));
    tagged = true;
    const auto tag = lower_case(take_word(rest));
    const auto value = lower_case(take_word(rest));
    if (tag == "@problemname") header.problem = value;
    if (tag == "@timestamps") header.stamped = value == "true";
    if (tag == "@classlabel") header.labelled = value == "true";
    if (tag == "@targetlabel") has_target = value == "true";
    if (tag == "@dimensions" || tag == "@dimension") {
      const double count = number_in(value).value_or(std::numeric_limits<double>::quiet_NaN());
      if (count > limits::columns)
        lines.fail("{} channels; the limit is {}", count, limits::columns);
      header.channels = lines.whole(count, 1, limits::columns, "@dimensions");
    }
    if (tag != "@data") continue;
    header.labelled = header.labelled || has_target;
    return header;
  }
  fail<StrayFile>("{}: no @data line; expected a .ts file of aeon or sktime", lines.file().shown());
}

// Takes the text up to a separator that is not within a `(time,value)`.
std::string_view take_ts_part(std::string_view& text, char separator) {
  std::size_t end = 0;
  for (bool within = false; end < text.size() && (within || text[end] != separator); ++end) {
    if (text[end] == '(' || text[end] == ')') within = text[end] == '(';
  }
  const auto part = trimmed(text.substr(0, end));
  text.remove_prefix(std::min(end + 1, text.size()));
  return part;
}

std::size_t count_ts_parts(std::string_view text, char separator) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) take_ts_part(text, separator);
  return count;
}

float ts_value(std::string_view text, const TsHeader& header, const Lines& lines) {
  if (header.stamped && text.ends_with(')')) {
    text.remove_suffix(1);
    text = trimmed(text.substr(text.rfind(',') + 1));
  }
  if (text.empty() || text == "?") return std::numeric_limits<float>::quiet_NaN();
  const auto number = number_in(text);
  if (!number) lines.fail("{} is not a number; expected one, or ? if it is missing", excerpt(text));
  return static_cast<float>(*number);
}

// Fills `values` as frames × channels, and leaves the label in `line`.
BareNumbers read_ts_channels(std::string_view& line, const TsHeader& header, const Lines& lines,
                             std::vector<float>& values) {
  BareNumbers numbers{.width = header.channels};
  for (std::size_t channel = 0; channel < header.channels; ++channel) {
    auto series = take_ts_part(line, ':');
    const std::size_t length = count_ts_parts(series, ',');
    if (channel == 0) {
      numbers.frames = length;
      numbers.check_limits(lines.where());
      // Each value needs a byte, so a line of uneven channels fails before it is given room.
      values.resize(std::min(length * header.channels, lines.line().size()));
    }
    if (length != numbers.frames || length * header.channels > values.size()) {
      lines.fail("the channels differ in length; expected {} values in each", numbers.frames);
    }
    for (std::size_t frame = 0; frame < length; ++frame) {
      values[frame * header.channels + channel] =
          ts_value(take_ts_part(series, ','), header, lines);
    }
  }
  numbers.values = values;
  return numbers;
}

// NATOPS is the one set of skeletons in the UEA archive, and its file does not name the joints.
FlatRow ts_row(BareNumbers& numbers, const TsHeader& header, const Reading& reading,
               std::string_view where) {
  const std::vector<std::string> natops{"hand_tip_left", "hand_tip_right", "elbow_left",
                                        "elbow_right",   "wrist_left",     "wrist_right",
                                        "thumb_left",    "thumb_right"};
  if (header.problem == "natops" && numbers.width == 3 * natops.size() &&
      reading.options().layout.empty()) {
    return row_of_letters(reading.layouts().by_names(natops, 3, where), "xyz");
  }
  return understand_row(numbers, reading.layouts(), where);
}

void read_ts_file(const InputFile& file, const Reading& reading, Sink& sink) {
  Lines lines(file);
  TsHeader header = read_ts_header(lines);
  std::vector<float> values;
  for (std::size_t count = 0; lines.next();) {
    auto line = trimmed(lines.line());
    if (is_ts_comment(line)) continue;
    const std::size_t channels = count_ts_parts(line, ':') - (header.labelled ? 1 : 0);
    if (header.channels == 0) header.channels = std::max<std::size_t>(channels, 1);
    if (channels != header.channels) {
      lines.fail("{} channels; expected {}{}. The line may be cut off", channels, header.channels,
                 header.labelled ? ", then a label" : "");
    }
    auto numbers = read_ts_channels(line, header, lines, values);
    if (line.find(',') != std::string_view::npos) {
      lines.fail("the last field is {}; expected a label. The line may be cut off", excerpt(line));
    }
    FlatRow row = ts_row(numbers, header, reading, lines.where());
    Clip clip = clip_of_numbers(numbers, row, lines.where());
    clip.name = fmt::format("{}_{}", without_extension(file.name), ++count);
    clip.label = trimmed(line);
    deliver_clip(std::move(clip), row.map, row.map.space, reading, sink);
  }
}

}  // namespace

Format ts_format() {
  return {.name = "ts",
          .claims = [](std::string_view name) { return name.ends_with(".ts"); },
          .resembles =
              [](std::string_view head) {
                const auto text = lower_case(head);
                return text.find("@problemname") != std::string::npos ||
                       text.find("\n@data") != std::string::npos;
              },
          .read = read_each_file<read_ts_file>};
}

}  // namespace skelkern
