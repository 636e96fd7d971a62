#include <algorithm>

#include "base/fail.hpp"
#include "codecs/files/input_file.hpp"
#include "formats/own/csv_writer.hpp"
#include "open/habits.hpp"
#include "reading/names.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/dataset.hpp"
#include "store/clip_file.hpp"

namespace skelkern {
namespace {

bool is_in_windows(const InputHabits& all) {
  return all.contains("stills") || (all.contains("window") && habit(all, "window") != "none");
}

// The frames outside every span, and the spans that gave no clip.
Background background_of(const Dataset& data) {
  const RecordingSource& recordings = data.recordings();
  Background background;
  for (std::size_t clip = 0; clip < data.size(); ++clip) {
    const std::size_t source = data.recording_of(clip);
    background.cut_from.push_back(
        recordings.spans(source).empty() ? "" : recordings.takes().infos()[source].name);
  }
  std::vector<ClipInfo> infos;
  std::vector<StretchStart> starts;
  bool any_cut = false;
  for (std::size_t source = 0; source < recordings.size(); ++source) {
    if (recordings.spans(source).empty()) continue;
    any_cut = true;
    const Clip take = recordings.takes().clip(source);
    const auto add = [&](int first, int end, ClipInfo info) {
      if (end <= first) return;
      std::tie(info.recording, info.people, info.frames) =
          std::tuple(take.recording, take.people, end - first);
      if (info.subject.empty()) info.subject = take.subject;
      infos.push_back(std::move(info));
      starts.push_back({source, first});
      background.cut_from.push_back(take.name);
    };
    int covered = 0;
    for (const LabelledSpan& span : recordings.spans(source)) {  // in the order of their starts
      const int first = take.frames_before(span.start);
      const int end = take.frames_before(span.end + 1);
      add(covered, first, {});
      if (span.label == reviewed_label || !has_body(take, first, end - first))
        add(first, end, {cut_name(take.name, span.start, span.end), span.label, span.subject});
      covered = std::max(covered, end);
    }
    add(covered, take.frames, {});
  }
  if (!any_cut) return {};
  background.stretches = std::make_shared<const Stretches>(borrowed(recordings.takes()),
                                                           std::move(infos), std::move(starts));
  return background;
}

}  // namespace

void write_clips(const ClipSource& clips, const std::filesystem::path& path,
                 const RunOptions& run) {
  const auto extension = extension_of(path.native());
  const auto* dataset = dynamic_cast<const Dataset*>(&clips);
  if (dataset != nullptr) dataset->check_not_replaced(path);
  const bool whole = dataset != nullptr && !is_in_windows(dataset->habits());
  if (extension == "csv")
    return write_csv(whole ? dataset->recordings() : *with_spans(borrowed(clips)), path, run);
  if (extension != "h5" && extension != "hdf5") {
    fail<UsageError>("{}: cannot tell the form to write; expected a name ending in .h5 or .csv",
                     path.string());
  }
  write_clip_file(clips, path, dataset != nullptr ? dataset->benchmark() : "", run,
                  whole ? background_of(*dataset) : Background{});
}

}  // namespace skelkern
