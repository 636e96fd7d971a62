// JSON lines, a frame on each: a file of what a pipe may carry.

#include "codecs/text/lines.hpp"
#include "codecs/text/words.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"
#include "formats/lines/frame_table.hpp"

namespace skelkern {
namespace {

void read_json_lines(const InputFile& file, const Reading& reading, Sink& sink) {
  const EachFrame each_line = [&](const TakeFrame& take) {
    for (Lines lines(file); lines.next();) {
      saying_where(
          [&] { return lines.where(); },
          [&] { take(parse_json_line(lines.line(), reading.options().columns), lines.number()); });
    }
  };
  read_frames_as_table(each_line, file, file.bytes.size(), reading, sink);
}

// A first line that is a frame by itself, and another after it.
bool resembles_json_lines(std::string_view head) {
  head = trimmed(head);
  const auto end = head.find('\n');
  if (end == std::string_view::npos || head.find_first_of("[{") != 0) return false;
  try {
    parse_json_line(head.substr(0, end), {});
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Format jsonl_format() {
  return {
      .name = "jsonl",
      .claims =
          [](std::string_view name) { return is_one_of(extension_of(name), "jsonl ndjson json"); },
      .resembles = resembles_json_lines,
      .read = read_each_file<read_json_lines>};
}

}  // namespace skelkern
