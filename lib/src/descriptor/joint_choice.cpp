#include "descriptor/joint_choice.hpp"

#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace skelkern {
namespace {

// At most `most` of the joints, twins together: the limbs first, then an even spread of the rest.
std::set<int> thinned(const Layout& layout, const std::set<int>& joints, std::size_t most) {
  std::set<int> kept;
  const auto keep = [&](int joint) {
    const int twin = layout.mirror.empty() ? joint : layout.mirror[joint];
    const bool pair = twin != joint && joints.contains(twin);
    if (!joints.contains(joint) || kept.size() + (pair ? 2 : 1) > most) return;
    kept.insert({joint, pair ? twin : joint});
  };
  for (const int joint : layout.limbs) keep(joint);
  const std::vector<int> ordered(joints.begin(), joints.end());
  for (std::size_t stride = ordered.size(); stride > 0; stride /= 2) {
    for (std::size_t at = 0; at < ordered.size(); at += stride) keep(ordered[at]);
  }
  return kept;
}

}  // namespace

JointChoice::JointChoice(const Settings& settings, const std::string& fallback, int most)
    : words_(settings.words("joints", {fallback}, {})),
      most_(settings.integer("most-joints", most, {2, 4096})) {
  if (words_.empty()) settings.reject("joints", "expected all, limbs or the names of joints");
}

std::vector<int> JointChoice::within(const Layout& layout) const {
  std::set<int> chosen;
  for (const auto& word : words_) {
    if (word == "limbs" && !layout.limbs.empty()) {
      chosen.insert(layout.limbs.begin(), layout.limbs.end());
    } else if (word == "all" || word == "limbs") {
      for (int joint = 0; joint < layout.size(); ++joint) {
        if (std::ranges::count(layout.detail, joint) == 0) chosen.insert(joint);
      }
    } else if (const auto joint = layout.find(word)) {
      chosen.insert(*joint);
    } else {
      fail("the recipe names the joint {}, but layout {} has {}", word, layout.name,
           joined(layout.joints));
    }
  }
  if (chosen.size() > most_) chosen = thinned(layout, chosen, most_);
  return {chosen.begin(), chosen.end()};
}

std::vector<int> twin_places(const Layout& layout, const std::vector<int>& joints) {
  if (layout.mirror.empty()) return {};
  std::vector<int> places;
  for (const int joint : joints) {
    const auto twin = std::find(joints.begin(), joints.end(), layout.mirror[joint]);
    if (twin == joints.end()) return {};
    places.push_back(static_cast<int>(twin - joints.begin()));
  }
  return places;
}

}  // namespace skelkern
