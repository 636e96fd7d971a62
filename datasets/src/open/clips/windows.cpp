#include "open/clips/windows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

struct WindowLength {
  double amount = 0;
  bool in_seconds = false;
};

// A whole number counts frames; a unit or a decimal point means time.
WindowLength window_length(std::string_view option, std::string_view text) {
  const auto digits = text.substr(0, text.find_first_not_of("0123456789."));
  const auto unit = lower_case(trimmed(text.substr(digits.size())));
  const bool fraction = digits.find('.') != std::string_view::npos;
  const bool in_seconds =
      unit == "s" || unit == "sec" || unit == "ms" || (unit.empty() && fraction);
  const bool in_frames = !fraction && (unit.empty() || unit == "f" || unit == "frames");
  const double amount = number_in(digits).value_or(0) / (unit == "ms" ? 1000 : 1);
  if ((!in_seconds && !in_frames) || amount < 1e-3 || amount > 1e9) {
    fail<UsageError>("{} is {}; expected frames such as 45, or seconds such as 1.5s", option,
                     excerpt(text));
  }
  return {amount, in_seconds};
}

}  // namespace

Windows::Windows(const ReadOptions& options) {
  if (options.window.empty() || options.window == "none") {
    if (!options.stride.empty()) fail<UsageError>("‹stride› needs ‹window›");
    return;
  }
  if (options.stills) fail<UsageError>("‹stills› and ‹window› exclude one another");
  const auto window = window_length("‹window›", options.window);
  length_ = window.amount;
  in_seconds_ = window.in_seconds;
  stride_ = in_seconds_ ? length_ / 2 : std::ceil(length_ / 2);
  if (options.stride.empty()) return;
  const auto stride = window_length("‹stride›", options.stride);
  if (stride.in_seconds != in_seconds_) {
    fail<UsageError>("‹window› and ‹stride› must both be in frames, or both in seconds");
  }
  stride_ = stride.amount;
}

bool Windows::cut(const Clip& clip, int first, int count, std::string_view where,
                  const std::function<void(int, int)>& take) const {
  std::vector<double> clock(count);
  if (!in_seconds_) {
    std::iota(clock.begin(), clock.end(), 0.0);
  } else if (clip.times.empty()) {
    fail("{}: a window in seconds needs the frame rate; give ‹rate›, or ‹window› in frames", where);
  } else {
    std::copy_n(clip.times.begin() + first, count, clock.begin());
  }
  const double step = (clock.back() - clock.front()) / std::max(count - 1, 1);
  const auto frame_at = [&](double time) {
    return static_cast<int>(std::ranges::lower_bound(clock, time - step / 2) - clock.begin());
  };
  int at = 0;
  for (; at < count && clock[at] + length_ <= clock.back() + 1.5 * step;
       at = std::max(at + 1, frame_at(clock[at] + stride_))) {
    take(first + at, std::max(frame_at(clock[at] + length_) - at, 1));
  }
  return at > 0;
}

std::string Windows::description() const {
  const auto* unit = in_seconds_ ? "s" : "frames";
  return fmt::format("{} {} long, one every {} {}", length_, unit, stride_, unit);
}

}  // namespace skelkern
