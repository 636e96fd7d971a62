#include "skeleton/hands.hpp"

#include <algorithm>

namespace skelkern {
namespace {

Hand hand_at(const Layout& layout, const std::vector<std::vector<int>>& children, int wrist) {
  Hand hand{wrist};
  for (const int base : children[wrist]) {
    const int twin = layout.mirror.empty() ? base : layout.mirror[base];
    if (twin != base && layout.parents[twin] == wrist) return {};
    std::vector<int> finger{base};
    while (children[finger.back()].size() == 1) finger.push_back(children[finger.back()].front());
    if (finger.size() > 1 && children[finger.back()].empty()) hand.fingers.push_back(finger);
  }
  return hand;
}

}  // namespace

std::vector<Hand> hands_of(const Layout& layout) {
  constexpr std::size_t fewest_fingers = 4;
  constexpr std::size_t most_fingers = 6;
  std::vector<std::vector<int>> children(layout.joints.size());
  for (int joint = 0; joint < layout.size(); ++joint) {
    if (layout.parents[joint] >= 0) children[layout.parents[joint]].push_back(joint);
  }
  std::vector<Hand> hands;
  for (int wrist = 0; wrist < layout.size(); ++wrist) {
    const int twin = layout.mirror.empty() ? wrist : layout.mirror[wrist];
    Hand hand = hand_at(layout, children, wrist);
    if (twin < wrist || hand.fingers.size() < fewest_fingers || hand.fingers.size() > most_fingers)
      continue;
    hands.push_back(hand);
    if (twin == wrist) continue;
    hand.wrist = twin;
    for (auto& finger : hand.fingers) {
      for (int& joint : finger) joint = layout.mirror[joint];
    }
    hands.push_back(std::move(hand));
  }
  return hands;
}

}  // namespace skelkern
