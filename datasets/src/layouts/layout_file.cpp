#include "layouts/layout_file.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "layouts/anatomy.hpp"
#include "layouts/joint_map.hpp"
#include "layouts/upright.hpp"

namespace skelkern {
namespace {

std::vector<int> joints_named(const Settings& settings, std::string_view key,
                              const Settings::Words& names, const Layout& layout) {
  std::vector<int> joints;
  for (const auto& name : names) {
    const auto joint = layout.find(name);
    if (!joint)
      settings.reject(key, fmt::format("names from `joints`, which lacks {}", excerpt(name)));
    joints.push_back(*joint);
  }
  return joints;
}

std::vector<std::vector<int>> joint_lists(const Settings& settings, std::string_view key,
                                          const Layout& layout) {
  std::vector<std::vector<int>> lists;
  for (const auto& item : settings.alternatives(key)) {
    if (!item.starts_with('[')) settings.reject(key, R"(lists of names, like [["a", "b"]])");
    const auto names =
        Settings::parse(fmt::format("{} = {}", key, item), layout.name).words(key, {}, {});
    lists.push_back(joints_named(settings, key, names, layout));
  }
  return lists;
}

// Joints that a built-in layout has bring their roles with them.
Layout starting_layout(const Settings::Words& joints, int axes) {
  const auto known = recognise_names(joints, axes);
  if (known) return *select_joints(*known->layout, known->places);
  Layout layout = *make_layout({.name = "given", .axes = axes, .joints = joints});
  layout.parents.clear();
  return layout;
}

void read_links(const Settings& settings, const Layout& named, Layout& layout) {
  if (settings.has("bones")) {
    layout.parents.assign(layout.joints.size(), -1);
    for (const auto& chain : joint_lists(settings, "bones", named)) {
      for (std::size_t i = 1; i < chain.size(); ++i) {
        int& parent = layout.parents[chain[i]];
        if (parent >= 0 && parent != chain[i - 1]) {
          settings.reject("bones",
                          fmt::format("chains from parent to child, with one parent for {}",
                                      layout.joints[chain[i]]));
        }
        parent = chain[i - 1];
      }
    }
  }
  if (!settings.has("mirror")) return;
  layout.mirror.resize(layout.joints.size());
  std::iota(layout.mirror.begin(), layout.mirror.end(), 0);
  for (const auto& pair : joint_lists(settings, "mirror", named)) {
    if (pair.size() != 2) settings.reject("mirror", "pairs of names");
    layout.mirror[pair[0]] = pair[1];
    layout.mirror[pair[1]] = pair[0];
  }
}

LayoutPtr read_layout(const Settings& settings, const InputFile& file, int axes) {
  const auto joints = settings.words("joints", {}, {});
  if (joints.empty()) {
    fail(R"({}: no joints are listed; expected a line like joints = ["nose", "tail"])",
         file.shown());
  }
  check_limit(file.shown(), joints.size(), limits::joints, "joints");
  Layout layout = starting_layout(joints, axes);
  layout.name = settings.word("name", base_name(without_extension(file.name)), {});
  const Layout named = *make_layout({.name = file.shown(), .joints = joints});
  layout.joints = named.joints;
  read_links(settings, named, layout);
  for (const auto& [key, role] : {std::pair{"centre", &Layout::centre},
                                  {"left", &Layout::left},
                                  {"right", &Layout::right},
                                  {"limbs", &Layout::limbs},
                                  {"detail", &Layout::detail}}) {
    if (settings.has(key))
      layout.*role = joints_named(settings, key, settings.words(key, {}, {}), named);
  }
  if (layout.left.size() != layout.right.size()) {
    settings.reject(settings.has("left") ? "left" : "right",
                    "as many joints in `left` as in `right`");
  }
  return make_layout(with_inferred_roles(std::move(layout)));
}

// The TOML parser recurses once for each level, so these are counted first.
void check_toml_size(const InputFile& file, std::string_view text) {
  check_limit(file.shown(), text.size(), 1U << 20, "bytes in a layout file");
  for (const auto line : split(text, '\n')) {
    const auto key = line.substr(0, line.find('#'));
    check_limit(file.shown(), std::count(key.begin(), key.end(), '.'), limits::joints,
                "dots in one line");
  }
}

}  // namespace

LayoutFile parse_layout_file(const InputFile& file) {
  std::string storage;
  const auto text = decode_text(file, storage);
  check_toml_size(file, text);
  const auto settings = Settings::parse(text, file.shown());
  const Settings::Words roles{"time", "frame", "label", "subject", "clip", "body", "skip"};
  LayoutFile described{
      .values = settings.words("values", {}, {"x", "y", "z", "confidence", "skip"}),
      .before = settings.words("before", {}, roles),
      .after = settings.words("after", {}, roles)};
  const auto count = [&](const char* value) {
    return std::count(described.values.begin(), described.values.end(), value);
  };
  const bool listed = !described.values.empty();
  const int axes = settings.integer("axes", listed && count("z") == 0 ? 2 : 3, {2, 3});
  if (listed && (count("x") != 1 || count("y") != 1 || count("z") != axes - 2)) {
    settings.reject("values", "each of the axes once");
  }
  described.layout = read_layout(settings, file, axes);
  if (settings.has("up")) {
    described.space.up = up_axis(settings.word("up", "y", {"y", "-y", "z", "-z", "x", "-x"})).name;
  }
  if (settings.has("units")) {
    described.space.metres = metres_in(settings.word("units", "m", {"m", "cm", "mm", "in"}));
  }
  settings.reject_unread();
  return described;
}

}  // namespace skelkern
