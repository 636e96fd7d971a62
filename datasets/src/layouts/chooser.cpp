#include "layouts/chooser.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "codecs/files/inputs.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "layouts/anatomy.hpp"
#include "layouts/catalogue.hpp"
#include "layouts/numbered_joints.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern {
namespace {

JointMap new_layout(Layout layout, std::string_view where, std::string grounds) {
  const int axes = layout.axes;
  try {
    return whole_layout(make_layout(with_inferred_roles(std::move(layout))), axes,
                        {.usual_up = axes == 2 ? "-y" : ""}, std::move(grounds));
  } catch (const Error& error) {
    fail("{}: {}", where, error.what());
  }
}

std::vector<std::string> plain_names(std::size_t count) {
  std::vector<std::string> names;
  names.reserve(count);
  for (std::size_t joint = 0; joint < count; ++joint)
    names.push_back(fmt::format("joint_{}", joint));
  return names;
}

}  // namespace

LayoutOption load_layout_option(const std::string& option, const std::string& encoding,
                                LayoutSource source) {
  LayoutOption layout{.spelt_out = option, .plain = option == "plain", .source = source};
  if (option.empty() || layout.plain) return layout;
  if (const auto* known = find_known_layout(option)) {
    layout.file = {known->layout, known->space};
    return layout;
  }
  if (option.find('\n') != std::string::npos) {
    layout.file = parse_layout_file({.name = "custom", .bytes = option});
    return layout;
  }
  std::error_code absent;
  if (option.find_first_of("./") == std::string::npos && !std::filesystem::exists(option, absent)) {
    fail<UsageError>("‹layout› is {}; expected a TOML file, plain, or one of {}", excerpt(option),
                     joined(layout_names()));
  }
  const auto loaded = load_file(option, encoding);
  layout.file = parse_layout_file(loaded.file);
  std::string storage;
  layout.spelt_out = std::string(decode_text(loaded.file, storage)) + '\n';
  return layout;
}

JointMap LayoutChooser::given_map(int axes) const {
  const auto* why = source() == LayoutSource::user ? "as given"
                    : source() == LayoutSource::bodies
                        ? "by the bodies' proportions; ‹layout› overrides"
                        : "as the model's; ‹layout› overrides";
  return whole_layout(given().layout, axes, given().space,
                      fmt::format("{}, {}", given().layout->name, why));
}

Space LayoutChooser::completed(Space own) const {
  if (own.up.empty()) own.up = given().space.up;
  if (own.metres == 0) own.metres = given().space.metres;
  return own;
}

Space LayoutChooser::usual_space(const Layout& layout) const {
  if (given().layout) return given().space;
  const auto known = recognise_names(layout.joints, layout.axes);
  return known ? known->space : Space{.usual_up = layout.axes == 2 ? "-y" : ""};
}

JointMap LayoutChooser::by_names(const std::vector<std::string>& names, int axes,
                                 std::string_view where, const std::vector<int>& parents) const {
  consulted_ = true;
  if (names.empty()) fail("{}: no joints", where);
  check_limit(where, names.size(), limits::joints, "joints");
  std::tuple key{names, axes, parents};
  const std::lock_guard lock(mutex_);
  if (const auto known = chosen_.find(key); known != chosen_.end()) return known->second;
  return chosen_[std::move(key)] = choose_by_names(names, axes, where, parents);
}

JointMap LayoutChooser::choose_by_names(const std::vector<std::string>& names, int axes,
                                        std::string_view where,
                                        const std::vector<int>& parents) const {
  std::set<std::string> spellings;
  for (const auto& name : names) {
    if (!spellings.insert(canonical_joint_name(name)).second) {
      fail("{}: two joints are named {}", where, excerpt(name));
    }
  }
  const auto numbered = option_.plain ? std::nullopt : as_numbered(names);
  if (numbered && !(given().layout && given().layout->find(names.front()))) {
    return by_numbers(numbered->numbers, numbered->prefix, axes, where);
  }
  if (given().layout) return fit_given(names, axes, where);
  if (!option_.plain) {
    // A file's own bones say more than a likeness of names does.
    auto known = recognise_names(with_parts_named(names), axes);
    const bool whole =
        known && known->layout->size() == builtin_layout(known->layout->name)->size();
    if (whole || (known && parents.empty())) return std::move(*known);
  }
  return new_layout(
      {.name = "custom", .axes = axes, .joints = names, .parents = parents}, where,
      "no built-in layout; roles are inferred from the names, or set by ‹layout=FILE›");
}

