#include "learn/svm_learner.hpp"

#include "learn/kernel_svm.hpp"

namespace skelkern {

LearnerMaker read_svm(const Settings& settings) {
  const bool pairs = settings.word("strategy", "one-against-rest",
                                   {"one-against-rest", "one-against-one"}) == "one-against-one";
  const SvmSettings svm{.c = settings.number("c", 10, {1e-6, 1e6}),
                        .strategy = pairs ? Strategy::one_against_one : Strategy::one_against_rest};
  return [svm](Samples& samples, const Tuning& tuning, const RunOptions& run) {
    return kernel_svm_learner(samples, svm, tuning, run);
  };
}

}  // namespace skelkern
