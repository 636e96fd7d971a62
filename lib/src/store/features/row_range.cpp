#include "store/features/row_range.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "recogniser/extractor.hpp"
#include "store/features/feature_header.hpp"

namespace skelkern {
namespace {

// Counted without a branch, so that the loop is vectorised. NaN counts.
bool exceeds(std::span<const float> row, float bound) {
  int count = 0;
  for (const float value : row) count += static_cast<int>(!(std::abs(value) <= bound));
  return count > 0;
}

// Descriptors with no pivot map grow with the coordinates, so only the clip can set their bound.
float largest_descriptor(const ClipFile& file, std::size_t index) {
  const FeatureHeader& header = file.feature_header();
  const Extractor extractor(Recipe::from_toml(header.recipe), file.layout(), header.most_people);
  const Clip clip = file.clip(index);
  std::vector<float> fresh(extractor.size());
  extractor.describe({&clip, 1}, fresh);
  const auto [low, high] = std::ranges::minmax(fresh);
  return std::max(-low, high);
}

}  // namespace

void check_row_range(const ClipFile& file, std::size_t index, std::span<const float> row) {
  constexpr float usual_bound = 100;
  if (exceeds(row, usual_bound) && exceeds(row, 10 * largest_descriptor(file, index))) {
    fail("the features of clip {} are out of range", file.infos()[index].name);
  }
}

}  // namespace skelkern
