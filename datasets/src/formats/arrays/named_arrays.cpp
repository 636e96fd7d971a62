#include "formats/arrays/named_arrays.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "codecs/npy_header.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/words.hpp"
#include "formats/arrays/array_attributes.hpp"

namespace skelkern {
namespace {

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
