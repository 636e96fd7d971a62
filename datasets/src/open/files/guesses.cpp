#include "open/files/guesses.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "layouts/catalogue.hpp"
#include "open/habits.hpp"

namespace skelkern {
namespace {

constexpr double clear_lead = 0.08;
constexpr double most_unsteady = 0.17;

struct Candidate {
  LayoutPtr layout{};
  BodyCheck check;
  std::vector<BodyFit> fits{};
  BodyFit usual{};
};

// The reader's layout, then each other that has as many values in a frame.
std::vector<Candidate> candidates_for(const LayoutPtr& own, bool with_rivals) {
  std::vector<Candidate> candidates{{own, BodyCheck(*own)}};
  if (!with_rivals) return candidates;
  for (const auto& known : known_layouts()) {
    for (const int axes : {2, 3}) {
      if (known.layout->name == own->name || known.layout->size() * axes != own->size() * own->axes)
        continue;
      const auto layout = whole_layout(known.layout, axes, {}, {}).layout;
      candidates.push_back({layout, BodyCheck(*layout)});
    }
  }
  return candidates;
}

// How many frames a row seems to hold: its joints then come round again, hardly moved.
int frames_within_row(const Clip& clip) {
  const int joints = clip.layout->size();
  const int axes = clip.layout->axes;
  const auto row =
      std::span(clip.coordinates).subspan(clip.frames / 2 * joints * axes, joints * axes);
  for (int period = 3; 3 * period <= joints; ++period) {
    if (joints % period == 0 && 4 * usual_step(row, axes, period) < usual_step(row, axes, 1))
      return joints / period;
  }
  return 1;
}

// A pair may embrace. Three or four in an array are more often clips, unless each has its own
// place.
void check_people(const Guesses& guessed, int people, const Layout& layout, const BodyFit& fit,
                  const std::string& shown) {
  const double least_apart = guessed.people_in_array && people > 2 ? 0.35 : 0.12;
  const bool too_many_hands = guessed.people_in_array && people > 2 && layout.find("thumb_cmc");
  if (!(fit.apart < least_apart) && !too_many_hands) return;
  if (guessed.people_in_array) {
    fail(
        "{}: the array's first axis could count clips or people, and its bodies look more like "
        "clips; give ‹axes=clips,frames,joints,values› or ‹axes=people,frames,joints,values›",
        shown);
  }
  if (guessed.people_in_row) {
    fail(
        "{}: the joints come several times in a row, for frames or for people, but their bodies "
        "are all on one spot; give ‹frames_per_row=N› for frames, or ‹frames_per_row=1› for people",
        shown);
  }
}

// A clip that plainly has another layout than the rest must not be outvoted.
void check_agreement(const Candidate& chosen, std::span<const Candidate> candidates,
                     std::span<const Piece* const> pieces, const std::string& shown) {
  for (const auto& other : candidates) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const double misshapen = other.fits[i].misshapen;
      if (!(misshapen < plainly_a_body && chosen.fits[i].misshapen > misshapen + 0.3)) continue;
      fail(
          "{}: {} has the proportions of {}, but other files have those of {}; read them apart, or "
          "name one with ‹layout›",
          shown, pieces[i]->origin, other.layout->name, chosen.layout->name);
    }
  }
}

// Numbers whose bones change at random show no body under any reading, and so speak against none.
// But a long row of them with no clock may as well be many frames of a few joints.
bool speaks_for_nothing(const Candidate& own, double best, const Guesses& guessed) {
  constexpr int two_hands = 42;
  return std::isnan(own.usual.misshapen) ||
         (!(own.usual.unsteady < most_unsteady) && best > plainly_a_body &&
          !(guessed.frame_a_row && own.layout->size() > two_hands));
}

