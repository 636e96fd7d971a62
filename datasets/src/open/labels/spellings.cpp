#include <algorithm>
#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "open/labels/settling.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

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

void unify_spellings(Harvest& harvest) {
  std::vector<std::string*> labels;
  std::vector<std::string*> subjects;
  for (auto& piece : harvest.pieces) {
    subjects.push_back(&piece.clip().subject);
    labels.push_back(&piece.clip().label);
    for (auto& span : piece.spans) {
      if (span.label.empty()) span.label = piece.clip().label;
      labels.push_back(&span.label);
      subjects.push_back(&span.subject);
    }
  }
  unify(labels, plain_label, "labels", harvest);
  unify(subjects, plain_subject, "subjects", harvest);
}

}  // namespace skelkern
