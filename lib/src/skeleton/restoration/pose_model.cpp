#include "skeleton/restoration/pose_model.hpp"

#include <algorithm>
#include <armadillo>

#include "base/fail.hpp"
#include "base/quantile.hpp"
#include "skeleton/geometry.hpp"
#include "skeleton/preparation/people.hpp"

namespace skelkern {
namespace {

constexpr arma::uword most_modes = 24;
// Of a coordinate, beyond what the modes explain.
constexpr double noise_variance = 1e-3;

Point heading_of(const Clip& clip) {
  return level_direction(clip.layout->axes == 3 ? left_to_right(clip) : Point{});
}

arma::vec pose_vector(const Clip& clip, int frame, const std::vector<int>& joints, Point across,
                      double size) {
  arma::vec pose(3 * joints.size());
  for (std::size_t j = 0; j < joints.size(); ++j) {
    const Point point = facing_forward(point_at(clip, frame, joints[j]), across) * (1 / size);
    pose.subvec(3 * j, 3 * j + 2) = {point.x, point.y, point.z};
  }
  return pose;
}

arma::vec centred(const arma::vec& pose) {
  const arma::mat points = arma::reshape(pose, 3, pose.n_elem / 3);
  return arma::vectorise(points.each_col() - arma::mean(points, 1));
}

}  // namespace

PoseModel::PoseModel(std::span<const Clip> clips, std::vector<int> joints)
    : joints_(std::move(joints)) {
  constexpr int poses_a_clip = 6;
  arma::mat poses(3 * joints_.size(), clips.size() * poses_a_clip);
  arma::uword count = 0;
  std::vector<arma::uword> firsts;
  for (const Clip& clip : clips) {
    const Point across = heading_of(clip);
    const double size = body_size(clip);
    const arma::uword first = count;
    for (int i = 0; i < poses_a_clip && !joints_.empty(); ++i) {
      poses.col(count) =
          centred(pose_vector(clip, i * clip.frames / poses_a_clip, joints_, across, size));
      count += poses.col(count).is_finite() ? 1 : 0;
    }
    if (count > first) firsts.push_back(first);
  }
  if (count == 0) {
    *this = PoseModel();
    return;
  }
  // A limb that is out of sight is most likely at rest, as it is when clips begin.
  const arma::vec rest = arma::median(poses.cols(arma::uvec(firsts)), 1);
  poses.resize(poses.n_rows, count);
  poses.each_col() -= rest;
  arma::vec variances;
  arma::mat axes;
  if (!arma::eig_sym(variances, axes, poses * poses.t() / count))
    fail("the usual poses did not converge");
  const arma::uword kept = std::min(most_modes, poses.n_rows);
  arma::mat modes = axes.tail_cols(kept);
  modes.each_row() %= arma::sqrt(arma::abs(variances.tail(kept))).t();
  rest_ = {{joints_.size(), 3}, {rest.begin(), rest.end()}};
  modes_ = {{kept, poses.n_rows}, {modes.begin(), modes.end()}};
}

PoseModel::PoseModel(const Record& record, const Layout& layout)
    : joints_(record.array<int>("joints", {Record::any}).values),
      rest_(record.array<double>("rest", {joints_.size(), 3})),
      modes_(record.array<double>("modes", {Record::any, 3 * joints_.size()})) {
  const auto foreign = [&](int joint) { return joint < 0 || joint >= layout.size(); };
  if (std::ranges::any_of(joints_, foreign) || modes_.shape[0] > most_modes)
    fail("its poses do not fit its layout");
}

Record PoseModel::record() const {
  Record record;
  record.put("joints", Array<int>{{joints_.size()}, joints_});
  record.put("rest", rest_);
  record.put("modes", modes_);
  return record;
}

double PoseModel::size_by_spread(const Clip& clip) const {
  std::vector<double> ratios;
  for (int frame = 0; frame < clip.frames; ++frame) {
    const arma::vec pose = pose_vector(clip, frame, joints_, {1, 0, 0}, 1);
    const arma::uvec seen = arma::find_finite(pose);
    if (seen.n_elem < 6) continue;
    ratios.push_back(arma::norm(centred(pose(seen))) /
                     arma::norm(centred(arma::vec(rest_.values)(seen))));
  }
  return quantile(std::move(ratios), 0.5);
}

// A pose is rest + modes·z + a shift + noise, with z of unit variance and the shift free.
void PoseModel::complete(Clip& clip, double size) const {
  const arma::vec rest(rest_.values);
  const arma::mat basis =
      arma::join_rows(arma::mat(modes_.values.data(), rest.n_elem, modes_.shape[0]),
                      arma::repmat(arma::eye(3, 3), joints_.size(), 1));
  arma::vec ridge(basis.n_cols, arma::fill::value(noise_variance));
  ridge.tail(3).zeros();
  const Point across = heading_of(clip);
  const Point back{across.x, 0, -across.z};
  arma::uvec solved_for;
  arma::mat solver;
  for (int frame = 0; frame < clip.frames; ++frame) {
    const arma::vec pose = pose_vector(clip, frame, joints_, across, size);
    const arma::uvec seen = arma::find_finite(pose);
    if (seen.empty() || seen.n_elem == pose.n_elem || !appears(clip, 0, frame)) continue;
    if (!std::ranges::equal(seen, solved_for)) {
      const arma::mat known = basis.rows(seen);
      if (!arma::solve(solver, known.t() * known + arma::diagmat(ridge), known.t())) return;
      solved_for = seen;
    }
    const arma::vec likeliest = rest + basis * (solver * (pose(seen) - rest(seen)));
    for (std::size_t j = 0; j < joints_.size(); ++j) {
      if (!clip.missing(0, frame, joints_[j])) continue;
      const Point point{likeliest[3 * j], likeliest[3 * j + 1], likeliest[3 * j + 2]};
      put_point(clip.point(0, frame, joints_[j]), facing_forward(point, back) * size);
    }
  }
}

}  // namespace skelkern
