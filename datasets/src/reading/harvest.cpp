#include "reading/harvest.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "base/fail.hpp"
#include "input/limits.hpp"
#include "reading/side_table.hpp"
#include "text/encoding.hpp"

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

// One unknown axis makes the whole joint missing.
void check_coordinates(Clip& clip, std::string_view where) {
  const auto sound = [](float value) {
    return std::abs(value) <= static_cast<float>(limits::coordinate);
  };
  auto& values = clip.coordinates;
  if (std::count_if(values.begin(), values.end(), sound) == std::ssize(values))
    return;  // vectorises
  const int axes = clip.layout->axes;
  for (auto odd = values.begin();
       (odd = std::find_if_not(odd, values.end(), sound)) != values.end();) {
    const auto point = odd - (odd - values.begin()) % axes;
    if (!std::isnan(*odd)) {
      const auto place = (point - values.begin()) / axes;
      fail("{}: {} is at {} in frame {} of {}; the limit is {}", where,
           clip.layout->joints[place % clip.layout->size()], *odd,
           clip.frame_number(static_cast<int>(place / clip.layout->size() % clip.frames)),
           clip.name, limits::coordinate);
    }
    odd = std::fill_n(point, axes, std::numeric_limits<float>::quiet_NaN());
  }
}

}  // namespace

void Harvest::note(Note added) {
  if (notes.size() < most_notes && std::find(notes.begin(), notes.end(), added) == notes.end()) {
    notes.push_back(std::move(added));
  }
}

void Harvest::absorb(Harvest other) {
  move_onto(pieces, other.pieces);
  move_onto(skipped, other.skipped);
  move_onto(warnings, other.warnings);
  move_onto(damaged, other.damaged);
  for (auto& added : other.notes) note(std::move(added));
  posture.add(other.posture);
  if (usual_up.empty()) usual_up = other.usual_up;
  if (first_refusal.empty()) first_refusal = std::move(other.first_refusal);
}

ReadingRules::ReadingRules(const ReadOptions& given, const RunOptions& run, bool cut_spans)
    : options(given),
      cut(cut_spans),
      up(given.up.empty() ? nullptr : &up_axis(given.up)),
      metres(given.units.empty() ? 0 : metres_in(given.units)),
      windows(given),
      layouts(given.layout),
      spool(std::make_shared<Spool>(
          run.memory == 0 ? usual_spool_budget : std::min(usual_spool_budget, run.memory / 8))) {
  if (!given.pattern.empty()) pattern.emplace(given.pattern);
  if (given.rate != 0 && !(given.rate >= 1e-3 && given.rate <= 1e6)) {
    fail<UsageError>("--rate is {}; expected frames a second, above 0", given.rate);
  }
  if (given.min_confidence && !(*given.min_confidence >= 0 && *given.min_confidence <= 100)) {
    fail<UsageError>("--min-confidence is {}; expected 0 to 1, or to 100 for percentages",
                     *given.min_confidence);
  }
}

void Collector::add(Clip clip, const Space& space) { add(Recording{std::move(clip)}, space); }

void Collector::add(Recording recording, const Space& space) {
  Clip& whole = recording.clip;
  identify(whole);
  if (!origin_.fields.label.empty()) recording.spans.clear();
  convert(whole, space);
  if (!has_body(whole)) return drop(whole.name, "no body in any frame");
  if (rules_.side_table) {
    const auto how = rules_.side_table->apply(recording, origin_.path);
    if (!how) return drop(whole.name, "it has no row in " + rules_.options.labels.string());
    note("labels", *how);
  }
  const UpAxis* up = rules_.up != nullptr || space.up.empty() ? rules_.up : &up_axis(space.up);
  if (up == nullptr) {
    harvest_.posture.add(Posture(whole));
    harvest_.usual_up = space.usual_up;
  } else {
    note("up axis",
         fmt::format("{}, {}", up->name, up == rules_.up ? "as given" : "as in this format"));
  }
  if (!rules_.cut) return store(std::move(whole), {.spans = std::move(recording.spans), .up = up});
  if (recording.spans.empty()) return keep(std::move(whole), up);
  for (const auto& span : recording.spans) {
    Clip clip = cut_span(whole, span);
    if (has_body(clip)) {
      keep(std::move(clip), up);
    } else {
      drop(fmt::format("{}@{}-{}", whole.name, span.start, span.end),
           fmt::format("no body in the frames labelled {}", span.label));
    }
  }
}

void Collector::identify(Clip& clip) const {
  if (clip.name.empty()) clip.name = origin_.name;
  if (!origin_.fields.label.empty()) clip.label = origin_.fields.label;
  if (!origin_.fields.subject.empty()) clip.subject = origin_.fields.subject;
  if (!origin_.fields.recording.empty()) clip.recording = origin_.fields.recording;
  for (auto* text : {&clip.name, &clip.label, &clip.subject, &clip.recording}) {
    *text = as_utf8(*text);
  }
}

void Collector::convert(Clip& clip, const Space& space) {
  check_limit(origin_.shown, clip.frames, limits::frames, "frames in one recording");
  check_coordinates(clip, origin_.shown);
  const double metres = rules_.metres > 0 ? rules_.metres : space.metres;
  if (metres > 0 && metres != 1) {
    for (float& value : clip.coordinates) value = static_cast<float>(value * metres);
  }
  note("units", metres == 0   ? "not stated, and left as they are"
                : metres == 1 ? "metres"
                              : fmt::format("{} m, turned into metres", metres));
  if (rules_.options.rate > 0) {
    clip.times.resize(clip.frames);
    for (int frame = 0; frame < clip.frames; ++frame) {
      clip.times[frame] = static_cast<double>(clip.frame_number(frame)) / rules_.options.rate;
    }
  }
}

void Collector::keep(Clip clip, const UpAxis* up) {
  if (!rules_.windows.wanted()) return store(std::move(clip), {.up = up});
  for (auto& window : rules_.windows.cut(clip, origin_.shown)) {
    if (has_body(window)) {
      store(std::move(window), {.take = clip.name, .up = up});
    } else {
      skip(window.name, "no body in this window");
    }
  }
}

void Collector::store(Clip clip, Piece piece) {
  piece.origin = as_utf8(origin_.name);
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
