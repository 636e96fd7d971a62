#include "skelkern/stream.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <atomic>
#include <climits>

#include <array>
#include "base/random.hpp"
#include "recogniser/model_state.hpp"
#include "skeleton/clip_span.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/skelkern.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

// The models know five actions, as subjects 1 to 5 perform them.
const SynthOptions known_actions{.classes = 5, .subjects = 5};

const Model& plain_model() {
  static const Model model = train(synthesise_clips(known_actions), preset("sck"));
  return model;
}

std::vector<Recording> recordings_of(const SynthOptions& options, int first, int last) {
  std::vector<Recording> recordings;
  for (int subject = first; subject <= last; ++subject) {
    for (const int take : {1, 2})
      recordings.push_back(synthesise_recording(options, subject, take));
  }
  return recordings;
}

const Model& taught_model() {
  static const Model model = learn_stream(plain_model(), recordings_of(known_actions, 1, 5));
  return model;
}

const Model& spliced_model() {
  static const Model model = learn_stream(plain_model(), *synthesise(known_actions));
  return model;
}

std::vector<Event> streamed(const Clip& clip, const Model& model = taught_model()) {
  Stream stream(model);
  auto events = stream.push(clip);
  for (const Event& event : stream.finish()) events.push_back(event);
  return events;
}

const Recording& new_recording() {
  static const Recording recording = synthesise_recording(known_actions, 6);
  return recording;
}

void hide_frames(Clip& clip, std::int64_t first, std::int64_t last) {
  const std::int64_t pose = std::int64_t{3} * clip.layout->size();
  std::fill(clip.coordinates.begin() + first * pose, clip.coordinates.begin() + (last + 1) * pose,
            NAN);
}

// `clip` with someone else beside it, who is in view for frames [from, to) alone.
Clip joined_by(Clip clip, const Clip& other, bool first, int from = 0, int to = INT_MAX) {
  Clip moved(clip.layout, 1, clip.frames);
  for (int frame = from; frame < std::min({to, clip.frames, other.frames}); ++frame) {
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      std::ranges::copy(other.point(0, frame, joint), moved.point(0, frame, joint).begin());
      moved.point(0, frame, joint)[0] += 2.5F;
    }
  }
  auto& all = clip.coordinates;
  all.insert(first ? all.begin() : all.end(), moved.coordinates.begin(), moved.coordinates.end());
  ++clip.people;
  return clip;
}

// Listed first or last, and there throughout or for the middle third.
Clip with_bystander(const Clip& clip, int way) {
  const Clip idle = synthesise_idle(known_actions, 7 + way, clip.frames);
  return way < 2 ? joined_by(clip, idle, way == 0)
                 : joined_by(clip, idle, way == 2, clip.frames / 3, 2 * clip.frames / 3);
}

}  // namespace

// Wave, drink and answer-phone blur into each other, even in clips that are cut for the model.
TEST_CASE("stream: finds the actions of new subjects, promptly") {
  const auto recordings = recordings_of(known_actions, 6, 9);
  for (const auto& [model, least] :
       {std::pair(taught_model(), 0.7), std::pair(spliced_model(), 0.7),
        std::pair(plain_model(), 0.6)}) {
    const StreamEvaluation evaluation = evaluate_stream(model, recordings);
    CHECK(evaluation.counts.actions == 40);
    CHECK(evaluation.counts.f1() >= least);
    REQUIRE(!evaluation.delays.empty());
    CHECK(evaluation.delays[evaluation.delays.size() / 2] <= 1);
  }
  CHECK(evaluate_stream(taught_model(), recordings).delays.back() <= 1);
}

TEST_CASE("stream: a minute of standing still gives no event") {
  for (const Model& model : {taught_model(), spliced_model(), plain_model()}) {
    for (const int subject : {6, 7})
      CHECK(streamed(synthesise_idle(known_actions, subject, 1800), model).empty());
    Stream stream(model);
    const Clip pose = new_recording().clip.slice(0, 1);
    for (int frame = 0; frame < 1800; ++frame) REQUIRE(stream.push(pose.coordinates).empty());
    CHECK(stream.finish().empty());
  }
}

