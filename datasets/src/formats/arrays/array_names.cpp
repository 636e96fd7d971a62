#include "formats/arrays/array_names.hpp"

#include <array>

#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/vocabulary.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {
namespace {

// Of several words in a name, that of the earliest line counts: `keypoint_scores` are no joints.
constexpr std::array<std::pair<ArrayRole, std::string_view>, 7> array_role_words{{
    {ArrayRole::skip, "bbox bboxes box boxes image images img mean std min max mask masks"},
    {ArrayRole::labels, "y label labels target targets class classes action actions"},
    {ArrayRole::subjects,
     "subject subjects group groups participant participants signer signers user users"},
    {ArrayRole::confidences, "score scores conf confs confidence confidences visibility"},
    {ArrayRole::rate, "fps rate framerate"},
    {ArrayRole::joint_names, "names bodyparts"},
    {ArrayRole::joints,
     "x data sequences samples features keypoint keypoints kpts landmarks joint joints pose poses "
     "skeleton skeletons coordinates coords"},
}};

ArrayRole chosen_array_role(std::string_view name, const std::vector<std::string>& choices) {
  for (const std::string_view choice : choices) {
    const auto equals = choice.find('=');
    if (letters_of(choice.substr(equals + 1)) != letters_of(name)) continue;
    const Role role = meaning_of(choice.substr(0, equals)).role;
    if (role == Role::label) return ArrayRole::labels;
    if (role == Role::subject || role == Role::person) return ArrayRole::subjects;
    if (role == Role::recording) return ArrayRole::recordings;
    return role == Role::joint ? ArrayRole::joints : ArrayRole::skip;
  }
  return ArrayRole::none;
}

}  // namespace

std::vector<std::string> words_of_array(std::string_view name) {
  std::vector<std::string> words;
  const auto canonical = canonical_joint_name(name);
  for (auto word : split(canonical, '_')) {
    if (word.size() > 3 && (word[0] == 'x' || word[0] == 'y') &&
        is_one_of(word.substr(1), "train test val valid")) {
      words.emplace_back(word.substr(0, 1));
      word.remove_prefix(1);
    }
    if (!is_one_of(word, "id ids array")) words.emplace_back(word);
  }
  return words;
}

ArrayName parse_array_name(std::string_view name, const std::vector<std::string>& choices) {
  auto words = words_of_array(name);
  ArrayName parsed{chosen_array_role(name, choices)};
  parsed.chosen = parsed.role != ArrayRole::none;
  for (const auto& line : array_role_words) {
    // `pred_boxes` are boxes, but `box_jump` is not.
    if (line.first == ArrayRole::skip && (words.empty() || !is_one_of(words.back(), line.second)))
      continue;
    const auto taken =
        std::erase_if(words, [&](const std::string& word) { return is_one_of(word, line.second); });
    if (taken > 0 && parsed.role == ArrayRole::none) parsed.role = line.first;
  }
  // These are parts of many names, such as `person_count`, and mean something only alone.
  if (parsed.role == ArrayRole::none && words.size() == 1) {
    if (is_one_of(words[0], "person actor actors performer performers patient patients"))
      return {.role = ArrayRole::subjects, .must_vary = true};
    if (is_one_of(words[0], "video videos recording recordings session sessions"))
      return {.role = ArrayRole::recordings, .must_vary = true};
  }
  if (!parsed.chosen) parsed.part = joined(words, "_");
  return parsed;
}

}  // namespace skelkern
