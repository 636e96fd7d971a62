#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

/// The place of a name in a list, at whose end it is put if it is new.
int place_among(std::vector<std::string>& names, const std::string& name);

}  // namespace skelkern