// The synthesiser blends throws into punches, so that some of each are the other.
TEST_CASE("stream: unknown actions give no event, unless they look like known ones") {
  const auto& classes = taught_model().classes();
  int unknown = 0;
  int mistaken = 0;
  for (const Recording& recording : recordings_of({.classes = 12}, 6, 9)) {
    const auto events = streamed(recording.clip);
    for (const LabelledSpan& span : recording.spans) {
      if (span.label == "throw" || std::ranges::count(classes, span.label) > 0) continue;
      ++unknown;
      for (const Event& event : events)
        mistaken += event.start <= span.end && span.start <= event.end;
    }
  }
  CHECK(unknown == 48);
  CHECK(mistaken <= 1);
}

TEST_CASE("stream: two clips of a class are enough") {
  const auto clips = synthesise({.classes = 5, .subjects = 1});
  const Model model = learn_stream(train(*clips, preset("sck")), *clips);
  std::vector<Recording> recordings;
  for (const int take : {3, 4, 5, 6})
    recordings.push_back(synthesise_recording(known_actions, 1, take));
  CHECK(evaluate_stream(model, recordings).counts.f1() >= 0.85);
  CHECK(streamed(synthesise_idle(known_actions, 1, 1800), model).empty());
}

TEST_CASE("stream: early, actions are announced while they go on, and the events stay the same") {
  const auto recordings = recordings_of(known_actions, 6, 9);
  auto found = segment(taught_model(), *source_of(recordings), Spotting::early);
  const StreamEvaluation evaluation = score_events(found);
  CHECK(evaluation.announcements.f1() >= 0.6);
  CHECK(evaluation.announcement_frames < 25);  // of about 40
  std::erase_if(found[0].events, [](const Event& event) { return event.begins; });
  CHECK(found[0].events == streamed(recordings[0].clip));
}

TEST_CASE("segment: labels the frames of new subjects, and sums their bouts up") {
  const auto recordings = recordings_of(known_actions, 6, 9);
  const auto found = segment(taught_model(), *source_of(recordings));
  CHECK(score_events(found).frame_f1 >= 0.7);
  const Segmentation& first = found[0];
  CHECK(segment(taught_model(), with_bystander(recordings[0].clip, 0)).events == first.events);
  const Event& bout = first.events.at(0);
  const auto column = std::ranges::find(first.classes, bout.label) - first.classes.begin();
  CHECK(first.scores[(bout.start + bout.end) / 2 * 5 + column] > 0.3);
  CHECK(first.scores[column] < 0.1);
  const BoutSummary summary = summarise_bouts(first)[column];
  CHECK(summary.seconds == doctest::Approx(summary.frames / 30));
  CHECK(summary.seconds_to_first == doctest::Approx(bout.start / 30.0));
  CHECK(segment(taught_model(), synthesise_idle(known_actions, 6, 1800)).events.empty());
}

TEST_CASE("segment: what was not reviewed is not taken for background") {
  const auto mean_score = [](bool marked) {
    auto recordings = recordings_of(known_actions, 1, 5);
    for (auto& [clip, spans] : recordings) {
      spans.resize(2);
      if (marked) spans.push_back({std::string(reviewed_label), 0, spans[1].end + 20});
    }
    const auto bouts =
        segment(learn_stream(plain_model(), recordings), new_recording().clip).events;
    double sum = 0;
    for (const Event& bout : bouts) sum += bout.score;
    return sum / 5;
  };
  CHECK(mean_score(true) > 0.5);
  CHECK(mean_score(false) < 0.75 * mean_score(true));
}

TEST_CASE("segment: a pause in the times, or a still neighbour, changes nothing that is learnt") {
  auto recordings = recordings_of(known_actions, 1, 2);
  for (auto& [clip, spans] : recordings) {
    for (int frame = 20; frame < clip.frames; ++frame) clip.times[frame] += 600;
    clip = with_bystander(clip, 1);
    for (std::size_t i = clip.coordinates.size() / 2; i < clip.coordinates.size(); i += 3)
      clip.coordinates[i] -= 1.8F;
  }
  const Model model = learn_stream(plain_model(), recordings);
  CHECK(model.state().streaming.number("frame_seconds") == doctest::Approx(1.0 / 30));
  CHECK(model.state().streaming.number("0/people") == 1);
  CHECK(score_events(segment(model, *source_of(recordings))).minutes < 2);
}

