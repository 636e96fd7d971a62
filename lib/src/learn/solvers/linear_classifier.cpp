#include "learn/solvers/linear_classifier.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"

namespace skelkern {
namespace {

class LinearClassifier final : public Classifier {
 public:
  LinearClassifier(LinearWeights weights, ColumnsPtr columns, int classes)
      : weights_(std::move(weights)), columns_(std::move(columns)), classes_(classes) {}

  std::string_view kind() const override { return "linear"; }

  Scores scores(std::span<const float> features) const override {
    const auto along = row_dots(weights_.directions.values, unit_offset(features));
    std::vector<double> decisions = weights_.bias.values;
    for (std::size_t machine = 0; machine < decisions.size(); ++machine) {
      decisions[machine] +=
          mixes() ? std::inner_product(along.begin(), along.end(), mixing(machine), 0.0)
                  : along[machine];
    }
    return class_scores(weights_.strategy, decisions, classes_);
  }

  std::vector<double> margin_shares(std::span<const float> features, int a, int b) const override {
    const auto unit = unit_offset(features);
    std::vector<double> shares(unit.size() + 1);
    const auto add_direction = [&](std::size_t row, double factor) {
      const float* along = &weights_.directions.values[row * unit.size()];
      for (std::size_t i = 0; i < unit.size(); ++i) shares[i] += factor * along[i] * unit[i];
    };
    const auto add_machine = [&](std::size_t machine, double sign) {
      shares.back() += sign * weights_.bias.values[machine];
      if (!mixes()) return add_direction(machine, sign);
      for (std::size_t row = 0; row < weights_.directions.shape[0]; ++row)
        add_direction(row, sign * mixing(machine)[row]);
    };
    if (weights_.strategy == Strategy::one_against_rest) {
      add_machine(a, 1);
      add_machine(b, -1);
    } else if (a != b) {
      add_machine(machine_of_pair(std::min(a, b), std::max(a, b), classes_), a < b ? 1 : -1);
    }
    return shares;
  }

  Record record() const override {
    Record record;
    record.put("strategy", weights_.strategy == Strategy::one_against_rest ? "one-against-rest"
                                                                           : "one-against-one");
    record.put("scales", Array<double>{{weights_.metric.scales.size()}, weights_.metric.scales});
    record.put_number("mirror", weights_.metric.mirror);
    record.put("mean", weights_.mean);
    record.put("directions", weights_.directions);
    if (mixes()) record.put("mixing", weights_.mixing);
    record.put("bias", weights_.bias);
    return record;
  }

 private:
  bool mixes() const { return !weights_.mixing.values.empty(); }
  const double* mixing(std::size_t machine) const {
    return &weights_.mixing.values[machine * weights_.mixing.shape[1]];
  }

  std::vector<float> unit_offset(std::span<const float> features) const {
    std::vector<float> offset(features.size());
    std::transform(features.begin(), features.end(), weights_.mean.values.begin(), offset.begin(),
                   std::minus<>());
    const auto factor =
        static_cast<float>(inverse_length(weights_.metric.length(*columns_, offset)));
    for (float& value : offset) value *= factor;
    return offset;
  }

  LinearWeights weights_;
  ColumnsPtr columns_;
  int classes_;
};

}  // namespace

ClassifierPtr make_linear_classifier(LinearWeights weights, ColumnsPtr columns, int classes) {
  return std::make_shared<LinearClassifier>(std::move(weights), std::move(columns), classes);
}

ClassifierPtr load_linear_classifier(const Record& record, const ColumnsPtr& columns, int classes) {
  LinearWeights weights;
  const auto& strategy = record.text("strategy");
  if (strategy == "one-against-one") {
    weights.strategy = Strategy::one_against_one;
  } else if (strategy != "one-against-rest") {
    fail("`strategy` is the unknown `{}`", strategy);
  }
  const std::size_t machines = machine_count(weights.strategy, classes);
  if (record.entries().contains("mixing"))
    weights.mixing = record.array<double>("mixing", {machines, Record::any});
  const std::size_t rows = weights.mixing.values.empty() ? machines : weights.mixing.shape[1];
  weights.metric = {record.array<double>("scales", {columns->parts.size()}).values,
                    record.number("mirror")};
  weights.mean = record.array<float>("mean", {columns->size()});
  weights.directions = record.array<float>("directions", {rows, columns->size()});
  weights.bias = record.array<double>("bias", {machines});
  return make_linear_classifier(std::move(weights), columns, classes);
}

}  // namespace skelkern
