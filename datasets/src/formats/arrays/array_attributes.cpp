#include "formats/arrays/array_attributes.hpp"

#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "formats/arrays/array_names.hpp"
#include "formats/tables/roles.hpp"

namespace skelkern {

void add_attributes(const StoredArray& array, const std::vector<std::string>& choices,
                    ArrayFacts& facts, Sink& sink) {
  if (!array.attributes) return;
  const auto attributes = array.attributes();
  // Of a column's words, such as `pose` and `user`, many mean something else among a file's notes.
  constexpr std::string_view plain_words =
      "label class action activity gesture behaviour behavior exercise subject participant signer";
  std::vector<std::string> keys;
  for (const auto& [key, text] : attributes) {
    const auto words = words_of_array(key);
    if (parse_array_name(key, choices).chosen ||
        (!words.empty() && is_one_of(words.front(), plain_words)))
      keys.push_back(key);
  }
  const ColumnRoles roles(keys, choices);
  const auto take = [&](Role role, const char* topic, std::vector<std::string>& texts) {
    if (!texts.empty() || !roles.has(role)) return;
    const std::string& key = keys[roles.find(role)];
    texts.emplace_back(unless_missing(trimmed(attributes.at(key))));
    sink.note(topic, "from the attribute " + key);
  };
  take(Role::label, "labels", facts.labels);
  take(Role::subject, "subjects", facts.subjects);
  for (const auto& [key, text] : attributes) {
    if (facts.rate == 0 && is_one_of(letters_of(key), "fps framerate"))
      facts.rate = number_in(text).value_or(0);
  }
}

void add_attributes_of_pieces(JoinedArray& whole, const std::vector<std::string>& choices,
                              Sink& sink) {
  ArrayFacts& all = whole.facts;
  for (const StoredArray* piece : whole.pieces) {
    ArrayFacts own;
    add_attributes(*piece, choices, own, sink);
    all.rate = own.rate;
    all.labels.push_back(own.labels.empty() ? "" : own.labels.front());
    all.subjects.push_back(own.subjects.empty() ? "" : own.subjects.front());
  }
  for (auto* texts : {&all.labels, &all.subjects}) {
    if (all.frame_numbers.empty() || distinct(*texts).size() == 1)
      texts->resize(texts->front().empty() ? 0 : 1);
  }
}

}  // namespace skelkern