TEST_CASE("segment: what two people do at once is all found") {
  const Clip& one = new_recording().clip;
  const Clip other = synthesise_recording(known_actions, 8, 2).clip;
  const auto both = segment(taught_model(), joined_by(one, other, true)).events;
  CHECK(both.size() >= 8);
  CHECK(segment(taught_model(), joined_by(one, other, false)).events == both);
}

TEST_CASE("segment: behaviours that overlap in training are found together") {
  const auto labelled = [](int first, int last) {
    auto recordings = recordings_of(known_actions, first, last);
    for (auto& [clip, spans] : recordings) {
      for (const LabelledSpan& span : std::vector(spans))
        spans.push_back({"busy", span.start, span.end});
    }
    return recordings;
  };
  auto clips = synthesise_clips(known_actions);
  clips[0].label = "busy";
  const Model model = learn_stream(train(clips, preset("sck")), labelled(1, 5));
  const auto tested = labelled(6, 7);
  for (const Spotting spotting : {Spotting::offline, Spotting::live}) {
    const StreamEvaluation evaluation = score_events(segment(model, *source_of(tested), spotting));
    CHECK(evaluation.counts.hits > 30);  // 20 is the most without overlap
  }
}

TEST_CASE("segment: two bodies are described with respect to each other") {
  // Both do the same throughout. The classes differ only in how far apart they are.
  const auto meeting = [](int subject) {
    Recording recording{joined_by(synthesise_idle(known_actions, subject, 900),
                                  synthesise_idle(known_actions, subject + 10, 900), false)};
    Clip& clip = recording.clip;
    clip.subject = std::to_string(subject);
    const std::array<float, 6> gaps{3.5, 0.6F, 3.5, 1.5, 0.6F, 1.5};
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (int joint = 0; joint < 20; ++joint)
        clip.point(0, frame, joint)[2] += 0.2F * std::sin(0.2F * frame);
      const auto here = clip.point(0, frame, 0);
      const auto there = clip.point(1, frame, 0);
      const std::array shift{
          here[0] - there[0] + gaps[(frame / 75 + subject) % 6] + 0.2F * std::sin(0.3F * frame),
          here[2] - there[2]};
      for (int joint = 0; joint < 20; ++joint) {
        clip.point(1, frame, joint)[0] += shift[0];
        clip.point(1, frame, joint)[2] += shift[1];
      }
      const float gap = gaps[(frame / 75 + subject) % 6];
      if (frame % 75 == 0 && gap < 3)
        recording.spans.push_back({gap < 1 ? "clap" : "wave", frame, frame + 74});
    }
    return recording;
  };
  const Model model = learn_stream(plain_model(), std::vector{meeting(1), meeting(2), meeting(3)});
  CHECK(model.choices().back().setting == "sequence.people");
  const std::vector tested{meeting(6)};
  const auto found = segment(model, *source_of(tested));
  CHECK(score_events(found).frame_f1 >= 0.85);
  Clip swapped = tested[0].clip;
  const auto half = swapped.coordinates.begin() + std::ssize(swapped.coordinates) / 2;
  std::swap_ranges(swapped.coordinates.begin(), half, half);
  CHECK(segment(model, swapped).events == found[0].events);
}

TEST_CASE("stream: events are in order, and the same however the frames are handed over") {
  const Clip& clip = new_recording().clip;
  const auto events = streamed(clip);
  REQUIRE(events.size() >= 3);
  for (std::size_t i = 1; i < events.size(); ++i) CHECK(events[i - 1].end < events[i].start);

  Stream stream(taught_model());
  for (int pass = 0; pass < 2; ++pass) {
    std::vector<Event> one_by_one;
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (const Event& event : stream.push(clip.slice(frame, 1))) {
        CHECK(event.reported == frame);
        one_by_one.push_back(event);
      }
      CHECK(stream.push(clip.slice(frame, 1)).empty());  // a repeated number
      CHECK_THROWS_AS(stream.push(std::vector<float>(7)), Error);
    }
    for (const Event& event : stream.finish()) one_by_one.push_back(event);
    CHECK(one_by_one == events);
  }
}

