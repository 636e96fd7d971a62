#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "descriptor/descriptor.hpp"

namespace skelkern {

/// The joints that one series of a measure is about: a pair, or none.
using Subject = std::vector<int>;

/// Numbers that can be read off each frame of a clip, and how they are coded.
struct Measure {
  std::string_view name{};
  /// One for each series, given the chosen joints. Empty if the clips cannot supply the measure.
  std::vector<Subject> (*subjects)(const Binding&, const std::vector<int>& joints) = nullptr;
  /// frames × subjects, NaN where unknown.
  std::vector<float> (*values)(const Clip&, const std::vector<Subject>&) = nullptr;
  Channel coding{};
};

std::span<const Measure> known_measures();

/// For each subject, the place of the one that takes its role in a mirror image; empty unless all
/// have one. A mirror is held to the body and not to the room, so a series about no joint stays.
std::vector<int> twin_subjects(const Layout& layout, const std::vector<Subject>& subjects);

}  // namespace skelkern
