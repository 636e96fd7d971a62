#include <algorithm>
#include <atomic>
#include <map>
#include <numeric>

#include "frame/verb.hpp"
#include "options/input_options.hpp"
#include "skelkern/natural_order.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::cli {
namespace {

using Tally = std::vector<std::pair<std::string, std::size_t>>;

struct Census {
  Tally classes{};
  Tally subjects{};
  std::size_t unlabelled = 0;
  std::size_t with_company = 0;
  std::size_t frames = 0;
  std::vector<int> lengths{};   // sorted
  std::vector<double> rates{};  // sorted, of the clips that have times
  std::vector<std::size_t> missing_by_joint{};
  std::size_t poses = 0;

  double missing() const {
    const auto gaps = std::accumulate(missing_by_joint.begin(), missing_by_joint.end(), 0.0);
    return gaps / static_cast<double>(std::max<std::size_t>(poses * missing_by_joint.size(), 1));
  }
};

Tally tally_of(std::span<const ClipInfo> infos, std::string ClipInfo::*field) {
  std::map<std::string, std::size_t, decltype(&natural_less)> counts(natural_less);
  for (const auto& info : infos) {
    if (!(info.*field).empty()) ++counts[info.*field];
  }
  return {counts.begin(), counts.end()};
}

void count_gaps_and_rates(const Dataset& data, const RunOptions& run, Census& census) {
  std::vector<std::atomic<std::size_t>> missing(data.layout()->joints.size());
  census.rates.resize(data.size());
  parallel_for(data.size(), run, "counting", [&](std::size_t index) {
    const Clip clip = data.clip(index);
    for (int joint = 0; joint < clip.layout->size(); ++joint) {
      std::size_t gaps = 0;
      for (int pose = 0; pose < clip.people * clip.frames; ++pose) {
        gaps += clip.missing(pose / clip.frames, pose % clip.frames, joint) ? 1 : 0;
      }
      missing[joint] += gaps;
    }
    if (!clip.times.empty() && clip.times.back() > clip.times.front()) {
      census.rates[index] = (clip.frames - 1) / (clip.times.back() - clip.times.front());
    }
  });
  census.missing_by_joint.assign(missing.begin(), missing.end());
  std::erase(census.rates, 0.0);
  std::sort(census.rates.begin(), census.rates.end());
}

Census take_census(const Dataset& data, const RunOptions& run) {
  Census census{tally_of(data.infos(), &ClipInfo::label),
                tally_of(data.infos(), &ClipInfo::subject)};
  for (const auto& info : data.infos()) {
    census.unlabelled += info.label.empty() ? 1 : 0;
    census.with_company += info.people > 1 ? 1 : 0;
    census.frames += info.frames;
    census.poses += static_cast<std::size_t>(info.people) * info.frames;
    census.lengths.push_back(info.frames);
  }
  std::sort(census.lengths.begin(), census.lengths.end());
  count_gaps_and_rates(data, run, census);
  return census;
}

void add_tally(Json& result, const std::string& names, const std::string& counts,
               const Tally& tally) {
  result[names] = Json::array();
  result[counts] = Json::object();
  for (const auto& [name, count] : tally) {
    result[names].push_back(name);
    result[counts][name] = count;
  }
}

Json info_json(const Dataset& data, const Census& census) {
  const Layout& layout = *data.layout();
  Json result = {
      {"format", data.format()},
      {"benchmark", data.benchmark().empty() ? Json() : Json(data.benchmark())},
      {"clips", data.size()},
      {"frames", census.frames},
      {"layout", layout.name},
      {"joints", layout.size()},
      {"axes", layout.axes},
      {"joint_names", layout.joints},
      {"rate", census.rates.empty() ? Json() : Json(census.rates[census.rates.size() / 2])},
      {"missing", census.missing()},
      {"unlabelled", census.unlabelled},
      {"with_several_people", census.with_company}};
  add_tally(result, "classes", "clips_per_class", census.classes);
  add_tally(result, "subjects", "clips_per_subject", census.subjects);
  result["notes"] = Json::array();
  for (const auto& note : data.notes()) {
    result["notes"].push_back({{"topic", note.topic}, {"text", with_flags(note.text)}});
  }
  result["skipped"] = Json::array();
  for (const auto& file : data.skipped()) {
    result["skipped"].push_back({{"name", file.name}, {"reason", with_flags(file.reason)}});
  }
  return result;
}

std::string describe_missing(const Census& census, const Layout& layout) {
  if (census.missing() == 0) return "none";
  std::vector<std::string> rare;
  for (int joint = 0; joint < layout.size(); ++joint) {
    if (2 * census.missing_by_joint[joint] > census.poses) rare.push_back(layout.joints[joint]);
  }
  const std::size_t shown = std::min<std::size_t>(rare.size(), 6);
  auto text = percent(census.missing()) + " of joint positions";
  if (shown > 0) text += "; mostly unseen: " + joined(std::span(rare).first(shown));
  if (shown < rare.size()) text += fmt::format(" and {} more", rare.size() - shown);
  return text;
}

std::string describe_rate(const std::vector<double>& rates) {
  if (rates.empty()) return "not stated; --rate gives it";
  auto text = fmt::format("{:.4g} frames a second", rates[rates.size() / 2]);
  if (rates.back() > 1.1 * rates.front()) {
    text += fmt::format(" (median; from {:.3g} to {:.3g})", rates.front(), rates.back());
  }
  return text;
}

void print_summary(const Dataset& data, const Census& census) {
  const Layout& layout = *data.layout();
  Table table("ll");
  table.add({"format", data.format()});
  if (!data.benchmark().empty() && data.benchmark() != data.format()) {
    table.add({"benchmark", data.benchmark()});
  }
  table.add({"layout", fmt::format("{}: {} in {}-D", layout.name,
                                   counted(layout.joints.size(), "joint"), layout.axes)});
  table.add({"clips", with_commas(data.size())});
  if (census.with_company > 0)
    table.add({"", with_commas(census.with_company) + " with several people"});
  if (census.unlabelled > 0) {
    table.add({"", with_commas(census.unlabelled) +
                       " with no label; --pattern or --labels gives them one"});
  }
  if (const auto& lengths = census.lengths; !lengths.empty()) {
    table.add(
        {"frames", fmt::format("{}; a clip has {} to {}, median {}", with_commas(census.frames),
                               lengths.front(), lengths.back(), lengths[lengths.size() / 2])});
  }
  table.add({"rate", describe_rate(census.rates)});
  table.add({"missing", describe_missing(census, layout)});
  for (const auto& note : data.notes()) table.add({note.topic, with_flags(note.text)});
  table.print();
}

void print_tally(std::string_view noun, const Tally& tally) {
  say("\n{}", counted(tally.size(), noun));
  Table table("lr");
  for (const auto& [name, count] : tally) table.add({name, with_commas(count)});
  table.print("  ");
}

void print_skipped(const std::vector<Skipped>& skipped) {
  constexpr std::size_t most_listed = 40;
  say("\n{} skipped", with_commas(skipped.size()));
  Table table("ll");
  for (const auto& file : std::span(skipped).first(std::min(skipped.size(), most_listed))) {
    table.add({file.name, with_flags(file.reason)});
  }
  table.print("  ");
  if (skipped.size() > most_listed) say("  … --json lists them all");
}

void run_info(Command& command) {
  std::filesystem::path path;
  command.argument("DATA", &path, "A folder, a file or an archive");
  const InputOptions input(command);
  command.example("my_clips/");
  command.example("my_clips.zip --pattern '{label}/{subject}_*.csv'");
  const Job job = command.parse();

  const Dataset data = input.open(path, job.run);
  const Census census = take_census(data, job.run);
  if (job.json) return print_json(info_json(data, census));
  print_summary(data, census);
  print_tally("class", census.classes);
  print_tally("subject", census.subjects);
  if (!data.skipped().empty()) print_skipped(data.skipped());
}

}  // namespace

extern const Verb info_verb = {"Say what was understood of some data, and what was skipped",
                               run_info};

}  // namespace skelkern::cli
