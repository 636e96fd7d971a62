#include "descriptor/windows.hpp"

#include <cmath>

namespace skelkern {

WindowChoice::WindowChoice(const Settings& settings)
    : lengths_(settings.numbers("windows", {1}, {0.05, 1})) {
  if (lengths_.empty()) settings.reject("windows", "expected at least one length");
}

std::vector<Window> WindowChoice::within(int frames) const {
  const auto frame_at = [&](double time) {
    return static_cast<int>(std::lround(time * (frames - 1)));
  };
  std::vector<Window> windows;
  for (const double length : lengths_) {
    const int count = static_cast<int>(std::ceil(2 / length - 1.001));
    for (int i = 0; i < count; ++i) {
      const double start = count > 1 ? (1 - length) * i / (count - 1) : 0;
      windows.push_back({.first = frame_at(start),
                         .count = frame_at(start + length) - frame_at(start) + 1,
                         .place = start + length / 2,
                         .length = length,
                         .weight = 1.0F / static_cast<float>(count * lengths_.size())});
    }
  }
  return windows;
}

}  // namespace skelkern
