#pragma once

#include <cstddef>
#include <functional>
#include <numeric>
#include <span>
#include <type_traits>
#include <vector>

namespace skelkern {

/// 0, 1, … count − 1.
inline std::vector<std::size_t> first_places(std::size_t count) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  return places;
}

template <class T>
std::vector<T> at_places(const std::vector<T>& items, std::span<const std::size_t> places) {
  std::vector<T> chosen;
  chosen.reserve(places.size());
  for (const std::size_t place : places) chosen.push_back(items[place]);
  return chosen;
}

/// What `part`, a function or a member, gives for each item.
template <class Items, class Part>
auto each_of(const Items& items, const Part& part) {
  std::vector<std::decay_t<decltype(std::invoke(part, *items.begin()))>> parts;
  parts.reserve(items.size());
  for (const auto& item : items) parts.push_back(std::invoke(part, item));
  return parts;
}

}  // namespace skelkern
