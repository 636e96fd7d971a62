#include "reading/identities.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "text/words.hpp"

namespace skelkern {
namespace {

// `1.0` gives `1`, as a data frame writes whole numbers so once their column has a gap.
std::string_view without_zero_fraction(std::string_view text) {
  const auto point = text.find_first_not_of("0123456789");
  const bool whole = point != 0 && point != std::string_view::npos && text[point] == '.' &&
                     text.find_first_not_of('0', point + 1) == std::string_view::npos;
  return whole ? text.substr(0, point) : text;
}

std::string_view plain_subject(std::string_view subject) {
  subject = without_zero_fraction(subject);
  if (subject.find_first_not_of("0123456789") != std::string_view::npos) return subject;
  while (subject.size() > 1 && subject[0] == '0') subject.remove_prefix(1);
  return subject;
}

// Texts with one plain form all take it, but only where it is spelt in several ways.
void unify_spellings(const std::vector<std::string*>& texts,
                     std::string_view (*plain)(std::string_view), std::string_view kind,
                     Harvest& harvest) {
  std::map<std::string, std::set<std::string>> spellings;
  for (const auto* text : texts) spellings[std::string(plain(*text))].insert(*text);
  std::erase_if(spellings, [](const auto& entry) { return entry.second.size() < 2; });
  for (auto* text : texts) {
    const auto found = spellings.find(std::string(plain(*text)));
    if (found != spellings.end()) *text = found->first;
  }
  for (const auto& [number, forms] : spellings) {
    const std::vector<std::string> listed(forms.begin(), forms.end());
    harvest.warnings.push_back(
        fmt::format("the {} {} are all read as {}", kind, joined(listed), number));
  }
}

void sort_by_name(std::vector<Piece>& pieces) {
  const auto before = [](const Piece& a, const Piece& b) {
    return natural_less(a.clip().name, b.clip().name);
  };
  if (!std::is_sorted(pieces.begin(), pieces.end(), before)) {
    std::stable_sort(pieces.begin(), pieces.end(), before);
  }
}

auto first_namesake(std::vector<Piece>& pieces) {
  return std::adjacent_find(pieces.begin(), pieces.end(), [](const Piece& a, const Piece& b) {
    return a.clip().name == b.clip().name;
  });
}

}  // namespace

void settle_names(Harvest& harvest, bool is_benchmark) {
  auto& pieces = harvest.pieces;
  sort_by_name(pieces);
  const auto twin = first_namesake(pieces);
  if (twin == pieces.end()) return;
  if (is_benchmark && twin->origin != (twin + 1)->origin) {
    fail("{} and {} are both the clip {}; name a folder that holds one copy", twin->origin,
         (twin + 1)->origin, twin->clip().name);
  }
  const bool one_file = std::all_of(pieces.begin(), pieces.end(), [&](const Piece& piece) {
    return piece.origin == twin->origin;
  });
  std::map<std::string, int> uses;
  for (auto& piece : pieces) {
    Clip& clip = piece.clip();
    if (!one_file && !is_benchmark && !clip.name.starts_with(piece.origin)) {
      if (clip.recording == recording_in_name(clip.name) && !clip.recording.empty()) {
        clip.recording = piece.origin + '/' + clip.recording;
      }
      clip.name = piece.origin + '/' + clip.name;
    }
    if (const int use = ++uses[clip.name]; use > 1) clip.name += fmt::format("~{}", use);
  }
  sort_by_name(pieces);
}

void settle_recordings(Harvest& harvest) {
  const auto& first = harvest.pieces.front();
  const std::string recording = first.clip().recording;
  bool several_takes = false;
  for (const auto& piece : harvest.pieces) {
    if (recording.empty() || piece.clip().recording != recording) return;
    several_takes = several_takes || piece.take.empty() || piece.take != first.take;
  }
  if (!several_takes || harvest.pieces.size() == 1) return;
  for (auto& piece : harvest.pieces) {
    piece.clip().recording = piece.take.empty() ? piece.clip().name : piece.take;
  }
  harvest.note({"recordings", "only one, so each labelled run in it counts as a recording"});
}

void settle_stills(Harvest& harvest) {
  std::map<std::string_view, std::set<std::string_view>> recordings;
  for (const auto& piece : harvest.pieces) {
    if (piece.still) recordings[piece.clip().label].insert(piece.clip().recording);
  }
  if (recordings.empty()) return;
  const auto lone =
      std::ranges::count_if(recordings, [](const auto& entry) { return entry.second.size() == 1; });
  const bool apart = 2 * lone >= std::ssize(recordings);
  for (auto& piece : harvest.pieces) {
    if (piece.still && apart) piece.clip().recording = piece.clip().name;
  }
  if (apart)
    std::erase_if(harvest.notes, [](const Note& note) { return note.topic == "recordings"; });
  harvest.note({"stills", apart ? "each frame is a clip, and counts as a recording"
                                : "each frame is a clip; those of one recording stay together"});
}

void drop_filtered_copies(Harvest& harvest) {
  constexpr std::string_view mark = "_filtered";
  const auto is_marked = [&](const Piece& piece) { return piece.origin.ends_with(mark); };
  if (std::ranges::none_of(harvest.pieces, is_marked)) return;
  std::set<std::string> origins;
  for (const auto& piece : harvest.pieces) origins.insert(piece.origin);
  std::set<std::string> copies;
  for (const auto& origin : origins) {
    const auto original = origin.substr(0, origin.rfind(mark));
    if (!origin.ends_with(mark) || !origins.contains(original)) continue;
    copies.insert(origin);
    harvest.skipped.push_back({origin, "a filtered copy of " + original});
  }
  std::erase_if(harvest.pieces, [&](const Piece& piece) { return copies.contains(piece.origin); });
}

void unify_numbers(Harvest& harvest) {
  std::vector<std::string*> labels;
  std::vector<std::string*> subjects;
  for (auto& piece : harvest.pieces) {
    subjects.push_back(&piece.clip().subject);
    labels.push_back(&piece.clip().label);
    for (auto& span : piece.spans) labels.push_back(&span.label);
  }
  unify_spellings(labels, without_zero_fraction, "labels", harvest);
  unify_spellings(subjects, plain_subject, "subjects", harvest);
}

void check_spellings(Harvest& harvest) {
  for (const auto field : {&ClipInfo::label, &ClipInfo::subject}) {
    std::set<std::string_view> texts;
    for (const auto& piece : harvest.pieces) texts.insert(piece.clip().*field);
    std::map<std::string, std::string_view> spellings;
    for (const auto text : texts) {
      const auto [known, added] = spellings.emplace(lower_case(trimmed(text)), text);
      if (added) continue;
      harvest.warnings.push_back(
          fmt::format("the {} {} and {} differ only in letter case or blanks, and are kept apart",
                      field == &ClipInfo::label ? "labels" : "subjects", excerpt(known->second),
                      excerpt(text)));
    }
  }
}

std::vector<std::size_t> places_of_subjects(std::span<const ClipInfo> infos,
                                            const std::vector<std::string>& subjects,
                                            const std::string& shown) {
  std::map<std::string, bool, std::less<>> found;
  for (const auto& subject : subjects) found[composed(plain_subject(trimmed(subject)))] = false;
  std::vector<std::size_t> places;
  std::vector<std::string> present;
  for (std::size_t place = 0; place < infos.size(); ++place) {
    if (!infos[place].subject.empty()) present.push_back(infos[place].subject);
    const auto wanted = found.find(plain_subject(infos[place].subject));
    if (wanted == found.end()) continue;
    wanted->second = true;
    places.push_back(place);
  }
  if (present.empty()) {
    fail(
        "{}: --subjects was given, but the clips have no subjects; --pattern or --labels can "
        "supply them",
        shown);
  }
  for (const auto& [subject, seen] : found) {
    if (seen) continue;
    fail("{}: --subjects names {}, who has no clip; the subjects are {}", shown, excerpt(subject),
         joined(distinct(present)));
  }
  return places;
}

}  // namespace skelkern
