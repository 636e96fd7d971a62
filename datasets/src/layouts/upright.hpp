#pragma once

#include <array>
#include <string_view>

#include "skelkern/clip.hpp"

namespace skelkern {

/// A turn that brings one axis of a file upright. It never mirrors a 3-D body.
struct UpAxis {
  std::string_view name{};
  std::array<int, 3> from{};
  std::array<float, 3> sign{};
};

/// Throws UsageError unless the name is `y`, `-y`, `z`, `-z`, `x` or `-x`.
const UpAxis& up_axis(std::string_view name);
void check_up_axis(const UpAxis& up, const Layout& layout);
void turn_upright(Clip& clip, const UpAxis& up);

/// Throws UsageError unless the name is `m`, `cm`, `mm` or `in`.
double metres_in(std::string_view unit);

/// The mean direction from hips to shoulders, over many clips.
class Posture {
 public:
  Posture() = default;
  explicit Posture(const Clip& clip);
  void add(const Posture& other);
  bool seen() const { return count_ > 0; }

  struct Verdict {
    const UpAxis* up = nullptr;  ///< Null if the bodies lean between two readings.
    std::string_view grounds{};
  };
  /// `usual` is what such files mostly have, or empty. If their people are known to `lie_down`,
  /// only bodies that stand on their heads speak against it.
  Verdict judge(std::string_view usual, int axes, bool lie_down = false) const;

  /// The mean cosine between the bodies and an axis; NaN if none was seen.
  double along(std::string_view axis) const;

  /// Whether a fair share of the clips stand along an axis, and another against it.
  bool is_divided() const;

 private:
  std::array<int, 2> along_y_{};  // clips that plainly stand along y, and against it
  std::array<double, 3> sum_{};
  double count_ = 0;
};

}  // namespace skelkern
