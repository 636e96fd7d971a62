#include "open/files/harvest.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/unicode.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "open/frames/gaps.hpp"
#include "open/frames/mending.hpp"
#include "open/habits.hpp"
#include "open/labels/side_table.hpp"

namespace skelkern {
namespace {

constexpr std::size_t usual_spool_budget = 256U << 20;
constexpr std::size_t most_notes = 64;

template <class T>
void move_onto(std::vector<T>& all, std::vector<T>& more) {
  all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

bool has_body(const Clip& clip) {
  if (clip.frames > 0 && !clip.scores.empty()) return true;
  return std::any_of(clip.coordinates.begin(), clip.coordinates.end(),
                     [](float value) { return !std::isnan(value); });
}

std::string why_no_body(const Space& space, const ReadOptions& options) {
  if (!space.faint) return "no body in any frame";
  return fmt::format(
      "no body in any frame, as every confidence is below {}; ‹min_confidence› lowers that",
      least_confidence(options));
}

}  // namespace

void Harvest::note(Note added) {
  if (notes.size() < most_notes && std::find(notes.begin(), notes.end(), added) == notes.end()) {
    notes.push_back(std::move(added));
  }
}

void Harvest::skip_row(Skipped row) {
  warnings.push_back(fmt::format("{}: {}; skipped", row.name, row.reason));
  skipped.push_back(std::move(row));
}

void Harvest::absorb(Harvest other) {
  move_onto(pieces, other.pieces);
  move_onto(skipped, other.skipped);
  move_onto(warnings, other.warnings);
  move_onto(damaged, other.damaged);
  for (auto& added : other.notes) note(std::move(added));
  move_onto(files, other.files);
  posture.add(other.posture);
  timed = timed || other.timed;
  if (usual_up.empty()) usual_up = other.usual_up;
  if (first_refusal.empty()) first_refusal = std::move(other.first_refusal);
}

ReadingRules::ReadingRules(const ReadOptions& given, const RunOptions& run, bool cut_spans)
    : ReadingRules(given, run, cut_spans,
                   load_layout_option(given.layout, given.encoding, LayoutSource::user)) {}

ReadingRules::ReadingRules(const ReadOptions& given, const RunOptions& run, bool cut_spans,
                           LayoutOption layout)
    : options(given),
      cut(cut_spans),
      up(given.up.empty() ? nullptr : &up_axis(given.up)),
      metres(given.units.empty() ? 0 : metres_in(given.units)),
      attaches_hands(!given.habits.contains(habits::hands_apart)),
      usual_rate(number_in(habit(given.habits, habits::usual_rate)).value_or(0)),
      memory(memory_allowance(run)),
      windows(given),
      layouts(std::move(layout)),
      spool(std::make_shared<Spool>(std::min(usual_spool_budget, memory / 8), memory)) {
  check_encoding(given.encoding);
  if (!given.pattern.empty()) pattern.emplace(composed(given.pattern));
  if (given.frames_per_row < 0)
    fail<UsageError>("‹frames_per_row› is {}; expected 1 or more", given.frames_per_row);
  if (given.rate != 0 && !(given.rate >= 1e-3 && given.rate <= 1e6)) {
    fail<UsageError>("‹rate› is {}; expected frames a second, above 0", given.rate);
  }
  if (given.min_confidence && !(*given.min_confidence >= 0 && *given.min_confidence <= 100)) {
    fail<UsageError>("‹min_confidence› is {}; expected 0 to 1, or to 100 for percentages",
                     *given.min_confidence);
  }
}

const UpAxis* ReadingRules::stated_up(const Space& space) const {
  if (up != nullptr || space.up.empty() || options.habits.contains(habits::given_up)) return up;
  return &up_axis(space.up);
}

Posture::Verdict ReadingRules::judge_up(const Posture& posture, std::string_view usual,
                                        int axes) const {
  if (options.habits.contains(habits::y_first) && posture.along("-x") > 0.6)
    return posture.judge("-x", axes, true);
  const auto trained = habit(options.habits, habits::usual_up);
  if (trained.empty() || up_axis(trained).from[1] >= axes) return posture.judge(usual, axes);
  return posture.judge(trained, axes, options.habits.contains(habits::lies_down));
}

void Collector::add(Clip clip, const Space& space) { add(Recording{std::move(clip)}, space); }

void Collector::add(Recording recording, const Space& space) {
  collect(std::move(recording), space, rules_.options.stills);
}

void Collector::add_stills(Recording recording, const Space& space) {
  collect(std::move(recording), space, rules_.options.window.empty());
}

void Collector::collect(Recording recording, const Space& space, bool stills) {
  Clip& whole = recording.clip;
  identify(recording);
  if (!origin_.fields.label.empty()) recording.spans.clear();
  convert(whole, space);
  if (!has_body(whole)) {
    if (rules_.side_table) rules_.side_table->pass_over(whole, origin_.path);
    return drop(whole.name, why_no_body(space, rules_.options));
  }
  if (rules_.side_table && !label(recording)) return;
  const UpAxis* up = rules_.stated_up(space);
  if (up == nullptr) {
    harvest_.posture.add(Posture(whole));
    harvest_.usual_up = space.usual_up;
  } else {
    note("up axis",
         fmt::format("{}, {}", up->name, up == rules_.up ? "as given" : "as in this format"));
  }
  Piece piece{.origin = origin_.name, .up = up, .guessed = space.guessed};
  if (!rules_.cut) {
    piece.spans = std::move(recording.spans);
    return store(std::move(whole), std::move(piece));
  }
  piece.still = stills;
  if (recording.spans.empty()) return keep(std::move(whole), piece);
  for (const auto& span : recording.spans) {
    Clip clip = cut_span(whole, span);
    if (has_body(clip)) {
      keep(std::move(clip), piece);
    } else {
      drop(fmt::format("{}@{}-{}", whole.name, span.start, span.end),
           fmt::format("no body in the frames labelled {}", span.label));
    }
  }
}

// False if the side table leaves nothing of the recording.
bool Collector::label(Recording& recording) {
  auto outcome = rules_.side_table->apply(recording, origin_.path);
  if (!outcome) {
    drop(recording.clip.name, "it has no row in " + rules_.options.labels.string());
    return false;
  }
  note("labels", outcome->how);
  move_onto(harvest_.warnings, outcome->warnings);
  for (auto& row : outcome->skipped) harvest_.skip_row(std::move(row));
  return outcome->labelled;
}

void Collector::identify(Recording& recording) const {
  Clip& clip = recording.clip;
  const std::string& encoding = rules_.options.encoding;
  if (clip.name.empty()) clip.name = origin_.name;
  if (!origin_.fields.label.empty()) clip.label = origin_.fields.label;
  if (!origin_.fields.subject.empty()) clip.subject = origin_.fields.subject;
  if (!origin_.fields.recording.empty()) clip.recording = origin_.fields.recording;
  if (!is_utf8(origin_.name)) fail_to_decode(origin_.shown, "the name", encoding);
  std::vector texts{&clip.name, &clip.label, &clip.subject, &clip.recording};
  for (auto& span : recording.spans) texts.push_back(&span.label);
  for (auto* text : texts) {
    if (!is_utf8(*text)) fail_to_decode(origin_.shown, "a name or label", encoding);
    *text = composed(*text);
  }
}

void Collector::convert(Clip& clip, const Space& space) {
  check_limit(origin_.shown, clip.frames, limits::frames, "frames in one recording");
  if (const auto wild = mask_wild_values(clip); wild.count > 0) {
    warn(fmt::format("{}: {} is infinite or beyond {:g} in frame {} of {}, and counts as missing{}",
                     origin_.shown, clip.layout->joints[wild.joint], limits::coordinate,
                     clip.frame_number(wild.frame), clip.name,
                     wild.count > 1 ? fmt::format(", as do {} more", wild.count - 1) : ""));
  }
  if (rules_.attaches_hands && !space.finished) attach_hands(clip);
  const double metres = rules_.metres > 0 ? rules_.metres : space.metres;
  if (metres > 0 && metres != 1) {
    for (float& value : clip.coordinates) value = static_cast<float>(value * metres);
  }
  note("units", metres == 0   ? "not stated, and left as they are"
                : metres == 1 ? "metres"
                              : fmt::format("{} m, turned into metres", metres));
  harvest_.timed = harvest_.timed || !clip.times.empty();
  const double rate =
      rules_.options.rate == 0 && clip.times.empty() ? rules_.usual_rate : rules_.options.rate;
  if (rate > 0) {
    clip.times.resize(clip.frames);
    for (int frame = 0; frame < clip.frames; ++frame)
      clip.times[frame] = static_cast<double>(clip.frame_number(frame)) / rate;
  }
}

void Collector::keep(Clip clip, Piece piece) {
  if (!piece.still && !rules_.windows.wanted()) return store(std::move(clip), std::move(piece));
  piece.take = clip.name;
  (piece.still ? Windows::stills() : rules_.windows).cut(clip, origin_.shown, [&](Clip window) {
    if (has_body(window)) return store(std::move(window), piece);
    skip(window.name, piece.still ? "no body in this frame" : "no body in this window");
  });
}

void Collector::store(Clip clip, Piece piece) {
  piece.ticket = rules_.spool->put(std::move(clip));
  harvest_.pieces.push_back(std::move(piece));
}

void Collector::drop(const std::string& name, const std::string& reason) {
  const bool named = origin_.shown.find(name) != std::string::npos;
  auto message = fmt::format("{}: {}{}", origin_.shown, named ? "" : name + ": ", reason);
  warn(message + "; skipped");
  skip(name, reason);
  if (harvest_.first_refusal.empty()) harvest_.first_refusal = std::move(message);
}

void Collector::skip(std::string name, std::string reason) {
  harvest_.skipped.push_back({std::move(name), std::move(reason)});
}

void Collector::warn(std::string message) { harvest_.warnings.push_back(std::move(message)); }

void Collector::note(std::string topic, std::string text) {
  harvest_.note({std::move(topic), std::move(text)});
}

}  // namespace skelkern
