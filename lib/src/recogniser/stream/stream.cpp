#include "skelkern/stream.hpp"

#include <deque>
#include <limits>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/stream/context.hpp"
#include "recogniser/stream/detector.hpp"
#include "recogniser/stream/history.hpp"
#include "recogniser/stream/judge.hpp"
#include "skeleton/wild_joints.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {

// Frames become ticks, ticks get scores, scores join into runs, and the model judges each run.
class Stream::State {
 public:
  explicit State(const Model& model)
      : model_(model),
        detector_(live::detector_of(model)),
        clock_(detector_.pace),
        follower_(model.layout(), detector_.pace),
        finder_(detector_.rules, detector_.pace.tick()),
        history_(1.5 * detector_.rules.longest + 2),
        context_size_(live::context_size(*model.layout())) {}

  const LayoutPtr& layout() const { return model_.layout(); }

  void push(const Clip& clip, int frame, std::vector<Event>& events) {
    const auto step = clock_.advance(clip, frame);
    if (step == live::FrameClock::Step::repeat) return;
    if (step == live::FrameClock::Step::next) latest_ = clock_.number();
    if (step == live::FrameClock::Step::restart || follower_.lost(clock_.now())) let_go(events);
    latest_ = clock_.number();
    Clip current = clip.slice(frame, 1);
    history_.add(current, latest_, clock_.now());  // mended once the frames after it are known
    wild_joints_.drop(current, 0);
    follower_.add(current, 0, clock_.now(), ticks_);
    score_ticks(detector_.pace.ahead(), events);
  }

  void finish(std::vector<Event>& events) {
    let_go(events);
    clock_ = live::FrameClock(detector_.pace);
  }

 private:
  // The body has gone: what it was doing is over.
  void let_go(std::vector<Event>& events) {
    score_ticks(0, events);
    std::vector<live::Run> ended;
    finder_.finish(ended);
    for (const auto& run : ended) report(run, events);
    follower_ = live::Follower(layout(), detector_.pace);
    wild_joints_ = {};
    history_.clear();
    ticks_.clear();
    scored_ = 0;
    spoken_until_ = -std::numeric_limits<double>::infinity();
  }

  void score_ticks(int ahead, std::vector<Event>& events) {
    std::vector<live::Run> ended;
    for (; scored_ + ahead < static_cast<int>(ticks_.size()); ++scored_)
      finder_.add(scores_at(scored_), ticks_[scored_].time, ended);
    if (const int stale = scored_ - detector_.pace.behind(); stale > 0) {
      ticks_.erase(ticks_.begin(), ticks_.begin() + stale);
      scored_ -= stale;
    }
    for (const auto& run : ended) report(run, events);
  }

  std::vector<float> scores_at(int tick) const {
    if (!detector_.learnt()) return {live::stir_at(ticks_, tick, detector_.pace)};
    const SerialBlas serial_blas;
    std::vector<float> context(context_size_);
    live::describe_context(ticks_, tick, detector_.pace, context);
    std::vector<float> scores(model_.classes().size());
    live::weigh_kernels(detector_.weights, detector_.landmarks.kernels(std::move(context)), scores);
    return scores;
  }

  void report(const live::Run& run, std::vector<Event>& events) {
    if (spoken_until_ > (run.start + run.end) / 2) return;
    const double start = std::max(run.onset, spoken_until_ + 1e-6);
    Clip clip = history_.between(start, run.end);
    if (clip.frames < 2) return;
    mend_wild_joints(clip);
    const auto verdict = live::judge(model_, detector_, run, clip);
    if (!verdict) return;
    spoken_until_ = run.end;
    events.push_back({verdict->label, verdict->score, clip.frame_numbers.front(),
                      clip.frame_numbers.back(), latest_, clip.name});
  }

  Model model_;
  live::Detector detector_;
  live::FrameClock clock_;
  WildJointFilter wild_joints_;
  live::Follower follower_;
  live::RunFinder finder_;
  live::History history_;
  std::size_t context_size_;
  std::vector<live::Tick> ticks_;
  int scored_ = 0;  // how many of `ticks_`
  std::int64_t latest_ = 0;
  double spoken_until_ = -std::numeric_limits<double>::infinity();
};

Model heeding_times(const Model& model, const RunOptions& run) {
  const live::Pace pace = live::detector_of(model).pace;
  if (pace.heeds_times) return model;
  run.warn(
      fmt::format("the model was trained without times, so its training is taken to be at {:.0f} "
                  "frames a second; training with ‹rate› says otherwise",
                  1 / pace.frame));
  ModelState state = model.state();
  state.streaming.put_number("heeds_times", 1);
  return Model(std::make_shared<const ModelState>(std::move(state)));
}

Stream::Stream(const Model& model) : state_(std::make_unique<State>(model)) {}
Stream::Stream(Stream&&) noexcept = default;
Stream& Stream::operator=(Stream&&) noexcept = default;
Stream::~Stream() = default;

std::vector<Event> Stream::push(const Clip& frames) {
  check_clip(frames);
  if (frames.layout != state_->layout()) return push(conformed(frames, state_->layout()));
  std::vector<Event> events;
  for (int frame = 0; frame < frames.frames; ++frame) state_->push(frames, frame, events);
  return events;
}

std::vector<Event> Stream::push(std::span<const float> coordinates) {
  const LayoutPtr& layout = state_->layout();
  const std::size_t pose = layout->joints.size() * layout->axes;
  if (coordinates.size() % pose != 0) {
    fail("a frame has {} coordinates; expected {} for each person: {} joints of {} axes",
         coordinates.size(), pose, layout->size(), layout->axes);
  }
  Clip frame(layout, std::max(static_cast<int>(coordinates.size() / pose), 1), 1);
  std::copy(coordinates.begin(), coordinates.end(), frame.coordinates.begin());
  return push(frame);
}

std::vector<Event> Stream::finish() {
  std::vector<Event> events;
  state_->finish(events);
  return events;
}

}  // namespace skelkern
