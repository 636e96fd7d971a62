#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace skelkern {

/// A clip cut from a recording is named `recording@first-last`, by its frame numbers.
std::string cut_name(std::string_view whole, std::int64_t first, std::int64_t last);
/// The recording in such a name, or nothing for any other name.
std::string_view recording_in_name(std::string_view name);
/// Its first and last frame numbers.
std::optional<std::pair<double, double>> range_in_name(std::string_view name);

/// What the spellings of one label, or of one subject, have in common.
std::string plain_label(std::string_view label);
std::string plain_subject(std::string_view subject);

}  // namespace skelkern