JointMap LayoutChooser::fit_given(const std::vector<std::string>& names, int axes,
                                  std::string_view where) const {
  const Layout& layout = *given().layout;
  auto whole = given_map(axes);
  auto places =
      match_names(given().layout->find(names.front()) ? names : with_parts_named(names), layout);
  const auto stranger = std::find(places.begin(), places.end(), -1);
  const auto strangers = static_cast<std::size_t>(std::count(places.begin(), places.end(), -1));
  if (strangers == 0 || names.size() - strangers == layout.joints.size()) {
    if (strangers > 0)
      whole.grounds += fmt::format("; {} others in the file are left out", strangers);
    return part_of_layout(std::move(whole), std::move(places));
  }
  const auto agrees = [](int named, int counted) { return named < 0 || named == counted; };
  if (std::equal(places.begin(), places.end(), whole.places.begin(), whole.places.end(), agrees)) {
    whole.grounds += ", matched by order";
    return whole;
  }
  fail("{}: the joint {} is not in ‹layout={}›, which has {}", where,
       excerpt(names[stranger - places.begin()]), layout.name,
       joined(std::span(layout.joints).first(std::min(layout.size(), 40))));
}

JointMap LayoutChooser::by_numbers(const std::vector<int>& numbers, std::string_view prefix,
                                   int axes, std::string_view where) const {
  const auto [lowest, highest] = std::ranges::minmax(numbers);
  if (std::set(numbers.begin(), numbers.end()).size() < numbers.size()) {
    fail("{}: two joints have the same number", where);
  }
  const bool unbroken = lowest <= 1 && highest - lowest + 1 == static_cast<int>(numbers.size());
  const bool of_mediapipe =
      prefix.find("landmark") != std::string_view::npos || is_one_of(prefix, "l lm pose");
  JointMap whole;
  if (given().layout) {
    whole = by_count(given().layout->joints.size(), axes, where);
    if (highest >= whole.layout->size() + (lowest > 0 ? 1 : 0)) {
      fail("{}: there is a joint {}, but ‹layout={}› has {} joints", where, highest,
           whole.layout->name, whole.layout->size());
    }
  } else if (unbroken) {
    whole = by_count(numbers.size(), axes, where);
  } else if (of_mediapipe && highest > 21 && highest < 33) {
    whole = by_count(33, axes, where);
    whole.grounds = "mediapipe-pose, by their numbers";
  } else {
    fail("{}: the joints have numbers from {} to {}, with gaps; say whose they are with ‹layout›",
         where, lowest, highest);
  }
  auto places = numbers;
  if (unbroken || highest == whole.layout->size()) {
    for (int& place : places) place -= unbroken ? lowest : 1;
  }
  return part_of_layout(std::move(whole), std::move(places));
}

JointMap LayoutChooser::by_count(std::size_t count, int axes, std::string_view where,
                                 std::string_view usual) const {
  consulted_ = true;
  check_limit(where, count, limits::joints, "joints");
  if (given().layout) {
    if (given().layout->joints.size() != count) {
      fail("{}: {} joints, but ‹layout={}› has {}", where, count, given().layout->name,
           given().layout->size());
    }
    JointMap map = given_map(axes);
    map.space.guessed.layout =
        source() == LayoutSource::model ||
        (source() == LayoutSource::training && spelt_out() == map.layout->name);
    return map;
  }
  std::vector<std::string> candidates;
  for (const auto& known : known_layouts()) {
    const auto& name = known.layout->name;
    if (option_.plain || known.reordered || known.layout->joints.size() != count) continue;
    if (known.told_by_count || name == usual) {
      Space space = known.space;
      space.guessed.layout = true;
      return whole_layout(known.layout, axes, space,
                          fmt::format("{}, by their {}; ‹layout› overrides", name,
                                      name == usual ? "format" : "number"));
    }
    candidates.push_back(name);
  }
  if (!candidates.empty()) {
    fail(
        "{}: {} joints with no names could be {} or some other skeleton; say which with ‹layout› "
        "(a name, a TOML file, or plain)",
        where, count, joined(candidates));
  }
  return new_layout({.name = "plain", .axes = axes, .joints = plain_names(count)}, where,
                    "unnamed, so with no bones or sides; ‹layout=FILE› describes them");
}

}  // namespace skelkern
