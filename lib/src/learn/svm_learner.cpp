#include "learn/svm_learner.hpp"

#include <array>
#include <numeric>

#include "learn/feature_matrix.hpp"
#include "learn/kernel_svm.hpp"
#include "learn/narrow_svm.hpp"

namespace skelkern {
namespace {

struct SolverName {
  std::string_view name;
  Solver solver;
};

constexpr std::array solver_names{
    SolverName{"auto", Solver::automatic},
    SolverName{"libsvm", Solver::libsvm},
    SolverName{"pairs", Solver::pairs},
    SolverName{"descent", Solver::descent},
};

// libsvm on a kernel of the training rows alone. The Fit cannot `score`.
Trial own_kernel_trial(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
                       const Tuning& tuning, const MemoryPlan& plan, const RunOptions& run) {
  struct Job {
    RunOptions run{};
    Samples samples{};
    TrainingSet set{};
    Learner learner{};
  };
  const auto job = std::make_shared<Job>();
  job->run = run;
  job->run.threads = plan.threads;
  job->samples = {copy_rows(*samples.features, set.rows, job->run), samples.columns};
  job->set = set;
  std::iota(job->set.rows.begin(), job->set.rows.end(), 0);
  job->learner = kernel_svm_learner(job->samples, svm, tuning, job->run);
  Trial trial = job->learner(job->set);
  trial.fit = [job, fit = trial.fit] {
    const Fit fitted = fit();
    return Fit{.sharpness = fitted.sharpness,
               .classifier = [classifier = fitted.classifier()] { return classifier; }};
  };
  return trial;
}

// For data too large to share one kernel: each training set gets the solver that fits it, and test
// rows pass through the classifier one at a time.
Learner large_svm_learner(const Samples& samples, const SvmSettings& svm, const Tuning& tuning,
                          const RunOptions& run) {
  return [&samples, svm, tuning, &run](const TrainingSet& set) {
    const MemoryPlan plan = plan_memory(set, *samples.columns, svm, tuning, run);
    Trial trial = plan.solver == Solver::libsvm
                      ? own_kernel_trial(samples, set, svm, tuning, plan, run)
                      : narrow_svm_trial(samples, set, svm, tuning, plan, run);
    trial.fit = [&samples, &run, fit = trial.fit] {
      Fit fitted = fit();
      fitted.score = [&, classifier = fitted.classifier()](std::span<const std::size_t> rows) {
        std::vector<Scores> scores(rows.size());
        samples.features->visit(rows, run, [&](std::size_t place, std::span<const float> row) {
          scores[place] = classifier->scores(row);
        });
        return scores;
      };
      return fitted;
    };
    return trial;
  };
}

}  // namespace

LearnerMaker read_svm(const Settings& settings) {
  const bool pairs = settings.word("strategy", "one-against-rest",
                                   {"one-against-rest", "one-against-one"}) == "one-against-one";
  const SvmSettings svm{.c = settings.number("c", 10, {1e-6, 1e6}),
                        .strategy = pairs ? Strategy::one_against_one : Strategy::one_against_rest,
                        .solver = settings.choose("solver", solver_names).solver};
  if (svm.solver == (pairs ? Solver::descent : Solver::pairs)) {
    settings.reject("solver", pairs ? "descent needs strategy = \"one-against-rest\""
                                    : "pairs needs strategy = \"one-against-one\"");
  }
  return [svm](Samples& samples, const Tuning& tuning, const RunOptions& run) {
    const bool shares_kernel =
        (svm.solver == Solver::automatic || svm.solver == Solver::libsvm) &&
        dynamic_cast<const FeatureMatrix*>(samples.features.get()) != nullptr;
    return shares_kernel ? kernel_svm_learner(samples, svm, tuning, run)
                         : large_svm_learner(samples, svm, tuning, run);
  };
}

}  // namespace skelkern
