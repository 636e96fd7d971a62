#include "python/binding/data.hpp"

#include "python/binding/errors.hpp"
#include "python/binding/jobs.hpp"
#include "python/binding/values.hpp"
#include "skelkern/arrays.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::python {
namespace {

template <class Value>
void take(const py::dict& fields, const char* name, Value& value) {
  if (fields.contains(name)) value = fields[name].cast<Value>();
}

template <class Visit, class AnyLayout>
void each_field(AnyLayout& layout, const Visit& visit) {
  visit("name", layout.name);
  visit("axes", layout.axes);
  visit("joints", layout.joints);
  visit("parents", layout.parents);
  visit("mirror", layout.mirror);
  visit("centre", layout.centre);
  visit("left", layout.left);
  visit("right", layout.right);
  visit("limbs", layout.limbs);
  visit("detail", layout.detail);
  visit("scores", layout.scores);
}

Joints joints_of(const py::dict& fields) {
  Layout layout;
  each_field(layout, [&](const char* name, auto& value) { take(fields, name, value); });
  return {make_layout(std::move(layout))};
}

ClipInfo info_of(const py::dict& fields) {
  ClipInfo info;
  take(fields, "name", info.name);
  take(fields, "label", info.label);
  take(fields, "subject", info.subject);
  take(fields, "recording", info.recording);
  return info;
}

py::dict info_fields(const ClipInfo& info) {
  using namespace py::literals;
  return py::dict("name"_a = text_of(info.name), "label"_a = text_of(info.label),
                  "subject"_a = text_of(info.subject), "recording"_a = text_of(info.recording),
                  "people"_a = info.people, "frames"_a = info.frames);
}

py::list infos_of(const ClipSource& clips) {
  py::list infos;
  for (const ClipInfo& info : clips.infos()) infos.append(info_fields(info));
  return infos;
}

py::list clips_of(const Dataset& data, bool whole, py::handle run) {
  auto clips = result_of(run, [=](const RunOptions& options) {
    const ClipSource& source = whole ? data.recordings().takes() : data;
    std::size_t poses = 0;
    for (const ClipInfo& info : source.infos()) poses += std::size_t(info.people) * info.frames;
    require_memory(poses * data.layout()->size() * data.layout()->axes * sizeof(float),
                   "holding all the clips at once", options);
    std::vector<Clip> all(source.size());
    parallel_for(all.size(), options, "loading", [&](std::size_t i) { all[i] = source.clip(i); });
    return all;
  });
  py::list all;
  for (Clip& clip : clips) {
    py::dict fields = info_fields(clip);
    fields["values"] = buffer_of(std::move(clip.coordinates));
    fields["times"] = buffer_of(std::move(clip.times));
    fields["frame_numbers"] = buffer_of(std::move(clip.frame_numbers));
    fields["confidences"] = buffer_of(std::move(clip.confidences));
    fields["scores"] = buffer_of(std::move(clip.scores));
    all.append(fields);
  }
  return all;
}

py::list spans_of(const Dataset& data) {
  py::list spans;
  for (std::size_t i = 0; i < data.recordings().size(); ++i) {
    const py::str name = text_of(data.recordings().takes().infos()[i].name);
    for (const LabelledSpan& span : data.recordings().spans(i))
      spans.append(py::make_tuple(name, span.start, span.end, text_of(span.label)));
  }
  return spans;
}

py::dict account_of(const Dataset& data) {
  using namespace py::literals;
  py::list notes;
  for (const auto& [topic, text] : data.notes())
    notes.append(py::make_tuple(topic, with_keywords(text)));
  py::list skipped;
  for (const Skipped& one : data.skipped())
    skipped.append(py::make_tuple(text_of(one.name), with_keywords(one.reason), one.is_empty));
  return py::dict("format"_a = data.format(), "notes"_a = notes, "skipped"_a = skipped,
                  "layout"_a = fields_of(*data.layout()));
}

Dataset read_data(const std::string& path, const py::dict& given, const Model* model,
                  py::handle run) {
  const ReadOptions options =
      model ? options_for(*model, read_options_of(given)) : read_options_of(given);
  return result_of(run, [=](const RunOptions& own) { return open_dataset(path, options, own); });
}

// `habits` are those of a model if `trained`, and else of the data that the arrays came from.
py::tuple open_all(const py::iterable& items, const py::dict& given, const Joints* joints,
                   const std::optional<InputHabits>& habits, bool trained, py::handle run) {
  ArrayOptions options{read_options_of(given), joints ? joints->layout : nullptr, habits};
  if (trained && joints && habits)
    options = array_options_for(options.layout, *habits, options.reading);
  std::vector<ArrayOrClip> arrays;
  for (const py::handle item : items) {
    const auto fields = item.cast<py::dict>();
    if (fields.contains("joints")) {
      arrays.emplace_back(clip_of(fields));
    } else {
      arrays.emplace_back(ClipArray{info_of(fields), shape_of(fields["values"]),
                                    vector_of<float>(fields["values"])});
    }
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
  auto [data, places] =
      result_of(run, [options, arrays = std::move(arrays)](const RunOptions& own) mutable {
        return open_arrays(std::move(arrays), options, own);
      });
  return py::make_tuple(std::move(data), places);
}

}  // namespace

py::str text_of(const std::string& bytes) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

py::dict fields_of(const Layout& layout) {
  py::dict fields;
  each_field(layout, [&](const char* name, const auto& value) { fields[name] = value; });
  return fields;
}

ReadOptions read_options_of(const py::dict& options) {
  ReadOptions read;
  std::string labels;
  take(options, "labels", labels);
  read.labels = labels;
  take(options, "format", read.format);
  take(options, "layout", read.layout);
  take(options, "pattern", read.pattern);
  take(options, "column", read.columns);
  take(options, "subjects", read.subjects);
  take(options, "up", read.up);
  take(options, "units", read.units);
  take(options, "rate", read.rate);
  take(options, "min_confidence", read.min_confidence);
  take(options, "window", read.window);
  take(options, "stride", read.stride);
  take(options, "skip_bad", read.skip_bad);
  take(options, "encoding", read.encoding);
  take(options, "stills", read.stills);
  take(options, "fill_down", read.fill_down);
  take(options, "frames_per_row", read.frames_per_row);
  take(options, "axes", read.axes);
  take(options, "mirror", read.mirror);
  take(options, "picture_size", read.picture_size);
  return read;
}

Clip clip_of(const py::dict& fields) {
  Clip clip;
  static_cast<ClipInfo&>(clip) = info_of(fields);
  take(fields, "people", clip.people);
  take(fields, "frames", clip.frames);
  clip.layout = fields["joints"].cast<const Joints&>().layout;
  clip.coordinates = vector_of<float>(fields["values"]);
  clip.times = vector_of<double>(fields["times"]);
  clip.frame_numbers = vector_of<std::int64_t>(fields["frame_numbers"]);
  clip.confidences = vector_of<float>(fields["confidences"]);
  clip.scores = vector_of<float>(fields["scores"]);
  return clip;
}

void bind_data(py::module_& module) {
  py::class_<Joints>(module, "Joints").def(py::init(&joints_of));
  py::class_<Dataset>(module, "Data")
      .def("__len__", [](const Dataset& data) { return data.size(); })
      .def("account", &account_of)
      .def("infos", [](const Dataset& data) { return infos_of(data); })
      .def("recording_infos",
           [](const Dataset& data) { return infos_of(data.recordings().takes()); })
      .def("spans", &spans_of)
      .def("clips", &clips_of);
  module.def("read", &read_data);
  module.def("open_arrays", &open_all);
  module.def("joints_in", [](const std::string& name) { return builtin_layout(name)->joints; });
  module.def("layout_names", &layout_names, "The built-in layouts.");
}

}  // namespace skelkern::python
