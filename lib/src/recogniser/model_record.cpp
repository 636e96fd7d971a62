#include "recogniser/model_record.hpp"

#include "base/fail.hpp"
#include "base/places.hpp"
#include "base/unicode.hpp"
#include "recogniser/model_state.hpp"
#include "skeleton/layout_record.hpp"

namespace skelkern {
namespace {

Recipe stored_recipe(const Record& record) {
  try {
    return Recipe::from_toml(record.text("recipe"));
  } catch (const UsageError& error) {
    throw Error(error.what());  // the file is at fault, not the caller
  }
}

}  // namespace

Record model_record(const Model& model) {
  const ModelState& state = model.state();
  Record record;
  record.put("recipe", state.recipe.toml());
  record.put_group("layout", layout_record(*model.layout()));
  record.put("people", Array<int>{{}, {state.extractor.people()}});
  record.put("classes", state.classes);
  record.put_number("sharpness", state.sharpness);
  record.put_group("classifier", state.classifier->record());
  record.put("classifier/kind", std::string(state.classifier->kind()));
  record.put_group("streaming", state.streaming);
  record.put("input/readers", "2");
  for (const auto& [name, value] : state.habits) record.put("input/" + name, value);
  record.put("choices/setting", each_of(state.choices, &Choice::setting));
  record.put("choices/value", each_of(state.choices, &Choice::value));
  if (state.restorer) record.put_group("restorer", state.restorer->record());
  if (const auto shares = each_of(state.influences, &Influence::share); !shares.empty())
    record.put("shares", Array<double>{{shares.size()}, shares});
  return record;
}

Model model_from(const Record& record) {
  const Recipe recipe = stored_recipe(record);
  ModelState state{.recipe = recipe,
                   .extractor = Extractor(recipe, layout_from(record.group("layout")),
                                          record.array<int>("people", {}).values[0]),
                   .classes = record.texts("classes"),
                   .sharpness = record.number("sharpness"),
                   .streaming = record.group("streaming")};
  for (auto& name : state.classes) name = composed(name);
  state.habits["readers"] = "1";  // unless the file says otherwise
  const Record input = record.group("input");
  for (const auto& entry : input.entries()) state.habits[entry.first] = input.text(entry.first);
  constexpr std::size_t most_classes = 30'000;
  if (recipe.numeric() ? !state.classes.empty()
                       : state.classes.size() < 2 || state.classes.size() > most_classes)
    fail("it has {} classes", state.classes.size());
  if (state.sharpness <= 0) fail("`sharpness` is not positive");
  state.classifier = load_classifier(record.text("classifier/kind"), record.group("classifier"),
                                     std::make_shared<const Columns>(state.extractor.columns()),
                                     std::max(static_cast<int>(state.classes.size()), 1));
  state.extractor = state.extractor.only(state.classifier->weighed_parts());
  if (const Record restorer = record.group("restorer"); !restorer.entries().empty())
    state.restorer.emplace(restorer, *state.extractor.layout());
  if (record.entries().contains("shares")) {
    state.influences = state.extractor.influences(
        record.array<double>("shares", {state.extractor.descriptors().size()}).values);
  }
  const auto& settings = record.texts("choices/setting");
  const auto& values = record.texts("choices/value");
  if (settings.size() != values.size()) fail("`choices` is uneven");
  for (std::size_t i = 0; i < settings.size(); ++i)
    state.choices.push_back({settings[i], values[i]});
  return Model(std::make_shared<const ModelState>(std::move(state)));
}

}  // namespace skelkern
