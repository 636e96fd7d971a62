#include <algorithm>
#include <utility>

#include "frame/verb.hpp"
#include "options/input_options.hpp"
#include "skelkern/files.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::cli {
namespace {

struct Answer {
  std::string data{};  ///< Where the clip is, if several places were given: names may repeat.
  ClipInfo clip{};
  Prediction prediction{};  ///< Its ranking is cut to the length asked for.
  bool checkable = false;   ///< The clip is labelled with a class that the model knows.
};

struct AnswerTally {
  std::size_t checked = 0;
  std::size_t right = 0;

  explicit AnswerTally(const std::vector<Answer>& answers) {
    for (const Answer& answer : answers) {
      checked += answer.checkable ? 1 : 0;
      right += answer.checkable && answer.prediction.known &&
                       answer.clip.label == answer.prediction.label
                   ? 1
                   : 0;
    }
  }
  double accuracy() const { return static_cast<double>(right) / static_cast<double>(checked); }
};

void add_answers(const Model& model, const Dataset& data, const std::string& place, std::size_t top,
                 const RunOptions& run, std::vector<Answer>& answers) {
  require_memory(data.size() * model.classes().size() * sizeof(ClassScore),
                 fmt::format("the scores of {} clips", data.size()), run);
  std::vector<Prediction> predictions = model.predict(data, run);
  for (std::size_t index = 0; index < predictions.size(); ++index) {
    const ClipInfo& clip = data.infos()[index];
    auto& ranking = predictions[index].ranking;
    ranking.resize(std::min(top, ranking.size()));
    ranking.shrink_to_fit();
    const bool known = std::ranges::count(model.classes(), clip.label) > 0;
    answers.push_back({place, clip, std::move(predictions[index]), known});
  }
}

Json answers_json(const std::vector<Answer>& answers, bool numeric, bool ranked) {
  Json::array_t predictions;
  for (const Answer& answer : answers) {
    const Prediction& prediction = answer.prediction;
    Json entry = {{"clip", answer.clip.name}};
    entry.update(numeric ? Json{{"value", prediction.value ? Json(*prediction.value) : Json()}}
                         : Json{{"label", prediction.label}, {"score", prediction.score}});
    if (!prediction.known) entry["known"] = false;
    if (!answer.clip.label.empty()) entry["truth"] = answer.clip.label;
    if (!answer.data.empty()) entry["data"] = answer.data;
    for (const ClassScore& rank : answer.prediction.ranking) {
      if (ranked) entry["top"].push_back({{"label", rank.label}, {"score", rank.score}});
    }
    predictions.push_back(std::move(entry));
  }
  Json result = {{"predictions", std::move(predictions)}};
  const AnswerTally tally(answers);
  if (tally.checked > 0) result["accuracy"] = tally.accuracy();
  return result;
}

std::string name_of(const Answer& answer) {
  return answer.data.empty() ? answer.clip.name : answer.data + ": " + answer.clip.name;
}

void print_values(const std::vector<Answer>& answers) {
  Table table("lrl", {"clip", "value"});
  for (const Answer& answer : answers) {
    const auto& value = answer.prediction.value;
    table.add({name_of(answer), value ? rounded(*value) : answer.prediction.label,
               answer.clip.label.empty() ? "" : "labelled " + answer.clip.label});
  }
  table.print();
}

void print_answers(const std::vector<Answer>& answers) {
  Table table("llrl", {"clip", "label", "score"});
  for (const Answer& answer : answers) {
    const bool wrong = answer.checkable && answer.clip.label != answer.prediction.label;
    std::string name = name_of(answer);
    std::string remark = wrong ? "labelled " + answer.clip.label : "";
    if (!answer.prediction.known)
      table.add({name, answer.prediction.label, "", "too few joints are seen"});
    for (const ClassScore& rank : answer.prediction.ranking) {
      table.add({std::exchange(name, ""), rank.label, fmt::format("{:.3f}", rank.score),
                 std::exchange(remark, "")});
    }
  }
  table.print();
  const AnswerTally tally(answers);
  if (tally.checked < 2) return;
  say("\nAgrees with {} of the {} labelled with a class that the model knows ({})",
      with_commas(tally.right), counted(tally.checked, "clip"), percent(tally.accuracy()));
}

void run_predict(Command& command) {
  std::filesystem::path model_path;
  std::vector<std::filesystem::path> paths;
  int top = 1;
  command.argument("MODEL.h5", &model_path, "A model written by 'skelkern train'");
  command.argument("DATA", &paths, "Folders, files or archives; they need no labels");
  command.number("--top", "K", &top, {1, 1'000'000}, "Give the K likeliest classes of each clip");
  const InputOptions input(command);
  command.example("model.h5 new_clip.csv --top 3");
  command.example("model.h5 MSRAction3D/ --subjects 2,4,6,8,10 --json");
  const Job job = command.parse();

  const Model model = load_model(model_path);
  if (model.numeric() && command.given("--top"))
    fail<UsageError>("--top ranks classes, and this model gives numbers");
  std::vector<Answer> answers;
  for (const auto& path : paths) {
    const Dataset data = open_dataset(path, options_for(model, input.options()), job.run);
    try {
      add_answers(model, data, paths.size() > 1 ? path.string() : "", top, job.run, answers);
    } catch (const Error& error) {
      fail("{}: {}", path.string(), error.what());
    }
  }
  if (job.json) return print_json(answers_json(answers, model.numeric(), command.given("--top")));
  model.numeric() ? print_values(answers) : print_answers(answers);
}

}  // namespace

extern const Verb predict_verb = {"Label clips with a trained model", run_predict};

}  // namespace skelkern::cli
