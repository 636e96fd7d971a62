#include "pages/report.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "pages/motion.hpp"
#include "pages/page.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::pages {
namespace {

using cli::Json;

// Every mistake is explained, and the right answers for this many clips, shared among the classes.
constexpr std::size_t most_right_answers = 1200;

double to_five_places(double value) { return std::round(value * 1e5) / 1e5; }

/// Each split's model explains its decisions while it exists, and the page is made afterwards.
class Report {
 public:
  Report(const cli::Trial& trial, const ClipSource& clips, RunOptions run)
      : trial_(trial), clips_(clips), run_(std::move(run)) {
    std::set<std::size_t> tested;
    for (const Split& split : trial_.protocol.splits)
      tested.insert(split.test.begin(), split.test.end());
    std::vector<std::size_t> sample = in_turn_by_class(trial_.clips, tested);
    sample.resize(std::min(sample.size(), most_right_answers));
    sample_ = {sample.begin(), sample.end()};
  }

  void explain(const SplitResult& split, const Model& model) {
    model_joints_ = model.layout()->joints;
    const auto& splits = trial_.protocol.splits;
    const std::size_t number = std::ranges::find(splits, split.name, &Split::name) - splits.begin();
    std::vector<std::pair<const Outcome*, Explanation*>> fresh;
    for (const Outcome& outcome : split.outcomes) {
      const bool right = trial_.clips[outcome.clip].label == outcome.predicted;
      if (outcome.score == 0) continue;  // unknown, and so no decision
      if (right && !sample_.contains(outcome.clip)) continue;
      Explanation& explanation = explanations_[{outcome.clip, outcome.predicted}];
      if (explanation.split < number) continue;
      explanation.split = number;
      fresh.emplace_back(&outcome, &explanation);
    }
    parallel_for(fresh.size(), run_, "explaining decisions", [&](std::size_t i) {
      const auto [outcome, explanation] = fresh[i];
      const Clip clip = clips_.clip(outcome->clip);
      explanation->rival = trial_.clips[outcome->clip].label;
      if (explanation->rival == outcome->predicted ||
          std::ranges::count(model.classes(), explanation->rival) == 0) {
        explanation->rival = model.predict(clip).ranking.at(1).label;
      }
      explanation->shares = model.explain(clip, outcome->predicted, explanation->rival);
      for (double& share : explanation->shares) share = to_five_places(share);
    });
  }

  std::string page(const Recipe& recipe) const {
    const std::vector<cli::Verdict> all = cli::verdicts(trial_.evaluation);
    Json::array_t verdicts;
    for (const cli::Verdict& verdict : all) verdicts.push_back(verdict_json(verdict));
    Json::array_t motions;
    for (auto& [clip, motion] : draw(all)) {
      motion["clip"] = clip;
      motions.push_back(std::move(motion));
    }
    Json page = cli::trial_json(trial_, cli::Detail::brief);
    page["toml"] = recipe.toml();
    page["layout"] = layout_json(*clips_.layout());
    page["model_joints"] = model_joints_;
    page["verdicts"] = std::move(verdicts);
    page["motions"] = std::move(motions);
    return page_of("report.js", page);
  }

 private:
  struct Explanation {
    std::size_t split = SIZE_MAX;  ///< The first that gave the answer; they finish in any order.
    std::string rival{};           ///< The true class, or for a right answer the runner-up.
    std::vector<double> shares{};  ///< As Model::explain gives them.
  };

