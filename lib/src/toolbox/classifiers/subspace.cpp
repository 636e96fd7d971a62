// The subspace classifier, for few clips. A class is the mean μ of its clips and their leading
// principal directions u, and scores minus a clip's squared distance from that flat. Clips have
// unit length, so the score is (2⟨x, μ⟩ − ⟨μ, μ⟩ − 1) + Σ ⟨x − μ, u⟩²: linear machines, squared.

#include "base/fail.hpp"
#include "learn/selection/folds.hpp"
#include "learn/solvers/fused_set.hpp"
#include "learn/solvers/linear_classifier.hpp"
#include "learn/solvers/memory_plan.hpp"
#include "tensor/spectrum.hpp"
#include "toolbox/kinds.hpp"

namespace skelkern {
namespace {

constexpr int most_directions = 256;

// Each class has one decision for its mean, and then one for each direction.
Scores subspace_scores(std::span<const double> decisions, int classes) {
  const std::size_t each = decisions.size() / classes;
  Scores scores(classes);
  for (std::size_t i = 0; i < decisions.size(); ++i)
    scores[i / each] += i % each == 0 ? decisions[i] : decisions[i] * decisions[i];
  return scores;
}

std::vector<Scores> subspace_scores(std::vector<Scores> decisions, int classes) {
  for (Scores& own : decisions) own = subspace_scores(own, classes);
  return decisions;
}

void add_subspace(const arma::mat& kernel, const arma::uvec& members, arma::uword first,
                  arma::uword directions, Machines& machines) {
  const arma::uword count = members.n_elem;
  arma::mat own = kernel(members, members);
  const arma::vec with_mean = arma::mean(own, 1);
  const double mean_squared = arma::mean(with_mean);
  for (const auto member : members) machines.coefficients(member, first) = 2.0 / count;
  machines.bias[first] = -mean_squared - 1;

  for (arma::uword j = 0; j < count; ++j) own.col(j) -= with_mean + (with_mean[j] - mean_squared);
  const auto [values, vectors] = Spectrum<double>(own, "a class's subspace");
  for (arma::uword j = 1; j <= directions && j < count && values[count - j] > 1e-4; ++j) {
    const arma::vec shares = vectors.col(count - j) / std::sqrt(values[count - j]);
    for (arma::uword i = 0; i < count; ++i)
      machines.coefficients(members[i], first + j) = shares[i];
    machines.bias[first + j] = -arma::dot(shares, with_mean);
  }
}

Machines subspace_machines(const arma::mat& kernel, const std::vector<int>& labels, int classes,
                           std::size_t most) {
  std::vector<std::vector<arma::uword>> members(classes);
  std::size_t directions = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (labels[i] < 0) continue;
    directions = std::max(directions, std::min(members[labels[i]].size(), most));
    members[labels[i]].push_back(i);
  }
  Machines machines{arma::mat(labels.size(), classes * (directions + 1), arma::fill::zeros),
                    arma::vec(classes * (directions + 1), arma::fill::zeros)};
  for (int c = 0; c < classes; ++c) {
    const arma::uword first = c * (directions + 1);
    machines.bias[first] = -4;  // for a class with no clips: as far off as a clip can be
    if (!members[c].empty())
      add_subspace(kernel, arma::uvec(members[c]), first, directions, machines);
  }
  return machines;
}

class SubspaceClassifier final : public Classifier {
 public:
  SubspaceClassifier(ClassifierPtr linear, int classes, int directions)
      : linear_(std::move(linear)), classes_(classes), directions_(directions) {}

  std::string_view kind() const override { return "subspace"; }

  Scores scores(std::span<const float> features) const override {
    return subspace_scores(linear_->scores(features), classes_);
  }

  Record record() const override {
    Record record;
    record.put("directions", Array<int>{{}, {directions_}});
    record.put_group("linear", linear_->record());
    return record;
  }

 private:
  ClassifierPtr linear_;
  int classes_;
  int directions_;
};

Rehearsed rehearse_subspaces(const FusedSet& fused, const TrainingSet& set, int most) {
  const arma::mat kernel = fused.kernel();
  const Classes& classes = set.classes();
  return rehearse(set, [&](const Places& left_out, const Places& scored) {
    const Machines machines =
        subspace_machines(kernel, classes.without(left_out), classes.count, most);
    return subspace_scores(machines.scores(fused.kernel(set.subset(scored).rows)), classes.count);
  });
}

Fit subspace_fit(const FusedSet& fused, const TrainingSet& set, int most, double sharpness,
                 const RunOptions& run) {
  const int classes = set.classes().count;
  const Machines machines = subspace_machines(fused.kernel(), set.classes().labels, classes, most);
  const int directions = machines.outputs() / classes - 1;
  const Fit linear = fused.fit(machines, sharpness, run);
  const auto score = [=](std::span<const std::size_t> rows) {
    return subspace_scores(linear.score(rows), classes);
  };
  const auto classifier = [=] {
    return std::make_shared<const SubspaceClassifier>(linear.classifier(), classes, directions);
  };
  return {sharpness, score, classifier};
}

}  // namespace

LearnerMaker read_subspace(const Settings& settings) {
  const int most = settings.integer("directions", 16, {0, most_directions});
  return [most](Samples& samples, const Tuning& tuning, const RunOptions& run) -> Learner {
    const std::size_t clips = samples.features->rows();
    if (!samples.grams) require_kernel_memory(clips, *samples.columns, 2, 0, run);
    prepare_grams(samples, kernel_threads(clips, *samples.columns, run));
    return [most, tuning, &samples, &run](const TrainingSet& set, Findings& findings) {
      const auto fused = std::make_shared<const FusedSet>(samples, set, tuning, findings, run);
      const Rehearsed rehearsed =
          findings.once([&] { return rehearse_subspaces(*fused, set, most); });
      return Trial{rehearsed.accuracy, fused->tuned().choices, [=, &set, &run] {
                     return subspace_fit(*fused, set, most, rehearsed.sharpness, run);
                   }};
    };
  };
}

ClassifierPtr load_subspace_classifier(const Record& record, const ColumnsPtr& columns,
                                       int classes) {
  const int directions = record.array<int>("directions", {}).values[0];
  if (directions < 0 || directions > most_directions) fail("`directions` is {}", directions);
  const Record linear = record.group("linear");
  if (linear.text("strategy") != "one-against-rest") fail("`strategy` is not one-against-rest");
  return std::make_shared<const SubspaceClassifier>(
      load_linear_classifier(linear, columns, classes * (directions + 1)), classes, directions);
}

}  // namespace skelkern
