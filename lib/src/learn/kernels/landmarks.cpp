#include "learn/kernels/landmarks.hpp"

#include "base/fail.hpp"

namespace skelkern {
namespace {

constexpr float usual_kernel = 0.4F;

}  // namespace

Landmarks::Landmarks(const arma::fmat& rows, const arma::fmat& metric) : points_(metric * rows) {
  origin_ = arma::mean(points_, 1);
  points_.each_col() -= origin_;
  const float apart = 2 * arma::accu(arma::square(points_)) / static_cast<float>(rows.n_cols);
  const float scale = 1 / std::sqrt(std::max(apart, 1e-12F));
  metric_ = scale * metric;
  origin_ *= scale;
  points_ *= scale;
  squares_ = arma::sum(arma::square(points_)).t();
}

Landmarks::Landmarks(const Record& record, std::size_t width) {
  const auto& origin = record.array<float>("origin", {Record::any}).values;
  const std::size_t axes = origin.size();
  const auto& metric = record.array<float>("metric", {width, axes}).values;
  const auto& points = record.array<float>("landmarks", {Record::any, axes}).values;
  if (points.empty()) fail("`landmarks` is empty");
  origin_ = arma::fvec(origin);
  metric_ = arma::fmat(metric.data(), axes, width);
  points_ = arma::fmat(points.data(), axes, points.size() / axes);
  squares_ = arma::sum(arma::square(points_)).t();
}

void Landmarks::save(Record& record) const {
  record.put("origin", Array<float>{{origin_.size()}, {origin_.begin(), origin_.end()}});
  record.put("metric", as_array(metric_));
  record.put("landmarks", as_array(points_));
}

arma::fmat Landmarks::placed(const arma::fmat& rows) const {
  arma::fmat places = metric_ * rows;
  places.each_col() -= origin_;
  return places;
}

// 1 / (1 + d/4), landmarks × places.
arma::fmat Landmarks::nearness(const arma::fmat& places) const {
  arma::fmat near = points_.t() * places;
  const float* squares = squares_.memptr();
  for (arma::uword place = 0; place < places.n_cols; ++place) {
    const float square = arma::dot(places.col(place), places.col(place));
    float* column = near.colptr(place);
    for (arma::uword i = 0; i < near.n_rows; ++i)
      column[i] = 4 / (4 + std::sqrt(std::abs(square + squares[i] - 2 * column[i])));
  }
  return near;
}

arma::fmat Landmarks::features(const arma::fmat& rows) const {
  const arma::fmat near = nearness(placed(rows));
  arma::fmat features(size(), rows.n_cols, arma::fill::none);
  for (arma::uword row = 0; row < rows.n_cols; ++row) {
    const float* from = near.colptr(row);
    float* to = features.colptr(row);
    for (arma::uword i = 0; i < near.n_rows; ++i)
      to[i] = from[i] * from[i] * from[i] * from[i] - usual_kernel;
    to[near.n_rows] = 1;
  }
  return features;
}

arma::mat Landmarks::penalty() const {
  arma::mat kernels = arma::conv_to<arma::mat>::from(nearness(points_));
  kernels = arma::square(arma::square(kernels));
  kernels.resize(size(), size());
  return kernels;
}

// With u = 1 / (1 + d/4), ∂k/∂x = u⁵·(landmark − x) / d. At a landmark it has no direction.
arma::fmat Landmarks::gradients(const arma::fmat& rows, const arma::fmat& weights) const {
  const arma::fmat places = placed(rows);
  arma::fmat pulls = nearness(places);
  pulls.transform([](float u) { return u > 0.995F ? 0 : u * u * u * u * u / (4 / u - 4); });
  pulls %= weights.head_rows(pulls.n_rows);
  return points_ * pulls - places.each_row() % arma::sum(pulls);
}

}  // namespace skelkern
