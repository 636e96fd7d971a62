#include "codecs/text/clock.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

double iso_date_seconds(std::string_view text) {
  if (!has_shape(text.substr(0, 10), "####-##-##")) return 0;
  const auto part = [&](std::size_t at, std::size_t length) {
    return std::stoi(std::string(text.substr(at, length)));
  };
  const auto date = std::chrono::year(part(0, 4)) / part(5, 2) / part(8, 2);
  return date.ok()
             ? 86400.0 * static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count())
             : 0;
}

}  // namespace

std::optional<double> clock_seconds(std::string_view text) {
  const auto colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  auto rest = text.substr(text.find_last_not_of("0123456789:", colon) + 1);
  std::string clock(rest.substr(0, rest.find_first_not_of("0123456789:.,")));
  std::replace(clock.begin(), clock.end(), ',', '.');
  const auto parts = split(clock, ':');
  if (parts.size() > 3) return std::nullopt;
  double seconds = 0;
  for (const auto part : parts) {
    const auto number = number_in(part);
    if (!number || *number > 1e9) return std::nullopt;
    seconds = seconds * 60 + *number;
  }
  const bool dated = text.substr(0, colon).find_first_of("/-.", 1) != std::string_view::npos;
  if (dated && parts.size() == 2 && clock.find('.') == std::string::npos) seconds *= 60;  // hh:mm
  const auto half = lower_case(trimmed(rest.substr(clock.size())));
  constexpr double noon = 12 * 3600;
  if (half == "pm" && seconds < noon) seconds += noon;
  if (half == "am" && seconds >= noon) seconds -= noon;
  return seconds + iso_date_seconds(text);
}

double ClockUnwinder::operator()(double seconds) {
  constexpr double longest_pause = 60;
  for (const double period : {3600.0, 43'200.0, 86'400.0}) {
    const double step = seconds + period - latest_;
    if (step >= 0 && step <= longest_pause) wound_ += period;
  }
  if (!std::isnan(seconds)) latest_ = seconds;
  return seconds + wound_;
}

TimeUnit unit_of_step(double step) {
  if (!(step > 0) || step == 1) return {};
  if (step < 2e-5) return {86'400, "days"};  // as spreadsheets count
  if (step < 1.5) return {1, "seconds"};
  if (step < 1500) return {1e-3, "milliseconds"};
  if (step < 70'000) return {1e-6, "microseconds"};
  if (step < 3e6) return {1e-7, "ticks of 100 ns"};
  return {1e-9, "nanoseconds"};
}

double typical_step(std::span<const double> stamps) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < stamps.size(); ++i) {
    if (stamps[i] > stamps[i - 1]) steps.push_back(stamps[i] - stamps[i - 1]);
  }
  if (steps.empty()) return 0;
  const auto middle = steps.begin() + static_cast<std::ptrdiff_t>(steps.size() / 2);
  std::nth_element(steps.begin(), middle, steps.end());
  return *middle * static_cast<double>(steps.size()) / static_cast<double>(stamps.size() - 1);
}

}  // namespace skelkern
