#pragma once

#include <cstddef>
#include <string_view>

#include "skelkern/clip.hpp"
#include "skelkern/error.hpp"

namespace skelkern {

/// Far above real use. They keep a damaged or hostile file from exhausting memory.
namespace limits {
constexpr std::size_t joints = 4096;
constexpr std::size_t people = 16;
constexpr std::size_t columns = 5 * joints;
constexpr std::size_t frames = 2'000'000;       // of one recording: 18 hours at 30 a second
constexpr std::size_t values = 1U << 28;        // coordinates of one recording
constexpr std::size_t line_bytes = 16U << 20;   // a `.ts` line holds a whole clip
constexpr std::size_t nesting = 128;            // of folders, JSON and BVH
constexpr std::size_t files = 4'000'000;        // in one folder tree or archive
constexpr std::size_t member_bytes = 1U << 30;  // one file of an archive, unpacked
constexpr std::size_t unpack_ratio = 200;       // unpacked to packed, beyond the first 64 MB
constexpr double coordinate = 1e12;
constexpr double number = 1e30;  // any value in a file: ids and clocks run past coordinates
}  // namespace limits

/// Thrown where sound input needs more memory than a run may use. `skip_bad` does not pass it over.
class OutOfRoom : public Error {
 public:
  using Error::Error;
};

/// Fails with "`where`: 5000 joints; the limit is 4096".
void check_limit(std::string_view where, std::size_t count, std::size_t limit,
                 std::string_view things);

/// A clip with every joint missing, allocated only after its size has been checked.
Clip bounded_clip(std::string_view where, LayoutPtr layout, std::size_t people, std::size_t frames);

}  // namespace skelkern