TEST_CASE("stream: with no detector, an event's score is the model's for its frames") {
  const Clip& clip = new_recording().clip;
  CHECK_THROWS_AS(Stream(plain_model(), Spotting::early), Error);
  const auto events = streamed(clip, plain_model());
  CHECK(segment(plain_model(), clip).events == events);
  REQUIRE(!events.empty());
  for (const Event& event : events) {
    const auto ranking = plain_model()
                             .predict(clip.slice(static_cast<int>(event.start),
                                                 static_cast<int>(event.end - event.start + 1)))
                             .ranking;
    const auto own = std::find_if(ranking.begin(), ranking.end(),
                                  [&](const ClassScore& one) { return one.label == event.label; });
    CHECK(own->score == event.score);
  }
}

TEST_CASE("stream: size, place and heading do not matter") {
  Clip moved = new_recording().clip;
  for (std::size_t i = 0; i < moved.coordinates.size(); i += 3) {
    float* point = &moved.coordinates[i];
    const float x = point[0];
    point[0] = 1000 * point[2] + 500;
    point[1] *= 1000;
    point[2] = -1000 * x;
  }
  const auto events = streamed(new_recording().clip);
  const auto others = streamed(moved);
  REQUIRE(others.size() == events.size());
  for (std::size_t i = 0; i < events.size(); ++i) {
    CHECK(others[i].label == events[i].label);
    CHECK(std::abs(others[i].end - events[i].end) <= 1);
  }
}

TEST_CASE("stream: leaving the view ends an action; a brief loss does not") {
  Recording recording = new_recording();
  const Event span = streamed(recording.clip).at(1);
  const auto middle = (span.start + span.end) / 2;
  hide_frames(recording.clip, middle, middle + 2);
  hide_frames(recording.clip, span.end + 1, recording.clip.frames - 1);
  const auto events = Stream(taught_model()).push(recording.clip);
  REQUIRE(events.size() == 2);
  CHECK(events[1].label == span.label);
  CHECK(events[1].start < middle);
  CHECK(events[1].reported <= span.end + 30);
}

TEST_CASE("stream: dropped frames and hidden joints are ridden out") {
  const Recording& whole = new_recording();
  Random random(3);
  Stream stream(taught_model());
  std::vector<std::string> labels;
  for (int frame = 0; frame < whole.clip.frames; ++frame) {
    if (random.uniform() < 0.4) continue;
    Clip one = whole.clip.slice(frame, 1);
    one.point(0, 0, static_cast<int>(random.below(20)))[0] = NAN;
    for (const Event& event : stream.push(one)) labels.push_back(event.label);
  }
  int found = 0;
  for (const auto& span : whole.spans)
    found += std::count(labels.begin(), labels.end(), span.label) == 1;
  CHECK(found >= 3);
  CHECK(labels.size() <= 6);
}

TEST_CASE("stream: learning depends on neither threads nor order, and leaves predictions alone") {
  auto recordings = recordings_of(known_actions, 1, 2);
  auto clips = synthesise_clips({.classes = 5, .subjects = 2});
  const Model first = learn_stream(plain_model(), recordings, {.threads = 1});
  const Model first_spliced = learn_stream(plain_model(), ClipSpan(clips), {.threads = 1});
  std::reverse(recordings.begin(), recordings.end());
  std::reverse(clips.begin(), clips.end());
  CHECK(!first.state().streaming.entries().empty());
  CHECK(learn_stream(plain_model(), recordings, {.threads = 3}).state().streaming ==
        first.state().streaming);
  CHECK(learn_stream(plain_model(), ClipSpan(clips), {.threads = 3}).state().streaming ==
        first_spliced.state().streaming);
  CHECK(first.predict(clips[0]).score == plain_model().predict(clips[0]).score);
}

