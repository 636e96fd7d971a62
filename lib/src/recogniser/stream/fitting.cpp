#include "recogniser/stream/fitting.hpp"

#include <armadillo>
#include <numeric>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "recogniser/stream/context.hpp"

namespace skelkern::live {
namespace {

struct Examples {
  Array<float> contexts{};
  std::vector<int> labels{};
  std::vector<int> fold{};
};

// For each pair of examples: the kernel, which the folds share, and a fold's part and its factors.
constexpr std::size_t shared_pair_bytes = sizeof(float);
constexpr std::size_t fold_pair_bytes = 2 * sizeof(float);

// The other two thirds are for the model, the clips and their ticks.
std::size_t detector_memory(const RunOptions& run) { return working_memory(run) / 3; }

// For each class and then the background, the share of its ticks to learn from.
std::vector<double> sampling_rates(const Lesson& lesson, const RunOptions& run) {
  constexpr double background_share = 0.45;
  const auto classes = static_cast<double>(lesson.classes);
  const double room =
      std::sqrt(static_cast<double>(detector_memory(run)) / (shared_pair_bytes + fold_pair_bytes));
  const double wanted = std::min(std::clamp(160 * classes, 800.0, 3000.0), std::max(room, 400.0));
  std::vector<double> rates(lesson.classes + 1);
  for (const Passage& passage : lesson.passages) {
    for (const int label : passage.labels) ++rates[label];
  }
  for (std::size_t c = 0; c < rates.size(); ++c) {
    const double share = c == lesson.classes ? background_share : (1 - background_share) / classes;
    rates[c] = std::min(1.0, wanted * share / std::max(rates[c], 1.0));
  }
  return rates;
}

// Evenly spaced within each class, and every other one a mirror image if there are such.
Examples sample_ticks(const Lesson& lesson, const RunOptions& run) {
  const auto rates = sampling_rates(lesson, run);
  std::vector<double> owed(rates.size(), 0.5);
  std::vector<std::size_t> taken(rates.size());
  Examples examples;
  auto& values = examples.contexts.values;
  for (const Passage& passage : lesson.passages) {
    for (std::size_t at = 0; at < passage.ticks.size(); ++at) {
      const int label = passage.labels[at];
      owed[label] += rates[label];
      if (owed[label] < 1) continue;
      --owed[label];
      const bool mirror = ++taken[label] % 2 == 0 && !passage.mirrored.empty();
      values.resize(values.size() + lesson.context_size);
      describe_context(mirror ? passage.mirrored : passage.ticks, static_cast<int>(at),
                       lesson.detector.pace, std::span(values).last(lesson.context_size));
      examples.labels.push_back(label);
      examples.fold.push_back(passage.fold[at]);
    }
  }
  examples.contexts.shape = {examples.labels.size(), lesson.context_size};
  return examples;
}

// classes × examples, with zeros for the examples of the fold that is left out.
Array<float> ridge_weights(const arma::fmat& kernel, const Examples& examples, std::size_t classes,
                           int left_out) {
  constexpr float ridge = 0.3F;
  std::vector<arma::uword> kept;
  for (arma::uword i = 0; i < kernel.n_rows; ++i) {
    if (examples.fold[i] != left_out) kept.push_back(i);
  }
  Array<float> weights{{classes, kernel.n_rows}, std::vector<float>(classes * kernel.n_rows)};
  if (kept.empty()) return weights;
  arma::fmat targets(kept.size(), classes + 1, arma::fill::zeros);
  for (arma::uword i = 0; i < kept.size(); ++i) targets(i, examples.labels[kept[i]]) = 1;
  arma::fmat system = kernel(arma::uvec(kept), arma::uvec(kept));
  system.diag() += ridge;
  arma::fmat solution;
  if (!arma::solve(solution, system, targets,
                   arma::solve_opts::fast + arma::solve_opts::likely_sympd)) {
    fail("the recordings' movements are out of range: nothing can be learnt from them");
  }
  for (std::size_t c = 0; c < classes; ++c) {
    for (arma::uword i = 0; i < kept.size(); ++i)
      weights.values[c * kernel.n_rows + kept[i]] = solution(i, c);
  }
  return weights;
}

// Enough passages to choose two thresholds on, with room for their scores.
std::vector<HeldOut> passages_to_tune_on(const Lesson& lesson) {
  std::size_t ticks_left = 15'000;
  std::vector<std::size_t> order(lesson.passages.size());
  std::iota(order.begin(), order.end(), 0);
  Random(1).shuffle(order);
  std::vector<HeldOut> chosen;
  for (const std::size_t index : order) {
    const Passage& passage = lesson.passages[index];
    const std::size_t ticks = std::min(passage.ticks.size(), ticks_left);
    if (ticks > 0) chosen.push_back({&passage, std::vector<float>(ticks * lesson.classes)});
    ticks_left -= ticks;
  }
  return chosen;
}

void score_held_out(const Lesson& lesson, const Landmarks& landmarks,
                    std::span<const Array<float>> weights, HeldOut& held_out) {
  constexpr std::size_t batch = 128;
  const Passage& passage = *held_out.passage;
  const std::size_t ticks = held_out.scores.size() / lesson.classes;
  for (std::size_t first = 0; first < ticks; first += batch) {
    const std::size_t count = std::min(batch, ticks - first);
    std::vector<float> contexts(count * lesson.context_size);
    for (std::size_t i = 0; i < count; ++i) {
      describe_context(passage.ticks, static_cast<int>(first + i), lesson.detector.pace,
                       {&contexts[i * lesson.context_size], lesson.context_size});
    }
    const auto kernels = landmarks.kernels(std::move(contexts));
    for (std::size_t i = 0; i < count; ++i) {
      weigh_kernels(weights[passage.fold[first + i]],
                    {&kernels[i * landmarks.size()], landmarks.size()},
                    {&held_out.scores[(first + i) * lesson.classes], lesson.classes});
    }
  }
}

}  // namespace

Detector fit_detector(const Lesson& lesson, const RunOptions& run) {
  const SerialBlas serial_blas;
  const Examples examples = sample_ticks(lesson, run);
  Detector detector = lesson.detector;
  detector.landmarks = Landmarks(examples.contexts);
  const arma::uword size = detector.landmarks.size();
  auto kernels = detector.landmarks.kernels(examples.contexts.values);
  const arma::fmat kernel(kernels.data(), size, size, false, true);

  const std::size_t bytes_a_pair = detector_memory(run) / std::max<std::size_t>(size * size, 1);
  RunOptions fitting = run;
  fitting.threads = static_cast<int>(std::clamp<std::size_t>(
      (bytes_a_pair - std::min(bytes_a_pair, shared_pair_bytes)) / fold_pair_bytes, 1,
      thread_count(run)));

  std::vector<Array<float>> weights(folds + 1);  // the last leaves nothing out
  parallel_for(weights.size(), fitting, "learning the background", [&](std::size_t fold) {
    weights[fold] = ridge_weights(kernel, examples, lesson.classes, static_cast<int>(fold));
  });
  auto held_out = passages_to_tune_on(lesson);
  parallel_for(held_out.size(), fitting, "choosing thresholds", [&](std::size_t i) {
    score_held_out(lesson, detector.landmarks, weights, held_out[i]);
  });
  detector.rules = choose_rules(lesson, held_out);
  detector.weights = std::move(weights.back());
  return detector;
}

}  // namespace skelkern::live
