#include "sequence/counting/poses.hpp"
#include "base/quantile.hpp"
#include "sequence/frames/cast.hpp"
#include "skeleton/geometry.hpp"
#include "skeleton/preparation/temporal_steps.hpp"
#include "skeleton/wild_joints.hpp"

namespace skelkern::sequence {
namespace {

// A median of three takes out a tracker's slips.
void remove_spikes(arma::fmat& columns) {
  const arma::fmat before = columns.head_cols(columns.n_cols - 2);
  const arma::fmat after = columns.tail_cols(columns.n_cols - 2);
  auto inner = columns.cols(1, columns.n_cols - 2);
  inner =
      arma::max(arma::min(before, after), arma::min(arma::max(before, after), arma::fmat(inner)));
}

float roughness(const arma::fmat& columns, arma::uword axis) {
  const arma::fmat bends = arma::abs(
      arma::diff(columns.rows(arma::regspace<arma::uvec>(axis, 3, columns.n_rows - 1)), 2, 1));
  return quantile(std::vector<float>(bends.begin(), bends.end()), 0.5);
}

}  // namespace

PoseTrack::PoseTrack(Clip own) {
  mend_wild_joints(own);
  for (int frame = 0; frame < own.frames; ++frame) {
    if (in_view(own, frame)) frames.push_back(frame);
  }
  if (frames.size() < 5) return;
  fill_gaps(own, own.frames);
  const auto joints = followed_joints(*own.layout);
  const auto centre = centres(own);
  const double size = body_size(own);
  poses.set_size(3 * joints.size() + 3, frames.size());
  for (std::size_t at = 0; at < frames.size(); ++at) {
    for (std::size_t i = 0; i <= joints.size(); ++i) {
      const Point point = i < joints.size()
                              ? point_at(own, frames[at], joints[i]) - centre[frames[at]]
                              : (centre[frames[at]] - centre[frames[0]]) * 0.5;
      put_point({poses.colptr(at) + 3 * i, 3},
                point.seen() ? point * (size > 0 ? 1 / size : 1) : Point{});
    }
  }
  poses.clamp(-1e6, 1e6);
  jitter = std::max(roughness(poses, 0), roughness(poses, 1));
  if (size == 0) {  // a lone point has only its jitter to be measured by
    jitter = std::max(roughness(poses.tail_rows(3), 0), roughness(poses.tail_rows(3), 1));
    poses /= 50 * jitter + arma::abs(poses).max() / 10 + 1e-9F;
    jitter = 0;
  }
  remove_spikes(poses);
  // Depth that was guessed from a picture is far rougher than the rest, and counts less.
  const arma::fmat smooth = blurred(poses, 1);
  const float flat = std::min(roughness(smooth, 0), roughness(smooth, 1));
  if (const float deep = roughness(smooth, 2); deep > flat)
    poses.rows(arma::regspace<arma::uvec>(2, 3, poses.n_rows - 1)) *=
        std::max(flat * flat / deep / deep, 0.15F);
}

// Two passes of an exponential filter each way, whose cost does not grow with the width.
arma::fmat blurred(arma::fmat columns, double sigma) {
  const auto pull =
      static_cast<float>(1 + (2 - 2 * std::sqrt(1 + sigma * sigma)) / (sigma * sigma));
  for (int pass = 0; pass < 2; ++pass) {
    for (arma::uword at = 1; at < columns.n_cols; ++at)
      columns.col(at) += pull * (columns.col(at - 1) - columns.col(at));
    for (arma::uword at = columns.n_cols - 1; at > 0; --at)
      columns.col(at - 1) += pull * (columns.col(at) - columns.col(at - 1));
  }
  return columns;
}

}  // namespace skelkern::sequence
