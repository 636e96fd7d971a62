#include <array>

#include <numeric>
#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/quantile.hpp"
#include "learn/kernels/metric.hpp"
#include "sequence/scores/gallery.hpp"

namespace skelkern::sequence {
namespace {

constexpr std::size_t course_steps = 5;
constexpr double no_exhibit = 100;  // a distance beyond any other

// Each body's joints and then its centre, in half bodies, with the viewer's body first. Centres are
// from the viewer's first.
Rows coordinates_of(const Rows& ticks, TickIndex faced_from, TickIndex first, TickIndex last,
                    const TickShape& shape, int person) {
  constexpr double centre_weight = 1.5;
  const auto body = [&](TickIndex at, int who) {
    return ticks[at].subspan((person + who) % shape.people * shape.body());
  };
  PointSums sides;
  for (TickIndex at = faced_from; at <= last; ++at)
    sides.add(point_in(body(at, 0), TickShape::across_at));
  const double width = std::hypot(sides.sum.x, sides.sum.z);
  const Point across =
      width > 0 && shape.layout->axes == 3 ? sides.sum * (1 / width) : Point{1, 0, 0};
  const double scale = 2 / body(last, 0)[0];
  Rows rows(shape.people * 3 * (shape.joints.size() + 1));
  for (TickIndex at = first; at <= last; ++at) {
    auto rest = rows.add();
    const auto put = [&](Point point) {
      put_point(rest.first(3), facing_forward(point, across) * scale);
      rest = rest.subspan(3);
    };
    for (int who = 0; who < shape.people; ++who) {
      for (std::size_t i = 0; i < shape.joints.size(); ++i)
        put(point_in(body(at, who), TickShape::joints_at + 3 * i));
      put((point_in(body(at, who), TickShape::centre_at) -
           point_in(body(first, 0), TickShape::centre_at)) *
          centre_weight);
    }
  }
  return rows;
}

// The `slack` keeps jitter from being blown up into a movement.
void scale_to(std::span<float> values, double length, double slack) {
  double squares = 0;
  for (const float value : values) squares += std::isnan(value) ? 0 : value * value;
  for (float& value : values) value *= static_cast<float>(length / (std::sqrt(squares) + slack));
}

std::vector<float> squares_of(const std::vector<float>& values) {
  return each_of(values, [](float value) { return value * value; });
}

}  // namespace

std::size_t signature_size(const TickShape& shape) {
  return (course_steps + 3) * shape.people * 3 * (shape.joints.size() + 1);
}

std::vector<float> signature(const Rows& ticks, TickIndex faced_from, TickIndex first,
                             TickIndex last, const TickShape& shape, int person) {
  const Rows rows = coordinates_of(ticks, faced_from, first, last, shape, person);
  const std::size_t width = rows.width();
  const auto count = static_cast<float>(rows.end());
  std::vector<float> values(signature_size(shape));
  const auto mean = std::span(values).first(width);
  const auto extremes = std::span(values).subspan(width, 2 * width);
  const auto course = std::span(values).subspan(3 * width);
  for (TickIndex at = 0; at < rows.end(); ++at) {
    for (std::size_t i = 0; i < width; ++i) mean[i] += rows[at][i] / count;
  }
  std::array<float, course_steps> totals{};
  for (TickIndex at = 0; at < rows.end(); ++at) {
    const auto row = rows[at];
    for (std::size_t i = 0; i < width; ++i) {
      extremes[i] = std::max(row[i] - mean[i], extremes[i]);
      extremes[width + i] = std::min(row[i] - mean[i], extremes[width + i]);
    }
    for (std::size_t step = 0; step < course_steps; ++step) {
      const float off = ((static_cast<float>(at) + 0.5F) / count * course_steps -
                         static_cast<float>(step) - 0.5F) /
                        0.6F;
      const float weight = std::exp(-off * off / 2);
      totals[step] += weight;
      for (std::size_t i = 0; i < width; ++i)
        course[step * width + i] += weight * (row[i] - mean[i]);
    }
  }
  for (std::size_t i = 0; i < course.size(); ++i) course[i] /= totals[i / width];
  scale_to(extremes, 1, 0.3);
  scale_to(course, 0.4, 0.35);
  for (float& value : mean) value = std::clamp(0.2F * value, -1.0F, 1.0F);
  // Where the viewer has got to is a matter of the action's size alone.
  std::ranges::fill(mean.subspan(3 * shape.joints.size(), 3), 0.0F);
  return values;
}

Gallery::Gallery(const Rows& signatures, std::vector<int> labels, std::vector<int> folds,
                 std::size_t classes)
    : classes_(classes),
      labels_(std::move(labels)),
      exhibits_(each_of(signatures.values(),
                        [](float value) { return std::isfinite(value) ? value : 0; })),
      squares_(squares_of(exhibits_)),
      folds_(std::move(folds)) {
  constexpr double least_usual = 0.18;  // one sitting shows less variety than there will be
  std::vector<double> held_out;
  for (std::size_t i = 0; i < labels_.size(); i += labels_.size() / 300 + 1) {
    const double own =
        class_distances(signatures[static_cast<TickIndex>(i)], folds_[i])[labels_[i]];
    if (own < no_exhibit / 2) held_out.push_back(own);
  }
  if (!held_out.empty()) usual_ = std::max(quantile(held_out, 0.5), least_usual);
}

Gallery::Gallery(const Record& record, std::size_t width, std::size_t classes)
    : classes_(classes),
      usual_(record.number("usual", 1e-3, no_exhibit)),
      labels_(record.array<int>("labels", {Record::any}).values),
      exhibits_(record.array<float>("exhibits", {labels_.size(), width}).values),
      squares_(squares_of(exhibits_)),
      folds_(labels_.size()) {
  for (const int label : labels_) {
    if (label < 0 || label >= static_cast<int>(classes)) fail("`labels` has the class {}", label);
  }
}

Record Gallery::record() const {
  Record record;
  record.put_number("usual", usual_);
  record.put("labels", Array<int>{{labels_.size()}, labels_});
  record.put("exhibits",
             Array<float>{{labels_.size(), exhibits_.size() / labels_.size()}, exhibits_});
  return record;
}

std::vector<double> Gallery::distances(std::span<const float> signature) const {
  const auto seen = each_of(signature, [](float value) { return std::isfinite(value) ? 1.0F : 0; });
  const auto own = each_of(signature, [](float value) { return std::isfinite(value) ? value : 0; });
  const double square = dot(own, own);
  const auto dots = row_dots(exhibits_, own);
  auto all = row_dots(squares_, seen);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] += square - 2 * dots[i];
  return all;
}

std::vector<double> Gallery::class_distances(std::span<const float> signature,
                                             int without_fold) const {
  const auto all = distances(signature);
  std::vector<std::vector<double>> by_class(classes_);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (folds_[i] != without_fold) by_class[labels_[i]].push_back(all[i]);
  }
  for (auto& own : by_class) {
    std::ranges::sort(own);
    own.resize(std::min(own.size(), std::clamp<std::size_t>(own.size() / 6, 2, 8)));
  }
  return each_of(by_class, [](const std::vector<double>& own) {
    return own.empty() ? no_exhibit
                       : std::reduce(own.begin(), own.end()) / static_cast<double>(own.size());
  });
}

}  // namespace skelkern::sequence
