// Wide, long, headerless and DeepLabCut tables, our own CSV, and JSON lines: as files, and as
// `stream` reads them from a pipe.

#include "codecs/text/words.hpp"
#include "skelkern/error.hpp"
#include "skelkern/frame_lines.hpp"
#include "support/reading_case.hpp"

namespace skelkern::fuzz {
namespace {

void stream_lines(const ReadOptions& options, std::string_view text) {
  FrameLines stream(builtin_layout("florence3d"), options, "pipe");
  for (const auto line : split(text, '\n')) {
    try {
      if (const auto frame = stream.feed(line)) require_sound(*frame);
    } catch (const Error&) {
      if (!stream.can_go_on()) return;
    }
  }
  if (const auto frame = stream.finish()) require_sound(*frame);
}

}  // namespace
}  // namespace skelkern::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  const ReadingCase given = parse_case(as_text(data, size));
  read_case(given, "csv tsv txt jsonl");
  try {
    if (given.files.size() == 1) stream_lines(given.options, given.files[0].bytes);
  } catch (const skelkern::Error&) {  // the options, or the last frame, were refused
    return 0;
  }
  return 0;
}
