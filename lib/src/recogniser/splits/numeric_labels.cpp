#include "recogniser/splits/numeric_labels.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/text.hpp"

namespace skelkern {
namespace {

// As `1,250` is, but not `0,125` or `1,25`.
bool may_group_thousands(std::string_view label) {
  label.remove_prefix(std::min(label.find_first_not_of("+-"), label.size()));
  const std::size_t comma = label.find(',');
  return comma > 0 && comma <= 3 && label.size() == comma + 4 && label[0] != '0';
}

}  // namespace

std::vector<double> numeric_labels(std::span<const ClipInfo> clips) {
  constexpr double largest = 1e15;
  const bool decimal_commas = std::ranges::any_of(clips, [](const ClipInfo& clip) {
    return clip.label.find(',') != std::string::npos && !may_group_thousands(clip.label);
  });
  return each_of(clips, [&](const ClipInfo& clip) -> double {
    if (clip.label.empty()) return NAN;
    if (!decimal_commas && may_group_thousands(clip.label)) {
      fail(
          "{}: the comma of the label `{}` may mark decimals or thousands; write a point, or no "
          "mark",
          clip.name, clip.label);
    }
    std::string text(trimmed(clip.label).substr(trimmed(clip.label).starts_with('+') ? 1 : 0));
    std::ranges::replace(text, ',', '.');
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !(std::abs(value) <= largest))
      fail("{}: the label `{}` is not a number within ±{}, as ‹numeric› needs", clip.name,
           clip.label, largest);
    return value;
  });
}

}  // namespace skelkern
