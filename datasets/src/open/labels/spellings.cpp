#include "open/labels/spellings.hpp"

#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

// `1.0` gives `1`, as a data frame writes whole numbers so once their column has a gap.
std::string_view without_zero_fraction(std::string_view text) {
  const auto point = text.find_first_not_of("0123456789");
  const bool whole = point != 0 && point != std::string_view::npos && text[point] == '.' &&
                     text.find_first_not_of('0', point + 1) == std::string_view::npos;
  return whole ? text.substr(0, point) : text;
}

std::string plain_subject(std::string_view subject) {
  std::string plain = folded(without_zero_fraction(trimmed(subject)));
  const auto number = plain.find_last_not_of("0123456789") + 1;
  const bool alone = plain.find_first_of("0123456789") == number;
  while (alone && number + 1 < plain.size() && plain[number] == '0') plain.erase(number, 1);
  return plain;
}

// Of several spellings, a number takes its plain form, and a word its commonest.
void unify(const std::vector<std::string*>& texts, std::string (*plain)(std::string_view),
           std::string_view kind, Harvest& harvest) {
  std::map<std::string, std::size_t> uses;
  for (const auto* text : texts) ++uses[*text];
  std::map<std::string, std::vector<std::string>> spellings;
  for (const auto& [text, count] : uses) spellings[plain(text)].push_back(text);
  std::map<std::string, std::string> changes;
  for (const auto& [form, own] : spellings) {
    if (own.size() < 2) continue;
    const auto commonest = std::max_element(
        own.rbegin(), own.rend(), [&](const auto& a, const auto& b) { return uses[a] < uses[b]; });
    const std::string& chosen = number_in(form) ? form : *commonest;
    for (const auto& text : own) changes[text] = chosen;
    harvest.warnings.push_back(
        fmt::format("the {} {} are all read as {}", kind, joined(own), chosen));
  }
  for (auto* text : texts) {
    if (const auto change = changes.find(*text); change != changes.end()) *text = change->second;
  }
}

}  // namespace

// The case of a lone letter may be what tells two classes apart.
std::string plain_label(std::string_view label) {
  label = without_zero_fraction(trimmed(label));
  return letters_in(label) == 1 ? std::string(label) : folded(label);
}

void unify_spellings(Harvest& harvest) {
  std::vector<std::string*> labels;
  std::vector<std::string*> subjects;
  for (auto& piece : harvest.pieces) {
    subjects.push_back(&piece.clip().subject);
    labels.push_back(&piece.clip().label);
    for (auto& span : piece.spans) labels.push_back(&span.label);
  }
  unify(labels, plain_label, "labels", harvest);
  unify(subjects, plain_subject, "subjects", harvest);
}

std::vector<std::size_t> places_of_subjects(std::span<const ClipInfo> infos,
                                            const std::vector<std::string>& subjects,
                                            const std::string& shown) {
  std::map<std::string, bool, std::less<>> found;
  for (const auto& subject : subjects) found[plain_subject(subject)] = false;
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
        "{}: ‹subjects› was given, but the clips have no subjects; ‹pattern› or ‹labels› can "
        "supply them",
        shown);
  }
  for (const auto& [subject, seen] : found) {
    if (seen) continue;
    fail("{}: ‹subjects› names {}, who has no clip; the subjects are {}", shown, excerpt(subject),
         joined(distinct(present)));
  }
  return places;
}

}  // namespace skelkern
