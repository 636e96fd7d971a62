#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "output/json.hpp"
#include "results/findings.hpp"
#include "skelkern/evaluation.hpp"
#include "skelkern/protocols.hpp"

namespace skelkern::cli {

/// An evaluation, with what is needed to tell people of it.
struct Trial {
  std::string data{};    ///< What the user called the data,
  std::string recipe{};  ///< and the recipe.
  std::span<const ClipInfo> clips{};
  Protocol protocol{};
  Evaluation evaluation{};
};

/// One answer for one clip, however many splits gave it.
struct Verdict {
  std::size_t clip = 0;
  std::string predicted{};
  double score = 0;        ///< In the first split that gave it.
  std::size_t times = 0;   ///< The splits that gave it,
  std::size_t tested = 0;  ///< of those that tested the clip.
};

/// In the order of the clips.
std::vector<Verdict> verdicts(const Evaluation& evaluation);

enum class Detail { brief, full };

/// `full` adds every prediction of every split.
Json trial_json(const Trial& trial, Detail detail);
/// `brief` cuts the long lists short.
void print_trial(const Trial& trial, Detail detail);

/// One clip's mean answer from the numeric models that tested it.
struct MeanAnswer {
  std::size_t clip = 0;
  double truth = 0;
  double value = 0;
};

/// The furthest off first.
std::vector<MeanAnswer> mean_answers(const Evaluation& evaluation);

}  // namespace skelkern::cli
