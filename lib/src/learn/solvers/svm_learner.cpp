#include "learn/solvers/svm_learner.hpp"

#include <array>

#include "base/kind.hpp"
#include "learn/solvers/fused_set.hpp"
#include "learn/solvers/narrow_svm.hpp"
#include "learn/solvers/ridge.hpp"

namespace skelkern {
namespace {

constexpr std::array solver_names{
    Named<Solver>{"auto", Solver::automatic},
    Named<Solver>{"libsvm", Solver::libsvm},
    Named<Solver>{"pairs", Solver::pairs},
    Named<Solver>{"descent", Solver::descent},
};

Machines machines_for(const arma::mat& kernel, const TrainingSet& set, const SvmSettings& svm,
                      const RunOptions& run) {
  if (set.numeric()) return train_regression(kernel, set.target->goals(), svm.c);
  if (svm.fits_by_squares(set)) return train_ridge(kernel, set, svm.c);
  return train_libsvm(kernel, set.classes().labels, set.classes().count, svm.strategy, svm.c, run);
}

// On the whole fused kernel. One set of Gram matrices serves every split and every setting.
Trial kernel_trial(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
                   const Tuning& tuning, Findings& findings, const RunOptions& run) {
  const auto fused = std::make_shared<const FusedSet>(samples, set, tuning, findings, run, svm.c,
                                                      tuning.most_clips);
  Trial trial{.merit = fused->tuned().merit,
              .choices = fused->tuned().choices,
              .shares = fused->tuned().shares};
  trial.choices.push_back({"solver", svm.fits_by_squares(set) ? "least squares" : "libsvm"});
  trial.fit = [fused, svm, &set, &run] {
    const arma::mat kernel = fused->kernel();
    const bool pairs = svm.strategy == Strategy::one_against_one;
    const double sharpness =
        pairs ? pairwise_sharpness(kernel, set, svm.c, run) : fused->tuned().sharpness;
    Machines machines = machines_for(kernel, set, svm, run);
    if (!pairs) machines.bias += arma::vec(set.target->offsets(sharpness, svm.balance));
    return fused->fit(std::move(machines), sharpness, run);
  };
  return trial;
}

// The same on a kernel of the training rows alone. The Fit cannot `score` other rows.
Trial own_kernel_trial(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
                       const Tuning& tuning, Findings& findings, const RunOptions& run) {
  struct Job {
    Samples samples;
    TrainingSet set;
    RunOptions run;
  };
  const auto job =
      std::make_shared<Job>(Job{with_grams(samples, set.rows, run), set.renumbered(), run});
  Trial trial = kernel_trial(job->samples, job->set, svm, tuning, findings, job->run);
  trial.fit = [job, fit = trial.fit] { return fit(); };
  return trial;
}

// For data too large to share one kernel: each training set gets the solver that fits it, and test
// rows pass through the classifier one at a time.
Trial large_trial(const Samples& samples, const TrainingSet& set, const SvmSettings& svm,
                  const Tuning& tuning, Findings& findings, const RunOptions& run) {
  const MemoryPlan plan = plan_memory(set, *samples.columns, svm, tuning, run);
  const RunOptions fitting = with_threads_up_to(plan.threads, run);
  Trial trial = plan.solver == Solver::libsvm
                    ? own_kernel_trial(samples, set, svm, tuning, findings, fitting)
                    : narrow_svm_trial(samples, set, svm, tuning, plan, findings, fitting);
  trial.fit = [&samples, &run, fit = trial.fit] {
    const Fit fitted = fit();
    const ClassifierPtr classifier = fitted.classifier();
    const auto score = [&samples, &run, classifier](std::span<const std::size_t> rows) {
      std::vector<Scores> scores(rows.size());
      samples.features->visit(rows, run, [&](std::size_t place, std::span<const float> row) {
        scores[place] = classifier->scores(row);
      });
      return scores;
    };
    return Fit{fitted.sharpness, score, [classifier] { return classifier; }};
  };
  return trial;
}

}  // namespace

LearnerMaker read_svm(const Settings& settings) {
  const bool pairs = settings.word("strategy", "one-against-rest",
                                   {"one-against-rest", "one-against-one"}) == "one-against-one";
  const SvmSettings svm{.c = settings.number("c", 10, {1e-6, 1e6}),
                        .strategy = pairs ? Strategy::one_against_one : Strategy::one_against_rest,
                        .solver = settings.choose("solver", solver_names).value,
                        .squared = settings.has("loss") &&
                                   settings.word("loss", "", {"hinge", "squared"}) == "squared",
                        .balance = settings.has("balance") ? settings.share("balance", false) : 0};
  if (svm.solver == (pairs ? Solver::descent : Solver::pairs)) {
    settings.reject("solver", pairs ? "descent needs strategy = \"one-against-rest\""
                                    : "pairs needs strategy = \"one-against-one\"");
  }
  return [svm](Samples& samples, const Tuning& tuning, const RunOptions& run) {
    const bool shares_kernel =
        (svm.solver == Solver::automatic || svm.solver == Solver::libsvm) && samples.fit_in_memory;
    shares_kernel ? prepare_grams(samples, run) : keep_in_memory(samples, run);
    return [=, &samples, &run](const TrainingSet& set, Findings& findings) {
      return (shares_kernel ? kernel_trial : large_trial)(samples, set, svm, tuning, findings, run);
    };
  };
}

}  // namespace skelkern
