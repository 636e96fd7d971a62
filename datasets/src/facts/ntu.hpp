#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace skelkern::ntu {

constexpr int joint_count = 25;
constexpr int frames_a_second = 30;
constexpr int most_frames = 100'000;  // real clips have 300 at most

/// What a name such as `S001C003P008R001A001` says.
struct Sample {
  int setup = 1;
  int camera = 1;
  int performer = 1;
  int repetition = 1;
  int action = 1;

  /// The sample whose name starts `text`, in any letter case.
  static std::optional<Sample> named(std::string_view text);
  std::string name() const;
};

/// Actions count from 1. One that NTU lacks is named by its code, such as `A121`.
std::string class_name(int action);

/// Those who train under the cross-subject protocol, in rising order.
std::span<const int> training_performers();

}  // namespace skelkern::ntu
