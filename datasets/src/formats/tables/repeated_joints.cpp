#include "formats/tables/repeated_joints.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <fmt/core.h>
#include "base/text.hpp"
#include "codecs/text/words.hpp"
#include "layouts/anatomy.hpp"
#include "skelkern/layout.hpp"

namespace skelkern {
namespace {

constexpr std::size_t least_joints = 3;

RepeatedJoints::Kind kind_of_tag(std::string_view tag) {
  const auto word = tag.substr(0, tag.find('_'));
  if (word.size() == tag.size()) return RepeatedJoints::Kind::unknown;
  if (is_one_of(word, "f fr frame t time step timestep")) return RepeatedJoints::Kind::frames;
  return is_one_of(word,
                   "p person people body skeleton id player user actor subject dancer animal "
                   "individual mouse rat")
             ? RepeatedJoints::Kind::people
             : RepeatedJoints::Kind::unknown;
}

// A creature may have many legs or fingers, but has only one of these.
bool is_only_of_its_kind(const std::string& joint) {
  return is_one_of(anatomical_name(joint),
                   "nose head neck pelvis shoulder_left elbow_left wrist_left shoulder_right "
                   "elbow_right wrist_right");
}

// The tag is the first or the last so many words of each name, its side apart.
std::optional<RepeatedJoints> sets_by_tag(const std::vector<std::string>& names, std::size_t length,
                                          bool at_end) {
  RepeatedJoints found;
  std::vector<std::string> tags;
  std::map<std::string, std::set<std::string>> joints_of_tag;
  for (const auto& name : names) {
    const auto parts = split(name, '_');
    std::vector<std::string> words(parts.begin(), parts.end());
    const std::size_t unsided = words.size() - (is_one_of(words.back(), "left right") ? 1 : 0);
    if (unsided <= length) return std::nullopt;
    const auto tag = words.begin() + static_cast<std::ptrdiff_t>(at_end ? unsided - length : 0);
    tags.push_back(joined({tag, length}, "_"));
    words.erase(tag, tag + static_cast<std::ptrdiff_t>(length));
    found.names.push_back(joined(words, "_"));
    joints_of_tag[tags.back()].insert(found.names.back());
  }
  const auto& joints = joints_of_tag.begin()->second;
  found.kind = kind_of_tag(tags.front());
  for (const auto& [tag, own] : joints_of_tag) {
    if (own != joints || kind_of_tag(tag) != found.kind) return std::nullopt;
  }
  if (joints_of_tag.size() < 2 || joints.size() < least_joints ||
      (found.kind == RepeatedJoints::Kind::unknown &&
       std::ranges::none_of(joints, is_only_of_its_kind))) {
    return std::nullopt;
  }
  const auto order = distinct(tags);
  found.count = static_cast<int>(order.size());
  for (const auto& tag : tags)
    found.sets.push_back(
        static_cast<int>(std::ranges::lower_bound(order, tag, natural_less) - order.begin()));
  return found;
}

// Removes from each name the words that all of them have.
void drop_shared_words(std::span<std::string> names) {
  const std::string first = names.front();
  for (const auto word : split(first, '_')) {
    const auto place = [&](const std::string& name) {
      return ('_' + name + '_').find(fmt::format("_{}_", word));
    };
    if (!std::ranges::all_of(names,
                             [&](const auto& name) { return place(name) != std::string::npos; }))
      continue;
    for (auto& name : names) name.erase(place(name), word.size() + 1);
  }
  for (auto& name : names) name = canonical_joint_name(name);
}

// One person after another, each under words of their own, or under none.
std::optional<RepeatedJoints> sets_in_blocks(const std::vector<std::string>& names, int count) {
  if (names.size() % count != 0 || names.size() < least_joints * count) return std::nullopt;
  auto bare = names;
  const std::size_t each = names.size() / count;
  for (std::size_t first = 0; first < bare.size(); first += each)
    drop_shared_words(std::span(bare).subspan(first, each));
  RepeatedJoints found = in_equal_sets(bare, count);
  found.kind = RepeatedJoints::Kind::unknown;
  if (found.names != bare || std::ranges::none_of(bare, is_only_of_its_kind)) return std::nullopt;
  return found;
}

}  // namespace

std::optional<RepeatedJoints> find_repeated_joints(const std::vector<std::string>& names) {
  for (const std::size_t length : {2, 1}) {
    for (const bool at_end : {false, true}) {
      if (auto found = sets_by_tag(names, length, at_end)) return found;
    }
  }
  for (const int count : {2, 3, 4}) {
    if (auto found = sets_in_blocks(names, count)) return found;
  }
  return std::nullopt;
}

RepeatedJoints in_equal_sets(const std::vector<std::string>& names, int count) {
  RepeatedJoints found{RepeatedJoints::Kind::frames, count};
  const std::size_t each = names.size() / count;
  for (std::size_t joint = 0; joint < names.size(); ++joint) {
    found.names.push_back(names[joint % each]);
    found.sets.push_back(static_cast<int>(joint / each));
  }
  return found;
}

}  // namespace skelkern
