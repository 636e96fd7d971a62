// The model loader. A checksum turns away nearly any changed file, so an input is a list of edits
// to a small model: to the bytes of its file, or to the record behind the checksum.
//
//     file 120 255                 sets a byte of the file
//     erase classes                removes an entry
//     poke layout/parents 3 -2     sets one number of an array
//     int layout/centre 2x1 0 4    replaces an entry, repeating the values; also float and double
//     texts classes a b c          likewise; `text` takes the rest of the line
//     swap recipe 3 4              changes the first `3` in a text to `4`
//     fit                          resizes the classifier to suit the recipe and the layout
//
// What follows a blank line is the recipe.

#include "skelkern/model.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "codecs/files/inputs.hpp"
#include "codecs/text/words.hpp"
#include "recogniser/extractor.hpp"
#include "recogniser/model_record.hpp"
#include "skeleton/layout_record.hpp"
#include "skelkern/error.hpp"
#include "skelkern/files.hpp"
#include "skelkern/synth.hpp"
#include "support/reading_case.hpp"

namespace skelkern::fuzz {
namespace {

using Entries = std::map<std::string, Record::Value>;

constexpr std::string_view small_recipe = R"(
prepare = ["fill-gaps", "resample", "centre", "scale-body", "face-forward"]
[[descriptor]]
kind = "sck"
joints = ["limbs"]
positions = { pivots = 2 }
time = { pivots = 2 }
)";

struct Original {
  std::vector<Clip> clips =
      synthesise_clips({.layout = "florence3d", .classes = 3, .subjects = 2, .frames = 6});
  Entries entries{};
  std::string file{};

  Original() {
    const Model model = train(clips, Recipe::from_toml(small_recipe), {.threads = 1});
    entries = model_record(model).entries();
    const auto path = fresh_folder() / "model.h5";
    save(model, path);
    file = load_file(path).file.bytes;
  }
};

template <class T>
T value_in(std::string_view word) {
  const double value = number_in(word).value_or(0);
  if constexpr (std::is_integral_v<T>) {
    return std::isnan(value) ? 0 : static_cast<T>(std::clamp(value, -2147483648.0, 2147483647.0));
  }
  return static_cast<T>(value);
}

std::size_t place_in(std::string_view word, std::size_t size) {
  return static_cast<unsigned>(value_in<int>(word)) % size;
}

template <class T>
Array<T> array_in(std::string_view words) {
  constexpr std::size_t most_values = 1U << 16;
  Array<T> array;
  std::size_t count = 1;
  for (const auto length : split(take_word(words), 'x')) {
    if (length == "scalar") continue;
    array.shape.push_back(place_in(length, most_values / std::max<std::size_t>(count, 1) + 1));
    count *= array.shape.back();
  }
  const auto values = split(trimmed(words), ' ');
  for (std::size_t i = 0; i < count; ++i) {
    array.values.push_back(i < values.size() ? value_in<T>(values[i])
                                             : array.values[i - values.size()]);
  }
  return array;
}

template <class T>
void poke(Record::Value& entry, std::string_view words) {
  auto* array = std::get_if<Array<T>>(&entry);
  if (array == nullptr || array->values.empty()) return;
  const std::size_t place = place_in(take_word(words), array->values.size());
  array->values[place] = value_in<T>(take_word(words));
}

void swap_text(Record::Value& entry, std::string_view words) {
  auto* text = std::get_if<std::string>(&entry);
  const auto old = take_word(words);
  if (text == nullptr || text->find(old) == std::string::npos) return;
  text->replace(text->find(old), old.size(), trimmed(words));
}

Record record_of(const Entries& entries) {
  Record record;
  for (const auto& [name, value] : entries) record.put(name, value);
  return record;
}

void fit_classifier(Entries& entries) {
  const Record record = record_of(entries);
  const Extractor extractor(Recipe::from_toml(record.text("recipe")),
                            layout_from(record.group("layout")),
                            record.array<int>("people", {}).values[0]);
  entries.erase("classifier/mixing");
  entries["classifier/scales"] =
      array_in<double>(std::to_string(extractor.descriptors().size()) + " 1");
  entries["classifier/mean"] = array_in<float>(std::to_string(extractor.size()) + " 0");
  entries["classifier/directions"] =
      array_in<float>("3x" + std::to_string(extractor.size()) + " 1 -1");
}

void edit(std::string_view line, Entries& entries, std::string& file) {
  const auto verb = take_word(line);
  const std::string name(take_word(line));
  if (verb == "file")
    file[place_in(name, file.size())] = static_cast<char>(value_in<int>(trimmed(line)));
  if (verb == "fit") fit_classifier(entries);
  if (verb == "erase") entries.erase(name);
  if (verb == "int") entries[name] = array_in<int>(line);
  if (verb == "float") entries[name] = array_in<float>(line);
  if (verb == "double") entries[name] = array_in<double>(line);
  if (verb == "text") entries[name] = std::string(trimmed(line));
  if (verb == "swap") swap_text(entries[name], line);
  if (verb == "texts") {
    Record::Texts texts;
    while (!trimmed(line).empty()) texts.emplace_back(take_word(line));
    entries[name] = texts;
  }
  if (verb == "poke") {
    poke<int>(entries[name], line);
    poke<float>(entries[name], line);
    poke<double>(entries[name], line);
  }
}

// A model that loads must be safe to use.
void use(const Model& model, const Clip& clip) {
  const Prediction prediction = model.predict(clip);
  if (!prediction.known || model.numeric()) return;
  require(prediction.ranking.size() == model.classes().size(), "every class is ranked");
  model.explain(clip, prediction.ranking[0].label, prediction.ranking[1].label);
}

void load_edited(const Original& original, std::string_view input) {
  Entries entries = original.entries;
  std::string file = original.file;
  const auto blank = input.find("\n\n");
  if (blank != std::string_view::npos) entries["recipe"] = std::string(input.substr(blank));
  for (const auto line : split(input.substr(0, blank), '\n')) edit(line, entries, file);
  use(file == original.file ? model_from(record_of(entries)) : model_from_bytes(file, "model.h5"),
      original.clips[0]);
}

}  // namespace
}  // namespace skelkern::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  static const Original original;
  try {
    load_edited(original, as_text(data, size));
  } catch (const skelkern::Error&) {
    return 0;
  }
  return 0;
}
