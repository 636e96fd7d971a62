#include "codecs/limits.hpp"

#include "base/fail.hpp"

namespace skelkern {

void check_limit(std::string_view where, std::size_t count, std::size_t limit,
                 std::string_view things) {
  if (count > limit) fail("{}: {} {}; the limit is {}", where, count, things, limit);
}

Clip bounded_clip(std::string_view where, LayoutPtr layout, std::size_t people,
                  std::size_t frames) {
  check_limit(where, people, limits::people, "people");
  check_limit(where, frames, limits::frames, "frames in one recording");
  check_limit(where, people * frames * layout->joints.size() * layout->axes, limits::values,
              "coordinates in one recording");
  return {std::move(layout), static_cast<int>(people), static_cast<int>(frames)};
}

}  // namespace skelkern
