#include <map>
#include <numeric>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "recogniser/recipe_plan.hpp"
#include "recogniser/sequence_model.hpp"
#include "sequence/frames/timeline.hpp"
#include "sequence/segmenting.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/recording_evaluation.hpp"

namespace skelkern {
namespace {

enum class Side { neither, train, test };

// Frames [first, end) of a recording.
struct Portion {
  std::size_t source = 0;
  int first = 0;
  int end = 0;
  Side side = Side::neither;
  std::string subject{};
};

// A recording whose clips are on several sides is cut halfway between them, so that no frame is on
// two.
std::vector<Portion> parted(const Dataset& data, std::size_t source,
                            std::span<const std::size_t> clips, std::span<const Side> sides) {
  const Clip whole = data.recordings().takes().clip(source);
  std::vector<Portion> spans;
  for (const std::size_t clip : clips) {
    const int first = whole.frames_before(data.clip(clip).frame_number(0));
    spans.push_back({source, first, first + data.infos()[clip].frames, sides[clip],
                     data.infos()[clip].subject});
  }
  std::ranges::stable_sort(spans, {}, &Portion::first);
  std::vector<Portion> portions{spans.front()};
  for (const Portion& span : spans) {
    if (span.side == portions.back().side) {
      portions.back().end = std::max(portions.back().end, span.end);
      continue;
    }
    const int border =
        std::max(std::midpoint(portions.back().end, span.first), portions.back().first);
    portions.back().end = border;
    portions.emplace_back(span).first = border;
  }
  portions.front().first = 0;
  portions.back().end = whole.frames;
  std::erase_if(portions, [](const Portion& portion) { return portion.end <= portion.first; });
  return portions;
}

// A recording that is all background has no clip, so no protocol places it. It goes with its
// subject; failing that, the splits take turns to test it.
std::vector<Portion> portions_of(const Dataset& data, const Protocol& protocol, std::size_t split) {
  const ClipSource& takes = data.recordings().takes();
  std::vector<Side> sides(data.size());
  for (const std::size_t clip : protocol.splits[split].train) sides[clip] = Side::train;
  for (const std::size_t clip : protocol.splits[split].test) sides[clip] = Side::test;
  std::vector<std::vector<std::size_t>> clips_of(takes.size());
  std::map<std::string, Side> by_subject;
  for (std::size_t clip = 0; clip < data.size(); ++clip) {
    const ClipInfo& info = data.infos()[clip];
    if (info.label.empty()) continue;
    clips_of[data.recording_of(clip)].push_back(clip);
    if (!info.subject.empty())
      by_subject[info.subject] = std::max(by_subject[info.subject], sides[clip]);
  }
  std::size_t turn = 0;
  const auto side_of_background = [&](const std::string& subject) {
    if (by_subject.contains(subject)) return by_subject[subject];
    const Side side = turn++ % protocol.splits.size() == split ? Side::test : Side::train;
    if (!subject.empty()) by_subject[subject] = side;
    return side;
  };
  std::vector<Portion> portions;
  for (std::size_t source = 0; source < takes.size(); ++source) {
    const ClipInfo& take = takes.infos()[source];
    const auto& own = clips_of[source];
    if (own.empty() && data.recordings().spans(source).empty()) continue;
    if (std::ranges::all_of(own, [&](std::size_t clip) { return sides[clip] == sides[own[0]]; })) {
      portions.push_back({source, 0, take.frames,
                          own.empty() ? side_of_background(take.subject) : sides[own[0]],
                          take.subject});
    } else {
      std::ranges::move(parted(data, source, own, sides), std::back_inserter(portions));
    }
  }
  return portions;
}

// Spans are cut to their portions.
std::shared_ptr<const RecordingSource> recordings_in(std::span<const Portion> portions,
                                                     const RecordingSource& all) {
  std::vector<ClipInfo> infos;
  std::vector<StretchStart> starts;
  std::vector<std::vector<LabelledSpan>> spans;
  for (const auto& [source, first, end, side, subject] : portions) {
    ClipInfo& info = infos.emplace_back(all.takes().infos()[source]);
    starts.push_back({source, first});
    auto& own = spans.emplace_back(all.spans(source).begin(), all.spans(source).end());
    if (end - first == info.frames) continue;
    info.frames = end - first;
    info.subject = subject;
    const auto low = all.takes().part(source, first, 1).frame_number(0);
    const auto high = all.takes().part(source, end - 1, 1).frame_number(0);
    for (LabelledSpan& span : own) {
      span.start = std::max(span.start, low);
      span.end = std::min(span.end, high);
      // One frame of it still says that the rest is unknown.
      if (span.label == reviewed_label && span.end < span.start) span.start = span.end = low;
    }
    std::erase_if(own, [](const LabelledSpan& span) { return span.end < span.start; });
  }
  return with_spans(
      std::make_shared<const Stretches>(borrowed(all.takes()), std::move(infos), std::move(starts)),
      std::move(spans));
}

void widen(Segmentation& found, const std::vector<std::string>& classes) {
  std::vector<float> scores(found.recording.clip.frames * classes.size());
  for (std::size_t c = 0; c < found.classes.size(); ++c) {
    const int column = sequence::class_number(classes, found.classes[c]);
    for (int frame = 0; frame < found.recording.clip.frames; ++frame)
      scores[frame * classes.size() + column] = found.scores[frame * found.classes.size() + c];
  }
  found.classes = classes;
  found.scores = std::move(scores);
}

}  // namespace

std::vector<std::vector<Segmentation>> evaluate_recordings(const Dataset& data,
                                                           const Recipe& recipe,
                                                           const Protocol& protocol,
                                                           Spotting spotting,
                                                           const RunOptions& run) {
  std::vector<std::vector<Segmentation>> results;
  for (const Split& split : protocol.splits) {
    std::vector<std::string> classes;
    for (const auto* side : {&split.train, &split.test}) {
      for (const std::size_t clip : *side) classes.push_back(data.infos()[clip].label);
    }
    classes = distinct(std::move(classes));
    std::erase(classes, background_label);
    auto training = portions_of(data, protocol, results.size());
    auto testing = training;
    std::erase_if(training, [](const Portion& portion) { return portion.side != Side::train; });
    std::erase_if(testing, [](const Portion& portion) { return portion.side != Side::test; });
    const auto fitted = fit_sequences(recipe, *recordings_in(training, data.recordings()), classes,
                                      data.layout(), run);
    if (fitted.learnt.entries().empty())
      fail("split '{}' has no action with a body in it to learn from", split.name);
    const sequence::Detectors detectors(plan_of(fitted.recipe).sequence, fitted.learnt, classes,
                                        data.layout());
    const auto tested = recordings_in(testing, data.recordings());
    auto& found = results.emplace_back(testing.size());
    parallel_for(found.size(), run, "finding actions", [&](std::size_t i) {
      found[i] = sequence::segment(detectors, tested->recording(i), spotting);
      found[i].source = testing[i].source;
      found[i].first = testing[i].first;
      widen(found[i], classes);
    });
    run.progress("splits", results.size(), protocol.splits.size());
  }
  return results;
}

}  // namespace skelkern
