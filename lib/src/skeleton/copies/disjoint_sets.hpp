#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/places.hpp"

namespace skelkern {

/// The numbers below a count, in sets that can be joined. A set is known by its lowest member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(first_places(count)) {}

  std::size_t find(std::size_t member) {
    for (; parents_[member] != member; member = parents_[member]) {
      parents_[member] = parents_[parents_[member]];
    }
    return member;
  }
  void join(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace skelkern
