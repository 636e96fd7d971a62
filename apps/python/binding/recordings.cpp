#include <mutex>

#include "pages/timeline.hpp"
#include "python/binding/data.hpp"
#include "python/binding/jobs.hpp"
#include "python/binding/values.hpp"
#include "skelkern/arrays.hpp"
#include "skelkern/segment.hpp"
#include "skelkern/stream.hpp"

namespace skelkern::python {
namespace {

// In the order of skelkern.Event's fields.
py::list tuples_of(const std::vector<Event>& events) {
  py::list all;
  for (const Event& event : events) {
    all.append(py::make_tuple(event.label, event.start, event.end, event.score, event.reported,
                              text_of(event.recording), event.begins));
  }
  return all;
}

// A stream with what feeds it. A frame is too little work for a thread of its own.
class LiveStream {
 public:
  LiveStream(const Model& model, const py::dict& options, bool early)
      : frames_(model, read_options_of(options)),
        stream_(model, early ? Spotting::early : Spotting::live) {}

  py::list push(const py::dict& fields, std::optional<std::int64_t> number,
                std::optional<double> time) {
    if (fields.contains("joints")) {
      return events_of(
          [&, clip = clip_of(fields)] { return stream_.push(frames_.next(clip, number, time)); });
    }
    const FrameArray frame{shape_of(fields["values"]), vector_of<float>(fields["values"]),
                           fields["layout"].cast<std::string>(),
                           fields["ids"].cast<std::vector<int>>()};
    return events_of([&] { return stream_.push(frames_.next(frame, number, time)); });
  }

  py::list finish() {
    return events_of([&] {
      frames_.restart();
      return stream_.finish();
    });
  }

 private:
  template <class Step>
  py::list events_of(const Step& step) {
    std::vector<Event> events;
    without_gil([&] {
      const std::lock_guard lock(mutex_);
      events = step();
    });
    return tuples_of(events);
  }

  std::mutex mutex_;
  FrameArrays frames_;
  Stream stream_;
};

struct Found {
  Dataset data;
  std::shared_ptr<const std::vector<Segmentation>> recordings;
};

Found segmented(const Model& model, const Dataset& data, py::handle run) {
  return result_of(run, [=](const RunOptions& options) {
    return Found{data, std::make_shared<const std::vector<Segmentation>>(
                           segment(model, data.recordings(), Spotting::offline, options))};
  });
}

py::list bouts_of(const Found& found) {
  py::list all;
  for (const Segmentation& one : *found.recordings)
    all.append(py::make_tuple(tuples_of(one.events), buffer_of(one.scores)));
  return all;
}

std::string timeline_of(const Found& found, const std::string& title, py::handle run) {
  return result_of(run, [=](const RunOptions& options) {
    constexpr double usual_overlap = 0.3;
    const cli::EventTrial trial{score_events(*found.recordings, usual_overlap), usual_overlap};
    return pages::timeline_page(title, found.data.recordings().takes(), *found.recordings, trial,
                                options);
  });
}

py::list repetitions_of(const Dataset& data, const std::optional<Model>& model, py::handle run) {
  const auto found = result_of(run, [=](const RunOptions& options) {
    return model ? count_repetitions(*model, data.recordings(), options)
                 : count_repetitions(data.recordings(), options);
  });
  py::list all;
  for (const auto& repetitions : found) {
    py::list own;
    for (const auto& [start, end, label] : repetitions)
      own.append(py::make_tuple(start, end, label));
    all.append(own);
  }
  return all;
}

}  // namespace

void bind_recordings(py::module_& module) {
  py::class_<LiveStream>(module, "Stream")
      .def(py::init<const Model&, const py::dict&, bool>())
      .def("push", &LiveStream::push)
      .def("finish", &LiveStream::finish);
  py::class_<Found>(module, "Found").def("bouts", &bouts_of).def("timeline", &timeline_of);
  module.def("segment", &segmented);
  module.def("count", &repetitions_of);
  module.def("heeding_times", [](const Model& model, py::handle run) {
    return result_of(run, [=](const RunOptions& options) { return heeding_times(model, options); });
  });
  module.def("coordinates", [](const Model& model) {
    const Coordinates kind = coordinates_of(model);
    return kind == Coordinates::space ? "space" : kind == Coordinates::pixels ? "pixels" : "shares";
  });
}

}  // namespace skelkern::python