TEST_CASE("stream: a still bystander changes no event, nor any event's score") {
  const Clip& clip = new_recording().clip;
  const SynthOptions with_pairs{.classes = 6, .paired_classes = 1, .subjects = 5};
  const auto clips = synthesise(with_pairs);
  const Model of_pairs = learn_stream(train(*clips, preset("sck")), *clips);
  for (const Model& model : {taught_model(), spliced_model(), plain_model(), of_pairs}) {
    const auto events = streamed(clip, model);
    CHECK(events.size() >= 3);
    for (int way = 0; way < 4; ++way) CHECK(streamed(with_bystander(clip, way), model) == events);
  }
}

TEST_CASE("stream: two people who act give the same events in either order, and both are heard") {
  const Clip& one = new_recording().clip;
  const Clip other = synthesise_recording(known_actions, 8, 2).clip;
  const auto events = streamed(joined_by(one, other, true));
  CHECK(streamed(joined_by(one, other, false)) == events);
  for (std::size_t i = 1; i < events.size(); ++i) CHECK(events[i - 1].end < events[i].start);
  const auto alone = streamed(one);
  const auto is_first_persons = [&](const Event& event) {
    return std::ranges::count(alone, event) > 0;
  };
  CHECK(std::ranges::any_of(events, is_first_persons));
  CHECK_FALSE(std::ranges::all_of(events, is_first_persons));
}

TEST_CASE("stream: neither a still bystander nor the order of people changes what is learnt") {
  const auto learnt = [](const auto& data) {
    return learn_stream(plain_model(), data).state().streaming;
  };
  auto recordings = recordings_of(known_actions, 1, 2);
  const Record from_recordings = learnt(recordings);
  for (int way = 0; way < 4; ++way)
    recordings[way].clip = with_bystander(recordings[way].clip, way);
  CHECK(learnt(recordings) == from_recordings);

  auto clips = synthesise_clips({.classes = 5, .subjects = 2});
  const Record from_clips = learnt(ClipSpan(clips));
  for (std::size_t i = 0; i < clips.size(); ++i)
    clips[i] = with_bystander(clips[i], static_cast<int>(i % 4));
  CHECK(learnt(ClipSpan(clips)) == from_clips);

  const auto both_acting = [&](bool first) {
    auto own = recordings_of(known_actions, 1, 1);
    for (auto& [clip, spans] : own) clip = joined_by(clip, new_recording().clip, first);
    return learnt(own);
  };
  CHECK(both_acting(true) == both_acting(false));
}

TEST_CASE("stream: recordings too long for the memory are learnt from as clips") {
  std::vector<Recording> recordings;
  const auto ten = recordings_of(known_actions, 1, 5);
  for (int copy = 0; copy < 25; ++copy) std::ranges::copy(ten, std::back_inserter(recordings));
  std::string warning;
  const RunOptions run{.memory = 130'000'000,
                       .on_warning = [&](const std::string& text) { warning = text; }};
  const Model model = learn_stream(plain_model(), recordings, run);
  CHECK(mentions(warning, "background is not learnt"));
  CHECK(evaluate_stream(model, recordings_of(known_actions, 6, 9)).counts.f1() >= 0.6);
}

TEST_CASE("stream: a lazy source is loaded twice to learn from, and once to evaluate on") {
  struct Counted final : ClipSource {
    const ClipSource* takes = nullptr;
    mutable std::atomic<std::size_t> loads = 0;

    LayoutPtr layout() const override { return takes->layout(); }
    std::span<const ClipInfo> infos() const override { return takes->infos(); }
    Clip clip(std::size_t index) const override {
      ++loads;
      return takes->clip(index);
    }
  };
  struct Lazy final : RecordingSource {
    std::shared_ptr<const RecordingSource> all;
    Counted counted;

    explicit Lazy(std::span<const Recording> recordings) : all(source_of(recordings)) {
      counted.takes = &all->takes();
    }
    const ClipSource& takes() const override { return counted; }
    std::span<const LabelledSpan> spans(std::size_t index) const override {
      return all->spans(index);
    }
  };
  auto recordings = recordings_of(known_actions, 1, 2);
  for (const bool background : {true, false}) {
    for (auto& [clip, spans] : recordings) {
      for (std::size_t i = 0; !background && i < spans.size(); ++i) {
        spans[i].start = i == 0 ? 0 : spans[i - 1].end + 1;
        if (i + 1 == spans.size()) spans[i].end = clip.frames - 1;
      }
    }
    const Lazy lazy(recordings);
    const Model model = learn_stream(plain_model(), lazy);
    CHECK_FALSE(model.state().streaming.entries().empty());
    CHECK(lazy.counted.loads == 2 * recordings.size());
    CHECK(evaluate_stream(model, lazy).counts.actions == 20);
    CHECK(lazy.counted.loads == 3 * recordings.size());
  }
}

