#include "toolbox/classifiers/distance_classifier.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/fail.hpp"
#include "base/kind.hpp"
#include "tensor/packing.hpp"

namespace skelkern {
namespace {

constexpr std::array distance_names{
    Named<SpdDistance>{"log-euclidean", SpdDistance::log_euclidean},
    Named<SpdDistance>{"power-euclidean", SpdDistance::power_euclidean},
    Named<SpdDistance>{"cholesky", SpdDistance::cholesky},
    Named<SpdDistance>{"airm", SpdDistance::airm},
    Named<SpdDistance>{"jbld", SpdDistance::jbld},
    Named<SpdDistance>{"euclidean", SpdDistance::euclidean},
};

bool has_matrices(const Part& part) { return !part.tensors.empty() && part.tensors[0].order == 2; }

class DistanceClassifier final : public Classifier {
 public:
  DistanceClassifier(MatrixSpace space, Array<float> rows, DistanceRule rule)
      : space_(std::move(space)), rows_(std::move(rows)), rule_(std::move(rule)) {
    for (std::size_t first = 0; first < rows_.values.size(); first += rows_.shape[1])
      points_.push_back(space_.point({&rows_.values[first], rows_.shape[1]}));
  }

  std::string_view kind() const override { return "distance"; }

  Scores scores(std::span<const float> features) const override {
    const auto point = space_.point(features);
    arma::vec squared(points_.size());
    for (std::size_t i = 0; i < points_.size(); ++i) squared[i] = space_.squared(points_[i], point);
    return rule_.scores(squared);
  }

  Record record() const override {
    const SpdMetric& metric = space_.metric();
    const auto* named =
        std::ranges::find(distance_names, metric.distance, &Named<SpdDistance>::value);
    Record record;
    record.put("distance", std::string(named->name));
    record.put_number("ridge", metric.ridge);
    record.put_number("power", metric.gamma);
    record.put("rows", rows_);
    record.put("labels", Array<int>{{rule_.labels.size()}, rule_.labels});
    record.put_number("scale", rule_.scale);
    record.put("neighbours", Array<int>{{}, {rule_.neighbours}});
    if (rule_.neighbours > 0) return record;
    const auto& [coefficients, bias, strategy] = rule_.machines;
    record.put("coefficients", Array<double>{{coefficients.n_cols, coefficients.n_rows},
                                             {coefficients.begin(), coefficients.end()}});
    record.put("bias", Array<double>{{bias.n_elem}, {bias.begin(), bias.end()}});
    return record;
  }

 private:
  MatrixSpace space_;
  Array<float> rows_;
  DistanceRule rule_;
  std::vector<MatrixSpace::Point> points_;
};

SpdMetric stored_spd_metric(const Record& record) {
  const std::string_view name = record.text("distance");
  const auto* named = std::ranges::find(distance_names, name, &Named<SpdDistance>::name);
  if (named == distance_names.end()) fail("`distance` is the unknown `{}`", name);
  const SpdMetric metric{{named->value, record.number("ridge"), record.number("power")}};
  if (metric.ridge <= 0 || metric.gamma <= 0) fail("`ridge` or `power` is not positive");
  return metric;
}

}  // namespace

MatrixSpace::MatrixSpace(ColumnsPtr columns, const SpdMetric& metric)
    : columns_(std::move(columns)), metric_(metric) {
  for (const auto& part : columns_->parts) {
    if (has_matrices(part)) continue;
    fail<UsageError>(
        "distances are between matrices, and descriptor {} has none; use the kind body, or sck "
        "with ‹set=descriptor.order=2›",
        part.name);
  }
}

MatrixSpace::Point MatrixSpace::point(std::span<const float> row) const {
  Point point;
  for (const auto& part : columns_->parts) {
    const int side = part.tensors[0].side;
    const Unpacker square(2, side);
    arma::fmat matrix(side, side);
    for (const auto& tensor : part.tensors) {
      square.unpack(&row[tensor.first], matrix.memptr());
      point.push_back(metric_.point(arma::conv_to<arma::mat>::from(matrix)));
    }
  }
  return point;
}

double MatrixSpace::squared(const Point& a, const Point& b) const {
  double sum = 0;
  std::size_t at = 0;
  for (const auto& part : columns_->parts) {
    for (const std::size_t end = at + part.tensors.size(); at < end; ++at)
      sum += part.weight * metric_.squared(a[at], b[at]);
  }
  return sum;
}

Scores DistanceRule::scores(const arma::vec& squared) const {
  if (neighbours == 0) return machines.scores(arma::exp(squared / -scale)).front();
  std::vector<std::vector<double>> distances(classes);
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] >= 0) distances[labels[i]].push_back(std::sqrt(squared[i] / scale));
  }
  const double farthest = std::sqrt(squared.max() / scale);
  Scores scores;
  for (auto& own : distances) {
    if (own.empty()) own.push_back(farthest);
    std::ranges::sort(own);
    own.resize(std::min<std::size_t>(own.size(), neighbours));
    scores.push_back(-std::accumulate(own.begin(), own.end(), 0.0) / own.size());
  }
  return scores;
}

ClassifierPtr make_distance_classifier(const MatrixSpace& space, Array<float> rows,
                                       DistanceRule rule) {
  return std::make_shared<const DistanceClassifier>(space, std::move(rows), std::move(rule));
}

SpdMetric read_spd_metric(const Settings& settings) {
  return {{settings.choose("distance", distance_names).value,
           settings.number("ridge", 1e-3, {1e-8, 1e6}), settings.number("power", 0.5, {0.01, 1})}};
}

ClassifierPtr load_distance_classifier(const Record& record, const ColumnsPtr& columns,
                                       int classes) {
  if (!std::ranges::all_of(columns->parts, has_matrices)) fail("its descriptors are not matrices");
  DistanceRule rule{.classes = classes,
                    .labels = record.array<int>("labels", {Record::any}).values,
                    .scale = record.number("scale"),
                    .neighbours = record.array<int>("neighbours", {}).values[0]};
  const std::size_t clips = rule.labels.size();
  const auto unknown = [&](int label) { return label < 0 || label >= classes; };
  if (clips == 0 || std::ranges::any_of(rule.labels, unknown)) fail("`labels` names no class");
  if (rule.scale <= 0 || rule.neighbours < 0) fail("`scale` or `neighbours` is out of range");
  if (rule.neighbours == 0) {
    const std::size_t machines = classes;
    const auto& coefficients = record.array<double>("coefficients", {machines, clips});
    rule.machines = {arma::mat(coefficients.values.data(), clips, machines),
                     arma::vec(record.array<double>("bias", {machines}).values)};
  }
  return make_distance_classifier(MatrixSpace(columns, stored_spd_metric(record)),
                                  record.array<float>("rows", {clips, columns->size()}),
                                  std::move(rule));
}

}  // namespace skelkern
