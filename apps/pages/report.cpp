#include "pages/report.hpp"

#include <algorithm>
#include <cmath>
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

}  // namespace

ModelObserver Report::observer() {
  std::set<std::size_t> tested;
  for (const Split& split : trial_.protocol.splits)
    tested.insert(split.test.begin(), split.test.end());
  std::vector<std::size_t> sample = in_turn_by_class(trial_.clips, tested);
  sample.resize(std::min(sample.size(), most_right_answers));
  sample_ = {sample.begin(), sample.end()};
  return [this](const SplitResult& split, const Model& model) { explain(split, model); };
}

void Report::explain(const SplitResult& split, const Model& model) {
  model_joints_ = model.layout()->joints;
  const auto& splits = trial_.protocol.splits;
  const std::size_t number = std::ranges::find(splits, split.name, &Split::name) - splits.begin();
  std::vector<std::pair<const Outcome*, Explanation*>> fresh;
  for (const Outcome& outcome : split.outcomes) {
    const bool right = trial_.clips[outcome.clip].label == outcome.predicted;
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

std::map<std::size_t, Json> Report::draw(const std::vector<cli::Verdict>& verdicts) const {
  std::set<std::size_t> wrong;
  std::set<std::size_t> right;
  for (const cli::Verdict& verdict : verdicts) {
    if (!explanations_.contains({verdict.clip, verdict.predicted})) continue;
    const bool agrees = trial_.clips[verdict.clip].label == verdict.predicted;
    (agrees ? right : wrong).insert(verdict.clip);
  }
  std::erase_if(right, [&](std::size_t clip) { return wrong.contains(clip); });

  std::map<std::size_t, Json> motions;
  const auto add = [&](const std::set<std::size_t>& wanted, double share_of_page) {
    const Allowance allowance =
        allow(clips_, wanted, share_of_page * usual_page_megabytes * 1e6, run_);
    Json::List drawn(allowance.clips.size());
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

Json Report::verdict_json(const cli::Verdict& verdict) const {
  const ClipInfo& clip = trial_.clips[verdict.clip];
  Json json = Json::object({{"clip", verdict.clip},
                            {"name", clip.name},
                            {"subject", clip.subject},
                            {"label", clip.label},
                            {"predicted", verdict.predicted},
                            {"score", to_five_places(verdict.score)},
                            {"times", verdict.times},
                            {"tested", verdict.tested}});
  const auto found = explanations_.find({verdict.clip, verdict.predicted});
  if (found == explanations_.end()) return json;
  json.add("rival", found->second.rival);
  json.add("shares", found->second.shares);
  return json;
}

void Report::write(const Recipe& recipe, const std::filesystem::path& path) const {
  const std::vector<cli::Verdict> all = cli::verdicts(trial_.evaluation);
  Json::List verdicts;
  for (const cli::Verdict& verdict : all) verdicts.push_back(verdict_json(verdict));
  Json::List motions;
  for (auto& [clip, motion] : draw(all)) {
    motion.add("clip", clip);
    motions.push_back(std::move(motion));
  }
  Json page = cli::trial_json(trial_, cli::Detail::brief);
  page.add("toml", recipe.toml());
  page.add("layout", layout_json(*clips_.layout()));
  page.add("model_joints", model_joints_);
  page.add("verdicts", std::move(verdicts));
  page.add("motions", std::move(motions));
  write_page(path, "report.js", page);
}

}  // namespace skelkern::pages
