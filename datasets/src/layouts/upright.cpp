#include "layouts/upright.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"
#include "layouts/anatomy.hpp"
#include "skeleton/geometry.hpp"

namespace skelkern {
namespace {

constexpr std::array<UpAxis, 6> up_axes{{{"y", {0, 1, 2}, {1, 1, 1}},
                                         {"-y", {0, 1, 2}, {1, -1, -1}},
                                         {"z", {0, 2, 1}, {1, 1, -1}},
                                         {"-z", {0, 2, 1}, {1, -1, 1}},
                                         {"x", {1, 0, 2}, {-1, 1, 1}},
                                         {"-x", {1, 0, 2}, {1, -1, 1}}}};

}  // namespace

const UpAxis& up_axis(std::string_view name) {
  const auto plain = name.starts_with('+') ? name.substr(1) : name;
  for (const auto& axis : up_axes) {
    if (has_shape(plain, axis.name)) return axis;
  }
  fail<UsageError>("‹up› is {}; expected y, -y, z, -z, x or -x", excerpt(name));
}

void check_up_axis(const UpAxis& up, const Layout& layout) {
  if (up.from[1] >= layout.axes) fail("‹up› is {}, but the joints have only x and y", up.name);
}

void turn_upright(Clip& clip, const UpAxis& up) {
  if (up.name == "y") return;
  const int axes = clip.layout->axes;
  for (auto point = clip.coordinates.begin(); point != clip.coordinates.end(); point += axes) {
    std::array<float, 3> before{};
    std::copy_n(point, axes, before.begin());
    for (int axis = 0; axis < axes; ++axis) point[axis] = up.sign[axis] * before[up.from[axis]];
  }
}

double metres_in(std::string_view unit) {
  const auto name = lower_case(unit);
  if (name == "m") return 1;
  if (name == "cm") return 0.01;
  if (name == "mm") return 0.001;
  if (name == "in") return 0.0254;
  fail<UsageError>("‹units› is {}; expected m, cm, mm or in", excerpt(unit));
}

Posture::Posture(const Clip& clip) {
  const auto levels = body_levels(*clip.layout);
  const int step = 1 + clip.frames / 32;
  for (int pose = 0; pose / clip.people * step < clip.frames; ++pose) {
    std::vector<Point> seen;
    for (const auto& level : levels) {
      Point sum;
      for (const int joint : level)
        sum = sum + point_at(clip, pose / clip.people * step, joint, pose % clip.people);
      if (sum.seen()) seen.push_back(sum * (1.0 / static_cast<double>(level.size())));
    }
    if (seen.size() < 2) continue;
    const auto [x, y, z] = seen.back() - seen.front();
    const double length = std::hypot(x, y, z);
    if (length == 0) continue;
    sum_ = {sum_[0] + x / length, sum_[1] + y / length, sum_[2] + z / length};
    ++count_;
  }
  if (std::abs(sum_[1]) > 0.8 * count_) ++along_y_[sum_[1] > 0 ? 0 : 1];
}

bool Posture::is_divided() const {
  return 4 * std::min(along_y_[0], along_y_[1]) > std::max(along_y_[0], along_y_[1]);
}

void Posture::add(const Posture& other) {
  for (int axis = 0; axis < 3; ++axis) sum_[axis] += other.sum_[axis];
  count_ += other.count_;
  for (const int way : {0, 1}) along_y_[way] += other.along_y_[way];
}

double Posture::along(std::string_view axis) const {
  const UpAxis& up = up_axis(axis);
  return up.sign[1] * sum_[up.from[1]] / count_;
}

// Only the three conventions in use are candidates: a body along x is lying down.
Posture::Verdict Posture::judge(std::string_view usual, int axes, bool lie_down) const {
  constexpr double clear = 0.6;
  constexpr double beyond_doubt = 0.85;  // a body along z may only be leaning, or lying
  constexpr double plausible = 0.25;
  if (count_ == 0) {
    if (usual.empty()) return {&up_axis("y"), "assumed, as the joints do not tell"};
    return {&up_axis(usual), "as is usual for such files"};
  }
  if (lie_down && along(usual) > -clear)
    return {&up_axis(usual), "as in the model's training data"};
  std::string_view best = along("y") > 0 ? "y" : "-y";
  if (axes == 3 && along("z") > along(best)) best = "z";
  if (!usual.empty() && along(usual) > plausible && (best == usual || along(best) < beyond_doubt)) {
    return {&up_axis(usual), "as is usual for such files, and as the bodies stand"};
  }
  if (along(best) > (usual.empty() || best != "z" ? clear : beyond_doubt))
    return {&up_axis(best), "judged from the bodies"};
  if (usual.empty()) return {};
  return {&up_axis(usual), "as is usual for such files"};
}

}  // namespace skelkern
