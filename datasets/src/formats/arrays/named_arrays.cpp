#include "formats/arrays/named_arrays.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "codecs/npy_header.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/words.hpp"
#include "formats/arrays/array_pieces.hpp"
#include "formats/tables/roles.hpp"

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

// `X_train`, `Xtrain` and `trainX` all give `train` and `x`, in some order.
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

bool is_list(const StoredArray& array) { return squeezed(array.shape).size() <= 1; }

// The place of the 1 in each row, or nothing for a row of zeros. Empty if the array is not so.
std::vector<std::string> one_hot_labels(const StoredArray& array) {
  if (array.is_text || array.shape.size() != 2 || array.count() == 0) return {};
  const auto values = array.numbers();
  const auto width = static_cast<std::ptrdiff_t>(array.shape[1]);
  std::vector<std::string> labels;
  for (auto row = values.begin(); row != values.end(); row += width) {
    const auto one = std::find(row, row + width, 1.0F) - row;
    if (std::count(row, row + width, 0.0F) + (one < width ? 1 : 0) != width) return {};
    labels.push_back(one < width ? std::to_string(one) : "");
  }
  return std::ranges::count(labels, "") == std::ssize(labels) ? std::vector<std::string>() : labels;
}

std::vector<std::string> texts_for_samples(const StoredArray& array) {
  array.check();
  if (!is_list(array)) return one_hot_labels(array);
  return each_of(array.texts(),
                 [](const auto& text) { return std::string(unless_missing(trimmed(text))); });
}

std::size_t count_of_values(const StoredArray& list) {
  return list.problem.empty() ? distinct(list.texts()).size() : 0;
}

bool counts_an_axis(std::size_t count, const StoredArray& array) {
  return count == 1 || std::ranges::count(array.shape, count) > 0;
}

// Beside labels that are numbers, a list of words of another length names the classes.
std::vector<std::string> labels_among(std::vector<const StoredArray*> lists,
                                      const StoredArray& array, Sink& sink) {
  std::ranges::stable_sort(lists, {}, [&](const StoredArray* list) {
    return std::pair(list->shape.empty() || !counts_an_axis(list->shape[0], array), list->is_text);
  });
  std::vector<std::string> labels;
  for (const StoredArray* list : lists) {
    if (!labels.empty() && !list->problem.empty()) continue;
    const auto texts = texts_for_samples(*list);
    if (labels.empty()) {
      labels = texts;
      sink.note("labels", "from the array " + std::string(base_name(list->name)));
    } else if (list->is_text && texts.size() != labels.size()) {
      const auto is_named = [&](const std::string& label) {
        const double number = number_in(label).value_or(-1);
        return number >= 0 && number < static_cast<double>(texts.size());
      };
      if (!std::ranges::all_of(labels, is_named)) continue;
      for (auto& label : labels) label = texts[static_cast<std::size_t>(*number_in(label))];
    } else if (texts.size() == labels.size()) {
      std::set<std::pair<std::string, std::string>> pairs;
      for (std::size_t i = 0; i < labels.size(); ++i) pairs.emplace(labels[i], texts[i]);
      if (pairs.size() != std::set(labels.begin(), labels.end()).size() ||
          pairs.size() != std::set(texts.begin(), texts.end()).size()) {
        fail(
            "{}: the labels could be {} or {}, which disagree; leave one out with "
            "‹columns=skip={}›",
            array.where, lists.front()->name, list->name, base_name(list->name));
      }
      labels = texts;
    }
  }
  return labels;
}

