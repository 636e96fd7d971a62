#include "skelkern/stream.hpp"

#include <utility>

#include <array>
#include "frame/line_input.hpp"
#include "frame/verb.hpp"
#include "options/output_path.hpp"
#include "options/spotting_options.hpp"
#include "output/console.hpp"
#include "output/table.hpp"
#include "pages/timeline.hpp"
#include "results/event_text.hpp"
#include "skelkern/conform.hpp"
#include "skelkern/frame_lines.hpp"
#include "skelkern/output.hpp"
#include "skelkern/segment.hpp"

namespace skelkern::cli {
namespace {

// Feeds lines to a stream, and reports those that are bad.
class LineStreamer {
 public:
  LineStreamer(const Model& model, const std::filesystem::path& path, const ReadOptions& options,
               Spotting spotting, const Job& job)
      : model_(model),
        job_(job),
        input_(path),
        lines_(model.layout(), options, input_.name()),
        stream_(model, spotting) {}

  void run() {
    for (std::string line; input_.next(line);) take(line);
    if (auto last = lines_.finish()) push(*last);
    print_events(stream_.finish(), job_.json, Spotting::live);
    if (bad_ > 0 && frames_ == 0) fail("{}: no line held a frame", input_.name());
    if (bad_ > 1) warn(fmt::format("{}: skipped {}", input_.name(), counted(bad_, "bad line")));
  }

 private:
  // Not through RunOptions, which remembers each warning: a stream may never end.
  static void warn(std::string_view message) { write_diagnostic("warning", message); }

  void take(std::string_view line) {
    ++line_;
    std::optional<Clip> frame;
    try {
      frame = lines_.feed(line);
    } catch (const Error& error) {
      if (!lines_.can_go_on()) throw;
      return skip(error.what());
    }
    if (frame) push(*frame);
  }

  void push(Clip& frame) {
    const std::string name = std::exchange(frame.name, fmt::format("{}:{}", input_.name(), line_));
    try {
      check_clip(frame);
    } catch (const Error& error) {
      return skip(error.what());
    }
    const std::array take{name, frame.subject, frame.recording};
    frame = conformed(frame, model_.layout());  // if this fails, it would for every line
    frame.name = name;
    // A name that differs in every row is that of a picture, and not of a recording.
    if (take != take_ && std::exchange(named_frames_, 0) > 1)
      print_events(stream_.finish(), job_.json, Spotting::live);
    take_ = take;
    ++named_frames_;
    ++frames_;
    print_events(stream_.push(frame), job_.json, Spotting::live);
  }

  void skip(std::string_view reason) {
    constexpr std::size_t most_named = 10;
    if (++bad_ <= most_named) return warn(fmt::format("{}; skipped", reason));
    if (bad_ < 10 * summed_) return;
    summed_ = bad_;
    warn(fmt::format("{} bad lines so far, the latest: {}", bad_, reason));
  }

  const Model& model_;
  const Job& job_;
  LineInput input_;
  FrameLines lines_;
  Stream stream_;
  std::array<std::string, 3> take_;
  std::size_t named_frames_ = 0;
  std::size_t line_ = 0;
  std::size_t frames_ = 0;
  std::size_t bad_ = 0;
  std::size_t summed_ = 10;  // the count of bad lines at the last warning
};

void stream_recordings(const Model& model, const std::filesystem::path& path,
                       const ReadOptions& options, Spotting spotting, const Job& job) {
  Stream stream(model, spotting);
  const Dataset data = open_dataset(path, options, job.run);
  const ClipSource& takes = data.recordings().takes();
  for (std::size_t take = 0; take < takes.size(); ++take) {
    clear_progress();
    const Clip clip = takes.clip(take);
    for (int frame = 0; frame < clip.frames; ++frame)
      print_events(stream.push(clip.slice(frame, 1)), job.json, spotting);
    print_events(stream.finish(), job.json, spotting);
  }
}

// Whether a table gives frames row by row; a long table, or one in UTF-16, must be read whole.
bool starts_with_a_frame(const Model& model, const std::filesystem::path& path,
                         const ReadOptions& options) {
  constexpr int lines_to_try = 100;
  LineInput input(path);
  FrameLines lines(model.layout(), options, input.name());
  std::string line;
  for (int tried = 0; tried < lines_to_try && input.next(line); ++tried) {
    try {
      if (lines.feed(line)) return true;
    } catch (const Error&) {
      if (!lines.can_go_on()) return false;
    }
  }
  return false;
}

bool is_read_by_line(const Model& model, const std::filesystem::path& path,
                     const ReadOptions& options) {
  if (path.empty() || is_other(path)) return true;
  if (!is_regular_file(path) || !options.format.empty() || !options.subjects.empty()) return false;
  const auto ending = path.extension();
  if (ending == ".jsonl" || ending == ".ndjson") return true;
  return (ending == ".csv" || ending == ".tsv" || ending == ".json") &&
         starts_with_a_frame(model, path, options);
}

void run_stream(Command& command) {
  std::filesystem::path model_path;
  std::filesystem::path path;
  std::filesystem::path page;
  bool early = false;
  bool evaluate = false;
  double overlap = 0;
  command.argument("MODEL.h5", &model_path, "A model written by 'skelkern train'");
  command.optional_argument(
      "FILE", &path, "Recordings in any format; without it, CSV rows or JSON lines from stdin");
  command.flag("--early", &early, "Also announce an action as soon as it is known to have begun");
  const Option evaluation =
      command.flag("--evaluate", &evaluate,
                   "Compare the events with FILE's labelled spans: F1, delay and false alarms");
  declare_overlap(command, overlap).needs(evaluation);
  command.option("--report", "PAGE.html", &page, "Also write a timeline to open in a browser")
      .needs(evaluation);
  const InputOptions input(command);
  command.example("model.h5 session.csv");
  command.example("model.h5 --early --json < frames.jsonl");
  command.example("model.h5 sessions/ --labels spans.csv --evaluate");
  const Job job = command.parse();

  const ReadOptions given = uncut(input.options());
  if (path == "-") path.clear();
  const bool piped = path.empty() || is_other(path);
  if (piped && !(given.subjects.empty() && given.format.empty() && given.labels.empty()))
    fail<UsageError>("--subjects, --format and --labels apply to files, not to a pipe");
  if (evaluate && path.empty())
    fail<UsageError>("--evaluate needs labelled recordings, not a pipe");
  check_output(command, page);
  const auto [model, options] = SpottingSetup(model_path, input, job.run);
  const Spotting spotting = early ? Spotting::early : Spotting::live;
  if (!evaluate) {
    return is_read_by_line(model, path, options)
               ? LineStreamer(model, path, options, spotting, job).run()
               : stream_recordings(model, path, options, spotting, job);
  }
  const Dataset data = open_dataset(path, options, job.run);
  data.check_not_replaced(page);
  const auto found = segment(model, data.recordings(), spotting, job.run);
  const EventTrial trial{score_events(found, overlap), overlap, spotting};
  if (!page.empty())
    write_file(page, pages::timeline_page(path.string(), data.recordings().takes(), found, trial,
                                          job.run));
  print_comparison(trial, found, path, job);
}

}  // namespace

extern const Verb stream_verb = {"Find actions in a live pipe or a long recording", run_stream};

}  // namespace skelkern::cli
