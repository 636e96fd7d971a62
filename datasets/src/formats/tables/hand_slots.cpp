#include "formats/tables/hand_slots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "codecs/text/words.hpp"
#include "skeleton/hands.hpp"

namespace skelkern {

std::vector<int> settle_hand_slots(const std::vector<std::string>& headings,
                                   std::vector<std::string>& joints) {
  std::map<std::string, int> slots;
  for (int column = 0; column < std::ssize(headings); ++column) {
    std::string letters = letters_of(headings[column]);
    const std::size_t digit = letters.find_first_of("012");
    if (digit == std::string::npos) continue;
    const std::string number = letters.substr(digit, 1);
    if (is_one_of(letters.erase(digit, 1), "handtype handlabel handside handedness handhandedness"))
      slots.emplace(number, column);
  }
  if (slots.size() != 2) return {};
  std::vector<int> columns;
  auto renamed = joints;
  for (const auto& [number, column] : slots) {
    const std::string prefix = fmt::format("hand_{}_", number);
    const auto before = renamed;
    for (std::size_t i = 0; i < joints.size(); ++i) {
      const std::string name = canonical_joint_name(joints[i]);
      if (!name.starts_with(prefix)) continue;
      renamed[i] =
          fmt::format("{}_hand_{}", columns.empty() ? "left" : "right", name.substr(prefix.size()));
    }
    if (renamed == before) return {};
    columns.push_back(column);
  }
  joints = std::move(renamed);
  return columns;
}

bool slots_are_crossed(std::string_view first, std::string_view second) {
  const auto says = [](std::string_view cell, char side) {
    return letters_of(cell).starts_with(side);
  };
  return says(first, 'r') || (!says(first, 'l') && says(second, 'l'));
}

void exchange_hands(const Layout& layout, std::span<float> values, int width) {
  const auto of = [&](int joint) {
    return values.subspan(static_cast<std::size_t>(joint) * width, width);
  };
  const auto hands = layout.mirror.empty() ? std::vector<Hand>() : hands_of(layout);
  if (hands.size() != 2) return;
  std::ranges::swap_ranges(of(hands[0].wrist), of(hands[1].wrist));
  for (const auto& finger : hands[0].fingers) {
    for (const int joint : finger) std::ranges::swap_ranges(of(joint), of(layout.mirror[joint]));
  }
}

}  // namespace skelkern