// For what no array beside it says.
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
    if (chosen_array_role(key, choices) != ArrayRole::none ||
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

// Each frame may have its own label.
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

std::string described(const StoredArray& array) {
  return array.problem.empty() ? fmt::format("{} {}", array.name, shape_text(array.shape))
                               : array.name;
}

// Boxes, bones and cameras have only a few numbers to a row.
bool may_hold_joints(const StoredArray& array) {
  constexpr std::size_t fewest_values = 6;
  const auto shape = squeezed(array.shape);
  return !array.is_text && shape.size() >= 2 && array.count() > 0 &&
         array.count() / shape[0] >= fewest_values;
}

// `pose` and `left_hand` are of the same frames, but `take1` and `take2`, or `X_train` and
// `X_test`, are not.
void check_are_of_other_frames(const std::vector<const StoredArray*>& arrays,
                               const InputFile& file) {
  const auto has_role = [](const StoredArray* array) {
    const auto words = words_of_array(base_name(array->name));
    return parse_array_name(base_name(array->name), {}).role != ArrayRole::none ||
           std::ranges::any_of(words, [](const auto& word) {
             return is_one_of(word, "hand hands face body left right lh rh");
           });
  };
  // Stacks under names of the user's own are classes.
  if (std::ranges::none_of(arrays, has_role) && squeezed(arrays.front()->shape).size() > 3) return;
  std::set<std::string> kinds;
  for (const StoredArray* array : arrays) {
    if (array->shape[0] != arrays.front()->shape[0]) return;
    auto words = words_of_array(base_name(array->name));
    std::erase_if(words, [&](const std::string& word) {
      return is_one_of(word, "train test val valid dev") ||
             (number_in(word) && words.back() != "d");
    });
    kinds.insert(joined(words));
  }
  if (kinds.size() < 2) return;
  if (std::ranges::all_of(arrays, [](auto* array) { return is_one_of(array->name, "x y z"); }))
    fail("{}: each axis has an array of its own; save numpy.stack([x, y, z], axis=-1)",
         file.shown());
  fail("{}: the joints could be in {}; choose with ‹columns=joint={}›", file.shown(),
       first_few(each_of(arrays, [](auto* array) { return described(*array); }), 6, " or "),
       arrays.front()->name);
}

// numpy.savez(file, X, y) gives its arrays only numbers. The nth list goes with the nth stack, as
// in X, y, X, y and in X, X, y, y.
void name_by_places(std::span<const StoredArray> arrays, const InputFile& file,
                    std::vector<ArrayName>& names) {
  constexpr std::size_t most_lone_labels = 8;  // more numbers that all differ are times or ids
  std::vector<std::size_t> lists;
  std::vector<std::size_t> stacks;
  for (std::size_t at = 0; at < arrays.size(); ++at) {
    if (!has_shape(arrays[at].name, "arr_#") || names[at].chosen) return;
    const StoredArray& array = arrays[at];
    if (!is_list(array)) {
      (stacks.empty() || one_hot_labels(array).empty() ? stacks : lists).push_back(at);
    } else if (!stacks.empty() && (array.is_text || array.count() <= most_lone_labels ||
                                   count_of_values(array) < array.count())) {
      lists.push_back(at);
    }
  }
  if (lists.empty() || stacks.empty()) return;
  if (lists.size() != stacks.size()) {
    fail("{}: its arrays have no names: {}; say which holds the labels, as in ‹columns=label={}›",
         file.shown(), first_few(each_of(arrays, described)), arrays[lists.front()].name);
  }
  for (std::size_t pair = 0; pair < lists.size(); ++pair) {
    names[stacks[pair]] = {ArrayRole::joints, std::to_string(pair)};
    names[lists[pair]] = {ArrayRole::labels, std::to_string(pair)};
  }
}

}  // namespace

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

bool Companions::add(const StoredArray& array, const ArrayName& name) {
  const auto fits = [&] {
    switch (name.role) {
      case ArrayRole::labels:
        return is_list(array) || !one_hot_labels(array).empty();
      case ArrayRole::subjects:
      case ArrayRole::recordings:
        return is_list(array) && (!name.must_vary || count_of_values(array) > 1);
      case ArrayRole::confidences:
        return !array.is_text && array.shape.size() > 1;
      case ArrayRole::rate:
        return !array.is_text && array.problem.empty() && array.count() == 1;
      default:
        return name.role == ArrayRole::joint_names && array.is_text && is_list(array);
    }
  };
  if (!fits()) return false;
  if (name.chosen) arrays_.erase({name.role, ""});
  arrays_.emplace(std::pair(name.role, name.part), array);
  return true;
}

std::vector<const StoredArray*> Companions::of_role(ArrayRole role, const std::string& part,
                                                    bool alone) const {
  auto [first, last] = arrays_.equal_range({role, part});
  if (first == last && alone) std::tie(first, last) = arrays_.equal_range({role, ""});
  std::vector<const StoredArray*> found;
  for (; first != last; ++first) found.push_back(&first->second);
  return found;
}