TEST_CASE("stream: the recipe sets each stage, and its grid is searched on held-out subjects") {
  const auto with = [](const std::vector<std::string>& settings) {
    const Model model = train(synthesise_clips(known_actions), preset("sck").with(settings));
    CHECK(model.choices() == plain_model().choices());
    return learn_stream(model, recordings_of(known_actions, 1, 5));
  };
  const Clip& clip = new_recording().clip;
  CHECK(streamed(clip, with({"sequence.verdict.oddness=0"})).empty());
  CHECK(streamed(clip, with({"sequence.decoder.eagerness=-10"})).empty());

  // So strong a ridge keeps every score near its mean.
  const Model tuned = with({"tune.sequence.learner.ridge=[1e6, 0.03, 9e5]"});
  CHECK(tuned.choices().back() == Choice{"sequence.learner.ridge", "0.03"});
  CHECK(tuned.recipe() == preset("sck"));
  CHECK(tuned.state().streaming == taught_model().state().streaming);
  for (const char* bad : {"tune.sequence.learner.ridge=[1, 0]", "tune.sequence.people=[1, 2]",
                          "sequence.decoder.kind=guess", "sequence.decoder.cost=[]"})
    CHECK_THROWS_AS(preset("sck").with({bad}), UsageError);
}

TEST_CASE("stream: the detector is saved with the model, and checked when it is used") {
  const ScratchFolder folder;
  save(taught_model(), folder / "model.h5");
  CHECK(streamed(new_recording().clip, load_model(folder / "model.h5")) ==
        streamed(new_recording().clip));

  for (const auto& entry : taught_model().state().streaming.entries()) {
    ModelState state = taught_model().state();
    state.streaming.put(entry.first, Array<double>{{2}, {1, 1}});
    const Model damaged(std::make_shared<const ModelState>(std::move(state)));
    CHECK(mentions(error_of([&] { const Stream stream(damaged); }),
                   entry.first.substr(entry.first.rfind('/') + 1)));
  }
}

TEST_CASE("stream: evaluation counts hits, misses and false alarms") {
  Recording recording = new_recording();
  const auto events = streamed(recording.clip);
  REQUIRE(events.size() >= 3);
  recording.spans = {{events[0].label, events[0].start, events[0].end},
                     {events[0].label, events[1].start, events[1].end},
                     {events[2].label, events[2].end - 1, events[2].end},
                     {"unheard of", events[2].start, events[2].end}};
  const StreamEvaluation evaluation = evaluate_stream(taught_model(), {&recording, 1});
  const auto count = static_cast<double>(events.size());
  CHECK(evaluation.counts.recall() == doctest::Approx(1.0 / 3));
  CHECK(evaluation.counts.precision() == doctest::Approx(1 / count));
  CHECK(evaluation.counts.f1() == doctest::Approx(2 / (3 + count)));
  CHECK(evaluation.false_alarms_a_minute ==
        doctest::Approx((count - 1) * 1800 / (recording.clip.frames - 1)));
  REQUIRE(evaluation.delays.size() == 1);
  CHECK(evaluation.delays[0] * 30 == doctest::Approx(events[0].reported - events[0].end));
  CHECK_THROWS_AS(evaluate_stream(taught_model(), {&recording, 1}, 0), UsageError);
}

}  // namespace skelkern::testing
