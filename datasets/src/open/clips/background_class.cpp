#include <set>

#include "base/places.hpp"
#include "base/quantile.hpp"
#include "base/random.hpp"
#include "reading/names.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern {
namespace {

// The first frames of stretches of this length that are known to be background, and show a body.
std::vector<int> background_starts(const Recording& recording, int length) {
  const auto& [clip, spans] = recording;
  std::vector<bool> free(clip.frames,
                         std::ranges::count(spans, reviewed_label, &LabelledSpan::label) == 0);
  for (const bool reviewed : {true, false}) {
    for (const LabelledSpan& span : spans) {
      if ((span.label == reviewed_label) == reviewed)
        std::fill(free.begin() + clip.frames_before(span.start),
                  free.begin() + clip.frames_before(span.end + 1), reviewed);
    }
  }
  std::vector<int> starts;
  for (int frame = 0, run = 0; frame < clip.frames; ++frame) {
    run = free[frame] ? run + 1 : 0;
    if (run < length) continue;
    if (has_body(clip, frame + 1 - length, length)) starts.push_back(frame + 1 - length);
    run = 0;
  }
  return starts;
}

}  // namespace

Dataset with_background_class(const Dataset& data) {
  std::set<std::string> labels;
  for (const ClipInfo& info : data.infos()) labels.insert(info.label);
  labels.erase("");
  if (labels.size() != 1) return data;
  const RecordingSource& recordings = data.recordings();
  const int length = quantile(each_of(data.infos(), &ClipInfo::frames), 0.25) / 2 + 1;
  std::vector<std::vector<std::size_t>> clips_of(recordings.size());
  for (std::size_t clip = 0; clip < data.size(); ++clip)
    clips_of[data.recording_of(clip)].push_back(clip);
  std::vector<ClipInfo> infos;
  std::vector<StretchStart> starts;
  for (std::size_t source = 0; source < recordings.size(); ++source) {
    if (clips_of[source].empty()) continue;
    const Recording recording = recordings.recording(source);
    const Clip& whole = recording.clip;
    auto firsts =
        recording.spans.empty() ? std::vector<int>() : background_starts(recording, length);
    Random(1).shuffle(firsts);
    firsts.resize(std::min(firsts.size(), clips_of[source].size()));
    for (const std::size_t clip : clips_of[source]) {
      infos.push_back(data.infos()[clip]);
      starts.push_back({source, whole.frames_before(data.clip(clip).frame_number(0))});
    }
    // Each stays on the side of a split that one of the actions is on.
    for (std::size_t i = 0; i < firsts.size(); ++i) {
      ClipInfo& info = infos.emplace_back(data.infos()[clips_of[source][i]]);
      info.name = cut_name(whole.name, whole.frame_number(firsts[i]),
                           whole.frame_number(firsts[i] + length - 1));
      info.label = background_label;
      info.frames = length;
      starts.push_back({source, firsts[i]});
    }
  }
  if (infos.size() <= data.size()) return data;
  auto sources = each_of(starts, &StretchStart::source);
  const std::shared_ptr<const ClipSource> takes(data.recordings_, &recordings.takes());
  return {std::make_shared<const Stretches>(takes, std::move(infos), std::move(starts)),
          data.recordings_, std::move(sources), data.account_};
}

}  // namespace skelkern
