#include "skeleton/restoration/proportions.hpp"

#include <algorithm>
#include <cmath>

#include "base/places.hpp"
#include "base/quantile.hpp"
#include "skeleton/geometry.hpp"

namespace skelkern {
namespace {

// Each bone's mean squared extent, across and up, in a few frames; unseen if it never is.
std::vector<Point> bone_extents(const Clip& clip) {
  constexpr int frames_used = 8;
  const auto& parents = clip.layout->parents;
  std::vector<Point> extents;
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    PointSums squares;
    for (int i = 0; parents[joint] >= 0 && i < frames_used; ++i) {
      const int frame = (2 * i + 1) * clip.frames / (2 * frames_used);
      const Point bone = point_at(clip, frame, joint) - point_at(clip, frame, parents[joint]);
      if (bone.squared() > 0) squares.add({bone.x * bone.x + bone.z * bone.z, bone.y * bone.y});
    }
    extents.push_back(squares.mean());
  }
  return extents;
}

double log_length(Point extent, double upright) {
  return std::log(extent.x + upright * upright * extent.y) / 2;
}

struct Likeness {
  double log_size = NAN;
  double misfit = 0;  // the mean square of the bones' errors, in deviations
  int bones = 0;
};

Likeness likeness_of(const std::vector<Point>& extents, double upright,
                     const std::vector<double>& means, const std::vector<double>& deviations) {
  double weights = 0;
  double sum = 0;
  double squares = 0;
  int bones = 0;
  for (std::size_t joint = 0; joint < extents.size(); ++joint) {
    if (!extents[joint].seen() || deviations[joint] <= 0) continue;
    const double weight = 1 / (deviations[joint] * deviations[joint]);
    const double error = log_length(extents[joint], upright) - means[joint];
    weights += weight;
    sum += weight * error;
    squares += weight * error * error;
    ++bones;
  }
  return {sum / weights, (squares - sum * sum / weights) / bones, bones};
}

}  // namespace

Proportions::Proportions(std::span<const Clip> clips, const Layout& layout) {
  constexpr double least_deviation = 0.06;  // people differ by more than a few clips show
  std::vector<std::vector<double>> logs(layout.joints.size());
  for (const Clip& clip : clips) {
    const auto extents = bone_extents(clip);
    const double size = body_size(clip);
    for (std::size_t joint = 0; joint < logs.size(); ++joint) {
      const double log = log_length(extents[joint], 1) - std::log(size);
      if (std::isfinite(log)) logs[joint].push_back(log);
    }
  }
  for (const auto& own : logs) {
    const double spread = (quantile(own, 0.95) - quantile(own, 0.05)) / 3.29;  // as for a Gaussian
    means_.push_back(quantile(own, 0.5));
    deviations_.push_back(own.empty() ? 0 : std::hypot(spread, least_deviation));
  }
}

Proportions::Proportions(const Record& record, const Layout& layout)
    : means_(record.array<double>("means", {layout.joints.size()}).values),
      deviations_(record.array<double>("deviations", {layout.joints.size()}).values) {}

Record Proportions::record() const {
  Record record;
  record.put("means", Array<double>{{means_.size()}, means_});
  record.put("deviations", Array<double>{{deviations_.size()}, deviations_});
  return record;
}

double Proportions::size_of(const Clip& clip) const {
  const Likeness found = likeness_of(bone_extents(clip), 1, means_, deviations_);
  return found.bones > 0 ? std::exp(found.log_size) : 0;
}

double Proportions::upright_factor(const Clip& clip) const {
  constexpr int fewest_bones = 6;
  constexpr double unusual = 4;
  constexpr double explained = 0.25;  // the most of the misfit that may be left
  const auto extents = bone_extents(clip);
  const Likeness as_given = likeness_of(extents, 1, means_, deviations_);
  if (as_given.bones < fewest_bones || !(as_given.misfit > unusual)) return 1;
  double best = 1;
  double least = std::min(explained * as_given.misfit, unusual);
  for (int step = -50; step <= 50; ++step) {
    const double upright = std::exp(0.03 * step);
    const double misfit = likeness_of(extents, upright, means_, deviations_).misfit;
    if (misfit >= least) continue;
    least = misfit;
    best = upright;
  }
  return best;
}

}  // namespace skelkern
