#include <cmath>
#include <map>

#include "python/binding/data.hpp"
#include "python/binding/jobs.hpp"
#include "python/binding/values.hpp"
#include "results/findings.hpp"
#include "skelkern/describer.hpp"
#include "skelkern/files.hpp"

namespace skelkern::python {
namespace {

// `config` is a file's name, or its lines.
Recipe recipe_of(const std::string& name, const std::string& config,
                 const std::vector<std::string>& assignments) {
  const Recipe base = config.empty()                           ? preset(name)
                      : config.find('\n') != std::string::npos ? Recipe::from_toml(config, "config")
                                                               : read_recipe(config);
  return assignments.empty() ? base : base.with(assignments);
}

Model trained(const Dataset& given, const Recipe& recipe, bool streaming, py::handle run) {
  return result_of(run, [=](const RunOptions& options) {
    const Dataset data = recipe.numeric() ? given : with_background_class(given);
    return streaming ? train_fully(data, data, recipe, options)
                     : remember_input(train(data, recipe, options), data);
  });
}

// A row for each clip: its number, or its score for each class. NaN where the answer is unknown.
py::object answers_of(const Model& model, const Dataset& data, py::handle run) {
  return buffer_of(result_of(run, [=](const RunOptions& options) {
    std::map<std::string_view, std::size_t> columns;
    for (const std::string& label : model.classes()) columns.emplace(label, columns.size());
    const std::size_t width = model.numeric() ? 1 : model.classes().size();
    std::vector<double> rows(data.size() * width, NAN);
    double* row = rows.data();
    for (const Prediction& prediction : model.predict(data, options)) {
      if (prediction.value) *row = *prediction.value;
      for (const auto& [label, score] : prediction.ranking) row[columns.at(label)] = score;
      row += width;
    }
    return rows;
  }));
}

py::bytes bytes_of(const Model& model) {
  std::string bytes;
  without_gil([&] { bytes = model_to_bytes(model); });
  return bytes;
}

Model model_of_bytes(const py::bytes& pickled) {
  const std::string_view bytes = pickled;
  Model model(nullptr);
  without_gil([&] { model = model_from_bytes(bytes); });
  return model;
}

void bind_model(py::module_& module) {
  py::class_<Model>(module, "Model")
      .def("classes", &Model::classes)
      .def("layout", [](const Model& model) { return fields_of(*model.layout()); })
      .def("toml", [](const Model& model) { return model.recipe().toml(); })
      .def("habits", &Model::habits)
      .def("with_habits", &Model::with_habits)
      .def("findings",
           [](const Model& model) {
             return cli::json_text({{"chosen", cli::choices_json(model.choices())},
                                    {"influences", cli::influences_json(model.influences())}});
           })
      .def("answers", &answers_of)
      .def("save",
           [](const Model& model, const std::string& path, py::handle run) {
             run_job(run, [=](const RunOptions&) { save(model, path); });
           })
      .def(py::pickle(&bytes_of, &model_of_bytes));
  module.def("train", &trained);
  module.def("load", [](const std::string& path, py::handle run) {
    return result_of(run, [=](const RunOptions&) { return load_model(path); });
  });
}

void bind_describer(py::module_& module) {
  py::class_<Describer>(module, "Describer")
      .def(py::init([](const Recipe& recipe, const Joints& joints, int people) {
        return Describer(recipe, joints.layout, people);
      }))
      .def("notes", &Describer::notes)
      .def("descriptors",
           [](const Describer& describer) {
             py::list all;
             for (const DescriptorSpan& one : describer.descriptors())
               all.append(py::make_tuple(one.name, one.first, one.size));
             return all;
           })
      .def("describe", [](const Describer& describer, const Dataset& data, py::handle run) {
        return buffer_of(result_of(
            run, [=](const RunOptions& options) { return describer.describe(data, options); }));
      });
  module.def("input_habits", [](const Dataset& data, py::handle run) {
    return result_of(run, [=](const RunOptions&) { return input_habits(data); });
  });
}

}  // namespace

void bind_models(py::module_& module) {
  py::class_<Recipe>(module, "Recipe")
      .def(py::init(&recipe_of))
      .def("toml", &Recipe::toml)
      .def("numeric", &Recipe::numeric);
  module.def("preset_names", &preset_names, "The built-in recipes.");
  bind_model(module);
  bind_describer(module);
}

}  // namespace skelkern::python
