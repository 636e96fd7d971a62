#include "skeleton/stretches.hpp"

#include <algorithm>
#include <cmath>

#include "skeleton/clip_span.hpp"

namespace skelkern {
namespace {

class SpannedTakes final : public RecordingSource {
 public:
  SpannedTakes(std::shared_ptr<const ClipSource> takes,
               std::vector<std::vector<LabelledSpan>> spans)
      : takes_(std::move(takes)), spans_(std::move(spans)) {}

  const ClipSource& takes() const override { return *takes_; }
  std::span<const LabelledSpan> spans(std::size_t index) const override { return spans_.at(index); }

 private:
  std::shared_ptr<const ClipSource> takes_;
  std::vector<std::vector<LabelledSpan>> spans_;
};

void bridge_times(std::span<double> times) {
  for (std::size_t known = 0, next = 1; next < times.size(); ++next) {
    if (std::isnan(times[next])) continue;
    for (std::size_t at = known + 1; at < next; ++at) {
      times[at] = std::lerp(times[known], times[next],
                            static_cast<double>(at - known) / static_cast<double>(next - known));
    }
    known = next;
  }
}

}  // namespace

Recording RecordingSource::recording(std::size_t index) const {
  Recording whole{takes().clip(index), {spans(index).begin(), spans(index).end()}};
  const Clip& clip = whole.clip;
  if (whole.spans.empty() && !clip.label.empty())
    whole.spans.push_back({clip.label, clip.frame_number(0), clip.frame_number(clip.frames - 1)});
  return whole;
}

Clip Stretches::part(std::size_t index, int first, int count) const {
  const StretchStart& start = starts_.at(index);
  Clip clip = count == whole_->infos()[start.source].frames
                  ? whole_->clip(start.source)
                  : whole_->part(start.source, start.first + first, count);
  static_cast<ClipInfo&>(clip) = infos_[index];
  clip.frames = count;
  return clip;
}

std::shared_ptr<const RecordingSource> with_spans(std::shared_ptr<const ClipSource> takes,
                                                  std::vector<std::vector<LabelledSpan>> spans) {
  spans.resize(takes->size());
  return std::make_shared<const SpannedTakes>(std::move(takes), std::move(spans));
}

std::shared_ptr<const RecordingSource> source_of(std::span<const Recording> recordings) {
  return with_spans(std::make_shared<ClipSpan>(recordings), each_of(recordings, &Recording::spans));
}

bool has_body(const Clip& clip, int first, int count) {
  for (int pose = 0; pose < clip.people * count; ++pose) {
    const auto values = clip.pose(pose / count, first + pose % count);
    if (!clip.scores.empty() ||
        std::ranges::any_of(values, [](float value) { return !std::isnan(value); }))
      return true;
  }
  return false;
}

Clip pieced_together(std::span<const Clip> parts, std::vector<std::int64_t> numbers) {
  const int people = std::ranges::max_element(parts, {}, &Clip::people)->people;
  Clip whole(parts.front().layout, people, static_cast<int>(numbers.size()));
  whole.frame_numbers = std::move(numbers);
  if (std::ranges::none_of(parts, [](const Clip& part) { return part.times.empty(); }))
    whole.times.assign(whole.frames, NAN);
  const std::size_t scores = whole.layout->scores.size();
  for (const Clip& part : parts) {
    for (int frame = 0; frame < part.frames; ++frame) {
      const int place = whole.frames_before(part.frame_number(frame));
      for (int person = 0; person < part.people; ++person)
        whole.set_pose(person, place, part, person, frame);
      std::copy_n(part.scores.data() + frame * scores, scores,
                  whole.scores.data() + place * scores);
      if (!whole.times.empty()) whole.times[place] = part.times[frame];
    }
  }
  bridge_times(whole.times);
  return whole;
}

}  // namespace skelkern
