#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace skelkern {

/// 0, 1, … count − 1.
inline std::vector<std::size_t> first_places(std::size_t count) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

}  // namespace skelkern
