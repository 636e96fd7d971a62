#pragma once

#include <optional>
#include <string>
#include <vector>

namespace skelkern {

/// Names such as `landmark_0`, `kp3` or `12`, which give only places in some layout.
struct NumberedJoints {
  std::string prefix{};
  std::vector<int> numbers{};
};

std::optional<NumberedJoints> as_numbered(const std::vector<std::string>& names);

/// Gives MediaPipe's names to numbers within its parts: `pose_11`, `left_hand_4`, `rh4`.
std::vector<std::string> with_parts_named(std::vector<std::string> names);

}  // namespace skelkern
