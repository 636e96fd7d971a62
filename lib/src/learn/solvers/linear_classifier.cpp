#include "learn/solvers/linear_classifier.hpp"

#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/places.hpp"

namespace skelkern {
namespace {

class LinearClassifier final : public Classifier {
 public:
  LinearClassifier(LinearWeights weights, ColumnsPtr columns, int classes)
      : weights_(std::move(weights)), columns_(std::move(columns)), classes_(classes) {}

  std::string_view kind() const override { return "linear"; }

  Scores scores(std::span<const float> features) const override {
    return judge(features, {}).scores;
  }

  Judgement judge(std::span<const float> features, std::span<const float> guessed) const override {
    const auto [unit, faded] = unit_offset(features, guessed);
    auto along = row_dots(weights_.directions.values, unit);
    const Amends amends = amends_for(guessed);
    for (std::size_t row = 0; row < along.size(); ++row) along[row] *= amends.factors[row];
    std::vector<double> decisions = weights_.bias.values;
    for (std::size_t machine = 0; machine < decisions.size(); ++machine) {
      decisions[machine] +=
          mixes() ? std::inner_product(along.begin(), along.end(), mixing(machine), 0.0)
                  : along[machine];
    }
    return {class_scores(weights_.strategy, decisions, classes_), amends.weight_left, faded};
  }

  std::vector<double> margin_shares(std::span<const float> features, std::span<const float> guessed,
                                    int a, int b) const override {
    const auto unit = unit_offset(features, guessed).first;
    const Amends amends = amends_for(guessed);
    std::vector<double> shares(unit.size() + 1);
    const auto add_direction = [&](std::size_t row, double factor) {
      const float* along = &weights_.directions.values[row * unit.size()];
      for (std::size_t i = 0; i < unit.size(); ++i)
        shares[i] += factor * amends.factors[row] * along[i] * unit[i];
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

  std::vector<bool> weighed_parts() const override {
    return each_of(weights_.metric.scales, [](double scale) { return scale != 0; });
  }

  Record record() const override {
    Record record;
    record.put("strategy", weights_.strategy == Strategy::one_against_rest ? "one-against-rest"
                                                                           : "one-against-one");
    record.put("scales", Array<double>{{weights_.metric.scales.size()}, weights_.metric.scales});
    record.put_number("mirror", weights_.metric.mirror);
    if (const auto& reaches = weights_.metric.reaches; !reaches.empty())
      record.put("reaches", Array<double>{{reaches.size()}, reaches});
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

  struct Amends {
    std::vector<double> factors{};  // for each direction
    double weight_left = 1;
  };

  // A class that is told by what is guessed would never win, so each direction is scaled by how
  // much more of its weight it has lost than the others. Weights are squares, in the kernel's own
  // units.
  Amends amends_for(std::span<const float> guessed) const {
    const std::size_t rows = weights_.directions.shape[0];
    if (guessed.empty()) return {std::vector<double>(rows, 1)};
    std::vector<double> lefts;
    for (std::size_t row = 0; row < rows; ++row) {
      const float* along = &weights_.directions.values[row * guessed.size()];
      double all = 0;
      double seen = 0;
      for (std::size_t p = 0; p < columns_->parts.size(); ++p) {
        const Part& part = columns_->parts[p];
        const double scale = weights_.metric.scales[p];
        for (std::size_t i = part.first; scale > 0 && i < part.first + part.size; ++i) {
          const double square = along[i] * along[i] / scale;
          all += square;
          seen += (1 - guessed[i]) * square;
        }
      }
      lefts.push_back(all > 0 ? seen / all : 1);
    }
    const double mean =
        std::accumulate(lefts.begin(), lefts.end(), 0.0) / static_cast<double>(rows);
    return {each_of(lefts, [&](double left) { return left > 0 ? mean / left : 1; }), mean};
  }

  // And the parts that faded. A guessed column goes to the mean, which favours no class.
  std::pair<std::vector<float>, std::vector<std::size_t>> unit_offset(
      std::span<const float> features, std::span<const float> guessed) const {
    std::vector<float> offset(features.size());
    std::transform(features.begin(), features.end(), weights_.mean.values.begin(), offset.begin(),
                   std::minus<>());
    for (std::size_t i = 0; i < guessed.size(); ++i) offset[i] *= 1 - guessed[i];
    auto faded = weights_.metric.normalise(*columns_, offset);
    return {std::move(offset), std::move(faded)};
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
  if (record.entries().contains("reaches"))
    weights.metric.reaches = record.array<double>("reaches", {columns->parts.size()}).values;
  weights.mean = record.array<float>("mean", {columns->size()});
  weights.directions = record.array<float>("directions", {rows, columns->size()});
  weights.bias = record.array<double>("bias", {machines});
  return make_linear_classifier(std::move(weights), columns, classes);
}

}  // namespace skelkern
