#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace skelkern {

/// `2025-11-22T13:19:13.97`, `13:19:13.97` or `19:13.97`, in seconds. A date that is not in ISO
/// order is passed over.
std::optional<double> clock_seconds(std::string_view text);

/// Keeps a clock that shows no date, or no hour, running on where it wraps round.
class ClockUnwinder {
 public:
  double operator()(double seconds);

 private:
  double latest_ = 0;
  double wound_ = 0;
};

struct TimeUnit {
  double seconds = 0;  ///< 0 if the stamps only count frames, or never advance.
  std::string_view name{};
};

/// The unit in which a step from frame to frame gives a likely rate.
TimeUnit unit_of_step(double step);

/// The usual step between stamps, allowing for pauses and for steps of zero.
double typical_step(std::span<const double> stamps);

}  // namespace skelkern
