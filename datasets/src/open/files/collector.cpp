#include "open/files/collector.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/fail.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "open/frames/normaliser.hpp"
#include "open/labels/side_table.hpp"
#include "reading/names.hpp"
#include "skeleton/stretches.hpp"

namespace skelkern {
namespace {

std::pair<std::int64_t, std::int64_t> numbers_of(const Clip& clip, int first, int count) {
  return {clip.frame_number(first), clip.frame_number(first + count - 1)};
}

// A recording of several subjects is its first span's, whatever order they were listed in.
void put_in_order(Recording& recording) {
  auto& [clip, spans] = recording;
  std::ranges::stable_sort(
      spans, {}, [](const LabelledSpan& span) { return std::pair(span.start, span.end); });
  if (spans.empty() || spans.front().subject.empty()) return;
  const std::string former = std::exchange(clip.subject, spans.front().subject);
  for (LabelledSpan& span : spans) {
    if (span.subject.empty()) span.subject = former;
    if (span.subject == clip.subject) span.subject.clear();
  }
}

class Collector final : public Sink {
 public:
  Collector(const ReadingRules& rules, const Origin& origin, Harvest& harvest)
      : rules_(rules), origin_(origin), harvest_(harvest) {}

  void add(Footage footage) override {
    Recording& recording = footage.recording;
    const Clip& whole = recording.clip;
    footage.stills = rules_.options.stills || (footage.stills && rules_.options.window.empty());
    identify(recording);
    if (!origin_.fields.label.empty()) recording.spans.clear();
    if (!normalise(footage) || (rules_.side_table && !label(recording))) return;

    const UpAxis* up = rules_.stated_up(footage.space);
    if (up == nullptr) {
      harvest_.posture.add(Posture(whole));
      harvest_.usual_up = footage.space.usual_up;
    } else {
      note("up axis",
           fmt::format("{}, {}", up->name, up == rules_.up ? "as given" : "as in this format"));
    }
    Piece piece;
    piece.origin = origin_.name;
    if (whole.name.starts_with(origin_.name + '/')) {
      piece.keyed_path = whole.name;
      piece.keyed_path.erase(origin_.name.size() - base_name(origin_.name).size(),
                             base_name(origin_.name).size() + 1);
      if (is_one_of(base_name(piece.keyed_path), "keypoints landmarks joints poses pose data x"))
        piece.keyed_path = std::string(folder_of(piece.keyed_path));
      std::ranges::replace(piece.keyed_path, '#', '/');
    }
    piece.up = up;
    piece.guessed = footage.space.guessed;
    piece.still = footage.stills;
    if (recording.spans.empty()) cut(whole, {0, whole.frames}, piece);
    put_in_order(recording);
    for (LabelledSpan& span : recording.spans) {
      const int first = whole.frames_before(span.start);
      const int count = whole.frames_before(span.end + 1) - first;
      const bool is_mark = lower_case(span.label) == reviewed_label;
      if (is_mark) span.label = reviewed_label;
      const bool seen = !is_mark && has_body(whole, first, count);
      if (!seen && !is_mark) {
        drop(fmt::format("{}@{}-{}", whole.name, span.start, span.end),
             fmt::format("no body in the frames labelled {}", span.label));
      }
      if (count <= 0) continue;
      std::tie(span.start, span.end) = numbers_of(whole, first, count);
      if (seen)
        cut(whole,
            {first, count, static_cast<int>(piece.spans.size()), numbers_of(whole, first, count)},
            piece);
      piece.spans.push_back(std::move(span));
    }
    if (piece.cuts.empty() && piece.spans.empty()) return;
    piece.ticket = rules_.spool->put(std::move(recording.clip));
    harvest_.pieces.push_back(std::move(piece));
  }

  void skip(std::string name, std::string reason) override {
    harvest_.skipped.push_back({std::move(name), std::move(reason)});
  }

  void warn(std::string message) override { harvest_.warnings.push_back(std::move(message)); }

  void note(std::string topic, std::string text) override {
    harvest_.note({std::move(topic), std::move(text)});
  }

 private:
  // False if no body is left.
  bool normalise(Footage& footage) {
    const Clip& clip = footage.recording.clip;
    check_limit(origin_.shown, clip.frames, limits::frames, "frames in one recording");
    harvest_.timed = harvest_.timed || !clip.times.empty();
    Normaliser normaliser(rules_, footage.space, *clip.layout);
    normaliser.whole(footage, origin_.shown, *this);
    if (has_body(clip, 0, clip.frames)) return true;
    if (rules_.side_table) rules_.side_table->pass_over(clip, origin_.path);
    drop(clip.name, normaliser.why_no_body());
    harvest_.skipped.back().is_empty = true;
    return false;
  }

  void cut(const Clip& whole, Cut stretch, Piece& piece) {
    const auto keep = [&](const Cut& kept) {
      rules_.spool->count_clip();
      piece.cuts.push_back(kept);
    };
    const auto keep_window = [&](int first, int count) {
      const auto [start, end] = numbers_of(whole, first, count);
      if (has_body(whole, first, count)) return keep({first, count, stretch.span, {{start, end}}});
      skip(cut_name(whole.name, start, end),
           piece.still ? "no body in this frame" : "no body in this window");
    };
    const Windows windows = piece.still ? Windows::stills() : rules_.windows;
    if (!windows.wanted() ||
        !windows.cut(whole, stretch.first, stretch.count, origin_.shown, keep_window))
      keep(stretch);
  }

  // False if the side table leaves nothing of the recording.
  bool label(Recording& recording) {
    auto outcome = rules_.side_table->apply(recording, origin_.path);
    if (!outcome) {
      drop(recording.clip.name, "it has no row in " + rules_.options.labels.string());
      return false;
    }
    note("labels", outcome->how);
    for (auto& warning : outcome->warnings) warn(std::move(warning));
    for (auto& row : outcome->skipped) harvest_.skip_row(std::move(row));
    return outcome->labelled;
  }

  void identify(Recording& recording) const {
    Clip& clip = recording.clip;
    const std::string& encoding = rules_.options.encoding;
    if (clip.name.empty()) clip.name = origin_.name;
    if (!origin_.fields.label.empty()) clip.label = origin_.fields.label;
    if (!origin_.fields.subject.empty()) clip.subject = origin_.fields.subject;
    if (!origin_.fields.recording.empty()) clip.recording = origin_.fields.recording;
    if (!is_utf8(origin_.name)) fail_to_decode(origin_.shown, "the name", encoding);
    std::vector texts{&clip.name, &clip.label, &clip.subject, &clip.recording};
    for (auto& span : recording.spans) texts.insert(texts.end(), {&span.label, &span.subject});
    for (auto* text : texts) {
      if (!is_utf8(*text)) fail_to_decode(origin_.shown, "a name or label", encoding);
      *text = composed(*text);
    }
  }

  void drop(const std::string& name, const std::string& reason) {
    const bool named = origin_.shown.find(name) != std::string::npos;
    auto message = fmt::format("{}: {}{}", origin_.shown, named ? "" : name + ": ", reason);
    warn(message + "; skipped");
    skip(name, reason);
    if (harvest_.first_refusal.empty()) harvest_.first_refusal = std::move(message);
  }

  const ReadingRules& rules_;
  const Origin& origin_;
  Harvest& harvest_;
};

}  // namespace

Harvest collect(const ReadingRules& rules, const Origin& origin,
                const std::function<void(Sink&)>& parse) {
  Harvest harvest;
  Collector collector(rules, origin, harvest);
  parse(collector);
  return harvest;
}

}  // namespace skelkern