// `best` is how misshapen the least misshapen candidate is.
const Candidate& choose_layout(std::span<const Candidate> candidates, double best,
                               const Guesses& guessed, bool trusted, const std::string& shown) {
  const Candidate& own = candidates.front();
  if (speaks_for_nothing(own, best, guessed)) return own;
  constexpr std::size_t clips_in_a_set = 5;
  const bool may_be_end_on = own.fits.size() < clips_in_a_set && own.usual.unsteady < most_unsteady;
  const double most_misshapen = may_be_end_on ? most_misshapen_clip : most_misshapen_set;
  std::vector<std::string> passed;
  const Candidate* last = &own;
  for (const auto& candidate : candidates) {
    const double limit = &candidate == &own ? most_misshapen : most_misshapen_set;
    if (!(candidate.usual.misshapen < std::min(limit, best + clear_lead))) continue;
    passed.push_back(candidate.layout->name);
    last = &candidate;
  }
  if (passed.size() == 1) return *last;
  if (trusted) return own;
  const auto what = fmt::format("{} joints with no names", own.layout->size());
  if (!passed.empty())
    fail("{}: {} fit {} alike; say which with ‹layout›", shown, what, joined(passed, " and "));
  fail(
      "{}: {} would be {} by their number, but have the proportions of no body or hand in that "
      "order; say what they are with ‹layout› (a name, a TOML file, or plain){}",
      shown, what, own.layout->name,
      guessed.frame_a_row ? ", or give ‹frames_per_row=N› if a row holds a whole clip" : "");
}

}  // namespace

std::string check_guesses(const Harvest& harvest, const ReadingRules& rules,
                          const std::string& shown) {
  const auto is_guessed = [](const Piece& piece) {
    const Guesses& guessed = piece.guessed;
    return !piece.cuts.empty() && (guessed.layout || guessed.frame_a_row || guessed.people_in_row ||
                                   guessed.people_in_array);
  };
  const auto first = std::ranges::find_if(harvest.pieces, is_guessed);
  if (first == harvest.pieces.end()) return {};
  std::size_t clips = 0;
  for (const Piece& piece : harvest.pieces) clips += piece.cuts.size();
  std::vector<const Piece*> sample;
  std::vector<Cut> cuts;
  std::size_t seen = 0;
  for (const Piece& piece : std::span(first, harvest.pieces.end())) {
    for (const Cut& cut : piece.cuts) {
      if (seen++ % sample_stride(clips) != 0 || !is_guessed(piece) ||
          *piece.clip().layout != *first->clip().layout)
        continue;
      sample.push_back(&piece);
      cuts.push_back(cut);
    }
  }
  Guesses guessed = first->guessed;

  auto candidates = candidates_for(first->clip().layout, guessed.layout);
  std::vector<int> frames_in_rows;
  int people = 1;
  for (std::size_t i = 0; i < sample.size(); ++i) {
    const Piece* piece = sample[i];
    const Clip clip = rules.spool->get(piece->ticket, cuts[i].first, cuts[i].count);
    for (auto& candidate : candidates) candidate.fits.push_back(candidate.check(clip));
    people = std::max(people, clip.people);
    frames_in_rows.push_back(piece->guessed.frame_a_row ? frames_within_row(clip) : 1);
    guessed.people_in_array = guessed.people_in_array || piece->guessed.people_in_array;
  }
  double best = HUGE_VAL;
  for (auto& candidate : candidates) {
    candidate.usual = usual_fit(candidate.fits);
    best = std::fmin(best, candidate.usual.misshapen);
  }

  const bool is_one_body = guessed.layout && best < plainly_a_body;
  std::ranges::sort(frames_in_rows);
  if (const int frames = frames_in_rows[sample.size() / 2]; frames > 1 && !is_one_body) {
    fail(
        "{0}: the joints of a row come round {1} times, as if it held a whole clip; give "
        "‹frames_per_row={1}› if it does, or else ‹frames_per_row=1›",
        shown, frames);
  }
  check_people(guessed, people, *first->clip().layout, candidates.front().usual, shown);
  if (!guessed.layout) return {};
  // A model's own layout, in files like those that it learnt from, gives way only to a better one.
  const InputHabits& trained = rules.options.habits;
  const bool trusted = habit(trained, habits::joints) == first->clip().layout->name &&
                       (trained.contains(habits::form) || is_of_first_release(trained));
  const Candidate& chosen = choose_layout(candidates, best, guessed, trusted, shown);
  check_agreement(chosen, candidates, sample, shown);
  return &chosen == &candidates.front() ? "" : chosen.layout->name;
}

std::vector<BodyFit> sampled_fits(const ClipSource& clips) {
  const BodyCheck check(*clips.layout());
  std::vector<BodyFit> fits;
  for (std::size_t index = 0; index < clips.size(); index += sample_stride(clips.size()))
    fits.push_back(check(clips.clip(index)));
  return fits;
}

}  // namespace skelkern
