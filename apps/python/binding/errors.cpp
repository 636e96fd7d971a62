#include "python/binding/errors.hpp"

#include <algorithm>
#include <filesystem>

#include "output/text.hpp"
#include "python/binding/binding.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::python {
namespace {

std::string literal_of(std::string_view value) {
  if (value == "yes" || value == "true") return "True";
  if (value == "no" || value == "false") return "False";
  const bool is_whole = value.find_first_not_of("0123456789") == std::string_view::npos;
  if (is_whole || value.starts_with('\'')) return std::string(value);
  return fmt::format("'{}'", value);
}

std::string keyword_of(const Setting& setting) {
  const auto& [name, value] = setting;
  if (name == "numeric") return "SkeletonRegressor";
  if (name == "skip_bad" || name == "stills" || name == "fill_down") return name + "=True";
  const std::string keyword = name == "columns" ? "column" : name == "set" ? "settings" : name;
  if (value.empty()) return fmt::format("`{}`", keyword);
  if (name != "set") return fmt::format("{}={}", keyword, literal_of(value));
  const std::size_t equals = value.find('=');
  return fmt::format("settings={{'{}': {}}}", value.substr(0, equals),
                     literal_of(value.substr(equals + 1)));
}

}  // namespace

std::string with_keywords(std::string_view message) {
  return cli::printable(spell_settings(message, keyword_of));
}

void bind_errors(py::module_& module) {
  static PyObject* const error = PyErr_NewExceptionWithDoc(
      "skelkern.Error", "Bad input, or a job that failed.", PyExc_ValueError, nullptr);
  module.attr("Error") = py::handle(error);
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is pybind11's
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Error& cause) {
      PyErr_SetString(error, with_keywords(cause.what()).c_str());
    } catch (const std::filesystem::filesystem_error& cause) {
      PyErr_SetString(PyExc_OSError, cli::printable(cause.what()).c_str());
    } catch (const std::bad_alloc&) {
      PyErr_SetString(PyExc_MemoryError, with_keywords(out_of_memory_message()).c_str());
    }
  });
}

}  // namespace skelkern::python