  /// The stick figures that fit, by clip: first of the mistakes, then of the right answers.
  std::map<std::size_t, Json> draw(const std::vector<cli::Verdict>& verdicts) const {
    std::set<std::size_t> wrong;
    std::set<std::size_t> right;
    for (const cli::Verdict& verdict : verdicts) {
      const bool agrees = trial_.clips[verdict.clip].label == verdict.predicted;
      if (agrees && !explanations_.contains({verdict.clip, verdict.predicted})) continue;
      (agrees ? right : wrong).insert(verdict.clip);
    }
    std::erase_if(right, [&](std::size_t clip) { return wrong.contains(clip); });

    std::map<std::size_t, Json> motions;
    const auto add = [&](const std::set<std::size_t>& wanted, double share_of_page) {
      const Allowance allowance =
          allow(clips_, wanted, share_of_page * usual_page_megabytes * 1e6, run_);
      Json::array_t drawn(allowance.clips.size());
      parallel_for(drawn.size(), run_, "drawing clips", [&](std::size_t i) {
        drawn[i] = motion_json(clips_.clip(allowance.clips[i]), allowance.most_frames);
      });
      for (std::size_t i = 0; i < drawn.size(); ++i)
        motions[allowance.clips[i]] = std::move(drawn[i]);
    };
    add(wrong, 0.75);
    add(right, 0.2);
    return motions;
  }

  Json verdict_json(const cli::Verdict& verdict) const {
    const ClipInfo& clip = trial_.clips[verdict.clip];
    Json json = {{"clip", verdict.clip},           {"name", clip.name},
                 {"subject", clip.subject},        {"label", clip.label},
                 {"predicted", verdict.predicted}, {"score", to_five_places(verdict.score)},
                 {"times", verdict.times},         {"tested", verdict.tested}};
    const auto found = explanations_.find({verdict.clip, verdict.predicted});
    if (found == explanations_.end()) return json;
    json["rival"] = found->second.rival;
    json["shares"] = found->second.shares;
    return json;
  }

  const cli::Trial& trial_;
  const ClipSource& clips_;
  RunOptions run_;
  std::vector<std::string> model_joints_;
  std::map<std::pair<std::size_t, std::string>, Explanation> explanations_;  // by clip and answer
  std::set<std::size_t> sample_;  // the clips whose right answers are explained too
};

// Every clip is a point of the scatter plot, and those furthest off can be watched.
std::string numeric_report(const cli::Trial& trial, const ClipSource& clips, const Recipe& recipe,
                           const RunOptions& run) {
  constexpr std::size_t most_watched = 400;
  std::set<std::size_t> wanted;
  Json::array_t estimates;
  for (const auto& [clip, truth, value] : cli::mean_answers(trial.evaluation)) {
    if (wanted.size() < most_watched) wanted.insert(clip);
    estimates.push_back({{"clip", clip},
                         {"name", trial.clips[clip].name},
                         {"subject", trial.clips[clip].subject},
                         {"truth", truth},
                         {"value", value}});
  }
  const Allowance allowance = allow(clips, wanted, 0.75 * usual_page_megabytes * 1e6, run);
  Json::array_t motions(allowance.clips.size());
  parallel_for(motions.size(), run, "drawing clips", [&](std::size_t i) {
    motions[i] = motion_json(clips.clip(allowance.clips[i]), allowance.most_frames);
    motions[i]["clip"] = allowance.clips[i];
  });
  Json page = cli::trial_json(trial, cli::Detail::brief);
  page["toml"] = recipe.toml();
  page["layout"] = layout_json(*clips.layout());
  page["estimates"] = std::move(estimates);
  page["motions"] = std::move(motions);
  return page_of("numeric_report.js", page);
}

}  // namespace

std::string run_trial(cli::Trial& trial, const ClipSource& clips, const Recipe& recipe,
                      bool with_report, const RunOptions& run) {
  if (!with_report || recipe.numeric()) {
    trial.evaluation = evaluate(clips, recipe, trial.protocol, run);
    return with_report ? numeric_report(trial, clips, recipe, run) : "";
  }
  Report report(trial, clips, run);
  trial.evaluation =
      evaluate(clips, recipe, trial.protocol, run, std::bind_front(&Report::explain, &report));
  return report.page(recipe);
}

}  // namespace skelkern::pages
