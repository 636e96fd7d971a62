#include "base/fail.hpp"
#include "learn/kernels/metric.hpp"
#include "sequence/runs/stages.hpp"

namespace skelkern::sequence::runs {

TickScorer landmark_scorer(const Record& learnt, std::size_t width, std::size_t classes) {
  const auto mean = learnt.array<float>("mean", {width}).values;
  const auto scale = static_cast<float>(learnt.number("scale", 0, 1e6));
  const auto points = learnt.array<float>("landmarks", {Record::any, width}).values;
  if (points.empty()) fail("it has no landmarks");
  std::vector<float> squares;
  for (std::span rest(points); !rest.empty(); rest = rest.subspan(width))
    squares.push_back(static_cast<float>(dot(rest.first(width), rest.first(width))));
  const auto weights = learnt.array<float>("weights", {classes, squares.size()}).values;
  return [=](std::vector<float> row) {
    for (std::size_t i = 0; i < width; ++i)
      row[i] = std::isnan(row[i]) ? 0 : (row[i] - mean[i]) * scale;
    const auto square = static_cast<float>(dot(row, row));
    const auto dots = row_dots(points, row);
    std::vector<float> kernels(dots.size());
    constexpr float least = -40;  // spares the sums subnormal numbers, which are slow
    for (std::size_t i = 0; i < dots.size(); ++i)
      kernels[i] = std::exp(std::max(least, static_cast<float>(2 * dots[i]) - square - squares[i]));
    const auto scores = row_dots(weights, kernels);
    return std::vector<float>(scores.begin(), scores.end());
  };
}

}  // namespace skelkern::sequence::runs
