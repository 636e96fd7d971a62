#include "recogniser/stream/detector.hpp"

#include <cblas.h>

#include "base/fail.hpp"
#include "learn/kernels/metric.hpp"
#include "recogniser/model_state.hpp"
#include "recogniser/stream/context.hpp"

namespace skelkern::live {
namespace {

double stored_number(const Record& record, const std::string& name, double low, double high) {
  const double value = record.number(name);
  if (value < low || value > high) fail("`{}` is {}; expected {} to {}", name, value, low, high);
  return value;
}

Detector stored_detector(const Record& record, const Layout& layout, std::size_t classes) {
  if (record.text("kind") != "context-ridge")
    fail("`kind` is the unknown `{}`", record.text("kind"));
  Detector detector{
      .pace = {stored_number(record, "action_seconds", 0.1, 60),
               stored_number(record, "frame_seconds", 1e-6, 10), record.number("heeds_times") != 0},
      .rules = {stored_number(record, "peak", 0, 1), stored_number(record, "mass", 0, 1),
                stored_number(record, "patience", 0, 10), stored_number(record, "longest", 1, 600),
                record.array<double>("durations", {classes}).values},
      .least_liveliness = record.array<double>("least_liveliness", {classes}).values,
      .landmarks = Landmarks(record, context_size(layout))};
  if (!detector.learnt()) fail("it has no landmarks");
  if (*std::min_element(detector.rules.durations.begin(), detector.rules.durations.end()) <= 0)
    fail("`durations` are not all positive");
  detector.weights = record.array<float>("weights", {classes, detector.landmarks.size()});
  return detector;
}

}  // namespace

Landmarks::Landmarks(Array<float> contexts) : points_(std::move(contexts)) {
  const std::size_t width = points_.shape[1];
  mean_ = {{width}, std::vector<float>(width)};
  std::vector<double> sums(width);
  std::vector<double> counts(width);
  for (std::size_t i = 0; i < points_.values.size(); ++i) {
    if (std::isnan(points_.values[i])) continue;
    sums[i % width] += points_.values[i];
    ++counts[i % width];
  }
  for (std::size_t i = 0; i < width; ++i)
    mean_.values[i] = static_cast<float>(sums[i] / std::max(counts[i], 1.0));
  standardise(points_.values);
  // Two landmarks lie one unit apart on average.
  const double apart =
      2 * dot(points_.values, points_.values) / static_cast<double>(points_.shape[0]);
  scale_ = 1 / std::sqrt(std::max(apart, 1e-6));
  for (float& value : points_.values) value *= static_cast<float>(scale_);
  measure();
}

Landmarks::Landmarks(const Record& record, std::size_t width)
    : mean_(record.array<float>("mean", {width})),
      scale_(stored_number(record, "scale", 0, 1e6)),
      points_(record.array<float>("landmarks", {Record::any, width})) {
  measure();
}

void Landmarks::save(Record& record) const {
  record.put("mean", mean_);
  record.put_number("scale", scale_);
  record.put("landmarks", points_);
}

void Landmarks::standardise(std::span<float> contexts) const {
  const std::size_t width = mean_.values.size();
  for (std::size_t first = 0; first < contexts.size(); first += width) {
    for (std::size_t i = 0; i < width; ++i) {
      float& value = contexts[first + i];
      value = std::isnan(value) ? 0 : (value - mean_.values[i]) * static_cast<float>(scale_);
    }
  }
}

void Landmarks::measure() {
  const std::size_t width = mean_.values.size();
  for (std::size_t row = 0; row < points_.shape[0]; ++row) {
    const std::span<const float> point(&points_.values[row * width], width);
    squares_.push_back(static_cast<float>(dot(point, point)));
  }
}

std::vector<float> Landmarks::kernels(std::vector<float> contexts) const {
  standardise(contexts);
  const std::size_t width = mean_.values.size();
  const std::size_t rows = contexts.size() / width;
  std::vector<float> kernels(rows * size());
  const auto n = static_cast<int>(size());
  const auto k = static_cast<int>(width);
  if (rows == 1) {  // a matrix product would copy all the landmarks first
    cblas_sgemv(CblasRowMajor, CblasNoTrans, n, k, 2, points_.values.data(), k, contexts.data(), 1,
                0, kernels.data(), 1);
  } else {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, static_cast<int>(rows), n, k, 2,
                contexts.data(), k, points_.values.data(), k, 0, kernels.data(), n);
  }
  for (std::size_t row = 0; row < rows; ++row) {
    const std::span<const float> context(&contexts[row * width], width);
    const auto square = static_cast<float>(dot(context, context));
    float* kernel = &kernels[row * size()];
    constexpr float least = -40;  // spares the sums subnormal numbers, which are slow
    for (std::size_t i = 0; i < size(); ++i)
      kernel[i] = std::exp(std::max(least, kernel[i] - square - squares_[i]));
  }
  return kernels;
}

void weigh_kernels(const Array<float>& weights, std::span<const float> kernels,
                   std::span<float> scores) {
  for (std::size_t c = 0; c < scores.size(); ++c) {
    scores[c] =
        static_cast<float>(dot({&weights.values[c * kernels.size()], kernels.size()}, kernels));
  }
}

Record Detector::record() const {
  Record record;
  record.put("kind", "context-ridge");
  record.put_number("action_seconds", pace.action);
  record.put_number("frame_seconds", pace.frame);
  record.put_number("heeds_times", pace.heeds_times ? 1 : 0);
  record.put_number("peak", rules.peak);
  record.put_number("mass", rules.mass);
  record.put_number("patience", rules.patience);
  record.put_number("longest", rules.longest);
  record.put("durations", Array<double>{{rules.durations.size()}, rules.durations});
  record.put("least_liveliness", Array<double>{{least_liveliness.size()}, least_liveliness});
  record.put("weights", weights);
  landmarks.save(record);
  return record;
}

Detector detector_of(const Model& model) {
  const Record& record = model.state().streaming;
  if (record.entries().empty()) {
    return {.rules = {.peak = 0.8, .mass = 0.3, .patience = 0.4, .durations = {1}},
            .least_liveliness = std::vector(model.classes().size(), 0.05)};
  }
  try {
    return stored_detector(record, *model.layout(), model.classes().size());
  } catch (const Error& error) {
    fail("the model's `streaming` group is damaged: {}", error.what());
  }
}

}  // namespace skelkern::live
