#include <fmt/compile.h>

#include <algorithm>
#include <iterator>

#include "base/fail.hpp"
#include "base/files/pending_file.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "codecs/files/input_file.hpp"
#include "codecs/text/cells.hpp"
#include "open/cutting.hpp"
#include "skelkern/dataset.hpp"
#include "store/clip_file.hpp"

namespace skelkern {
namespace {

// The columns after the joints, each written only if some clip needs it.
struct ExtraColumns {
  bool body = false;
  bool time = false;
  bool recording = false;
};

// Frame numbers alone stand for 30 a second.
bool has_own_clock(const Clip& clip) {
  for (std::size_t frame = 0; frame < clip.times.size(); ++frame) {
    const auto number = static_cast<double>(clip.frame_number(static_cast<int>(frame)));
    if (clip.times[frame] != number / 30) return true;
  }
  return false;
}

ExtraColumns extra_columns(const ClipSource& clips) {
  ExtraColumns extra;
  for (std::size_t index = 0; index < clips.size(); ++index) {
    const ClipInfo& info = clips.infos()[index];
    extra.body = extra.body || info.people > 1;
    extra.recording = extra.recording || info.recording != recording_in_name(info.name);
    extra.time = extra.time || has_own_clock(clips.clip(index));
  }
  return extra;
}

std::string csv_header(const Layout& layout, const ExtraColumns& extra) {
  std::string header = "clip,label,subject,frame";
  for (const auto& joint : layout.joints) {
    for (int axis = 0; axis < layout.axes; ++axis)
      header += fmt::format(",{}_{}", joint, "xyz"[axis]);
  }
  for (const auto& name : layout.scores) header += ',' + csv_cell("score_" + name);
  if (extra.body) header += ",body";
  if (extra.time) header += ",time_s";
  if (extra.recording) header += ",recording";
  return header + '\n';
}

// Each number has the fewest digits that read back as the same float.
std::string csv_rows(const Clip& clip, const ExtraColumns& extra) {
  const auto start =
      fmt::format("{},{},{},", csv_cell(clip.name), csv_cell(clip.label), csv_cell(clip.subject));
  const std::size_t width = clip.layout->joints.size() * clip.layout->axes;
  const std::size_t scores = clip.layout->scores.size();
  fmt::memory_buffer rows;
  const auto out = fmt::appender(rows);
  const auto add_numbers = [&](std::span<const float> values) {
    for (const float value : values) {
      rows.push_back(',');
      if (!std::isnan(value)) fmt::format_to(out, FMT_COMPILE("{}"), value);
    }
  };
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (int person = 0; person < clip.people; ++person) {
      fmt::format_to(out, "{}{}", start, clip.frame_number(frame));
      add_numbers({clip.point(person, frame, 0).data(), width});
      add_numbers(std::span(clip.scores).subspan(frame * scores, scores));
      if (extra.body) fmt::format_to(out, ",{}", person);
      if (extra.time) rows.push_back(',');
      if (extra.time && !clip.times.empty()) fmt::format_to(out, "{}", clip.times[frame]);
      if (extra.recording) fmt::format_to(out, ",{}", csv_cell(clip.recording));
      rows.push_back('\n');
    }
  }
  return fmt::to_string(rows);
}

void write_csv(const ClipSource& clips, const std::filesystem::path& path, const RunOptions& run) {
  constexpr std::size_t bytes_a_value = 40;  // as a number, and twice over as text
  std::size_t longest = 1;
  for (const ClipInfo& info : clips.infos())
    longest = std::max<std::size_t>(longest, info.people * info.frames);
  const std::size_t each = bytes_a_value * longest * clips.layout()->size() * clips.layout()->axes;
  require_memory(each, "writing the longest clip as text", run);
  const std::size_t batch = std::clamp<std::size_t>(working_memory(run) / each, 1, 64);
  PendingFile file(path);
  const ExtraColumns extra = extra_columns(clips);
  file.append(csv_header(*clips.layout(), extra));
  for (std::size_t first = 0; first < clips.size(); first += batch) {
    std::vector<std::string> texts(std::min(batch, clips.size() - first));
    parallel_for(texts.size(), run, "", [&](std::size_t i) {
      Clip clip = clips.clip(first + i);
      if (clip.name.empty()) clip.name = std::to_string(first + i);
      texts[i] = csv_rows(clip, extra);
    });
    for (const auto& text : texts) file.append(text);
    run.progress("writing", first + texts.size(), clips.size());
  }
  file.commit();
}

}  // namespace

void write_clips(const ClipSource& clips, const std::filesystem::path& path,
                 const RunOptions& run) {
  const auto extension = extension_of(path.native());
  const auto* dataset = dynamic_cast<const Dataset*>(&clips);
  if (dataset != nullptr) dataset->check_not_replaced(path);
  if (extension == "csv") return write_csv(clips, path, run);
  if (extension != "h5" && extension != "hdf5") {
    fail<UsageError>("{}: cannot tell the form to write; expected a name ending in .h5 or .csv",
                     path.string());
  }
  write_clip_file(clips, path, dataset != nullptr ? dataset->benchmark() : "", run);
}

}  // namespace skelkern