ArrayFacts Companions::facts_for(const StoredArray& array, const ArrayName& name, bool alone,
                                 Sink& sink) const {
  ArrayFacts facts;
  auto lists = of_role(ArrayRole::labels, name.part, alone);
  if (!lists.empty() && !name.part.empty()) {  // the names of the classes, for every part
    for (const StoredArray* shared : of_role(ArrayRole::labels, "", false)) {
      if (shared->is_text && shared != lists.front()) lists.push_back(shared);
    }
  }
  facts.labels = labels_among(lists, array, sink);
  if (!facts.labels.empty() && !counts_an_axis(facts.labels.size(), array)) {
    fail(
        "{}: an array of shape {}, but {} has {} labels; expected one for each clip or frame. "
        "‹columns=skip={}› leaves them out",
        array.where, shape_text(array.shape), lists.front()->name, facts.labels.size(),
        base_name(lists.front()->name));
  }
  for (const StoredArray* list : of_role(ArrayRole::subjects, name.part, alone)) {
    facts.subjects = texts_for_samples(*list);
    sink.note("subjects", "from the array " + std::string(base_name(list->name)));
  }
  for (const StoredArray* list : of_role(ArrayRole::recordings, name.part, alone)) {
    facts.recordings = texts_for_samples(*list);
    sink.note("recordings", "from the array " + std::string(base_name(list->name)));
  }
  if (array.shape.size() > 2 && (array.shape.back() == 2 || array.shape.back() == 3)) {
    const auto shape = squeezed({array.shape.begin(), array.shape.end() - 1});
    for (const StoredArray* rated : of_role(ArrayRole::confidences, name.part, alone)) {
      if (squeezed(rated->shape) == shape) facts.confidences = rated;
    }
  }
  for (const StoredArray* rate : of_role(ArrayRole::rate, name.part, true))
    facts.rate = rate->numbers().front();
  for (const StoredArray* names : of_role(ArrayRole::joint_names, name.part, true)) {
    if (letters_of(names->name) != "names") facts.joints = names->texts();
  }
  return facts;
}

void read_named_arrays(std::span<const StoredArray> arrays, const InputFile& file,
                       const Reading& reading, Sink& sink) {
  const auto& choices = reading.options().columns;
  if (auto whole = joined_pieces(arrays, file.shown())) {
    whole->facts.name = without_extension(file.name);
    add_attributes_of_pieces(*whole, choices, sink);
    return deliver_array(whole->array, whole->facts, reading, sink);
  }
  auto names =
      each_of(arrays, [&](const auto& one) { return parse_array_name(one.name, choices); });
  name_by_places(arrays, file, names);
  const bool joints_chosen = std::ranges::any_of(
      names, [](const ArrayName& name) { return name.chosen && name.role == ArrayRole::joints; });
  auto order = first_places(arrays.size());
  std::ranges::stable_sort(order, {}, [&](auto at) { return names[at].chosen; });
  Companions companions;
  std::vector<const StoredArray*> clips;
  std::vector<std::string> unused;
  for (const std::size_t at : order) {
    const ArrayName& name = names[at];
    if (companions.add(arrays[at], name)) continue;
    if (name.role == ArrayRole::joints) arrays[at].check();
    if (name.role != ArrayRole::skip && name.chosen == joints_chosen &&
        may_hold_joints(arrays[at])) {
      clips.push_back(&arrays[at]);
    } else {
      unused.push_back(arrays[at].name);
    }
  }
  if (clips.empty()) {
    for (const auto& array : arrays) array.check();
    fail<StrayFile>("{}: no array of frames × joints × axes or frames × values; it holds {}",
                    file.shown(), arrays.empty() ? "none" : first_few(each_of(arrays, described)));
  }
  check_are_of_other_frames(clips, file);
  if (!unused.empty()) sink.note("not used", first_few(unused));
  for (const StoredArray* array : clips) {
    const bool alone = clips.size() == 1;
    auto facts = companions.facts_for(*array, names[array - arrays.data()], alone, sink);
    add_attributes(*array, choices, facts, sink);
    facts.name = std::string(without_extension(file.name)) + (alone ? "" : '/' + array->name);
    deliver_array(*array, facts, reading, sink);
  }
}

}  // namespace skelkern
