#include "formats/own/csv_writer.hpp"

#include <fmt/compile.h>
#include <algorithm>
#include <iterator>
#include <map>

#include "base/files/pending_file.hpp"
#include "base/parallel.hpp"
#include "codecs/text/cells.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

// The columns after the joints, each written only if some recording needs it.
struct ExtraColumns {
  bool body = false;
  bool time = false;
  bool recording = false;
  bool cut_from = false;
  bool confidences = false;
};

ExtraColumns extra_columns(const RecordingSource& recordings) {
  const ClipSource& takes = recordings.takes();
  ExtraColumns extra{.confidences = takes.has_confidences()};
  for (std::size_t index = 0; index < takes.size(); ++index) {
    const ClipInfo& info = takes.infos()[index];
    extra.body = extra.body || info.people > 1;
    extra.recording = extra.recording || info.recording != recording_in_name(info.name);
    extra.time = extra.time || !takes.part(index, 0, 1).times.empty();
    extra.cut_from = extra.cut_from || !recordings.spans(index).empty();
  }
  return extra;
}

std::string csv_header(const Layout& layout, const ExtraColumns& extra) {
  std::string header = "clip,label,subject,frame";
  for (const auto& joint : layout.joints) {
    for (int axis = 0; axis < layout.axes; ++axis)
      header += fmt::format(",{}_{}", joint, "xyz"[axis]);
  }
  for (const auto& name : layout.scores) header += ',' + csv_cell("score_" + name);
  if (extra.body) header += ",body";
  if (extra.time) header += ",time_s";
  if (extra.recording) header += ",recording";
  if (extra.cut_from) header += ",cut_from";
  for (const auto& joint : extra.confidences ? layout.joints : std::vector<std::string>{})
    header += fmt::format(",{}_confidence", joint);
  return header + '\n';
}

// For each frame, the cells that start its rows. Outside every span they name no clip.
class RowStarts {
 public:
  RowStarts(const Clip& clip, std::span<const LabelledSpan> spans)
      : outside_(spans.empty() ? cells(clip.name, clip.label, clip.subject)
                               : cells("", "", clip.subject)) {
    std::map<std::string, int> uses;
    for (const LabelledSpan& span : spans) {
      if (span.end < clip.frame_number(0) || span.start > clip.frame_number(clip.frames - 1))
        continue;
      auto name = cut_name(clip.name, span.start, span.end);
      if (const int use = ++uses[name]; use > 1) name += fmt::format("~{}", use);
      const auto start =
          cells(name, span.label, span.subject.empty() ? clip.subject : span.subject);
      waiting_.emplace(span.start, std::pair(span.end, start));
    }
  }

  // The numbers must rise.
  std::vector<std::string_view> at(std::int64_t number) {
    std::vector<std::string_view> starts;
    for (auto span = waiting_.begin(); span != waiting_.end() && span->first <= number;) {
      const auto& [end, start] = span->second;
      if (end >= number) starts.emplace_back(start);
      span = end >= number ? std::next(span) : waiting_.erase(span);
    }
    if (starts.empty()) starts.emplace_back(outside_);
    return starts;
  }

 private:
  static std::string cells(std::string_view name, std::string_view label,
                           std::string_view subject) {
    return fmt::format("{},{},{},", csv_cell(name), csv_cell(label), csv_cell(subject));
  }

  std::string outside_;
  std::multimap<std::int64_t, std::pair<std::int64_t, std::string>> waiting_;
};

// Each number has the fewest digits that read back as the same float.
std::string csv_rows(Clip& clip, std::span<const LabelledSpan> spans, const ExtraColumns& extra) {
  const std::size_t scores = clip.layout->scores.size();
  const std::string whole = spans.empty() ? "" : csv_cell(clip.name);
  fmt::memory_buffer rows;
  const auto out = fmt::appender(rows);
  const auto add_numbers = [&](std::span<const float> values) {
    for (const float value : values) {
      rows.push_back(',');
      if (!std::isnan(value)) fmt::format_to(out, FMT_COMPILE("{}"), value);
    }
  };
  RowStarts starts(clip, spans);
  for (int frame = 0; frame < clip.frames; ++frame) {
    for (const auto start : starts.at(clip.frame_number(frame))) {
      for (int person = 0; person < clip.people; ++person) {
        fmt::format_to(out, "{}{}", start, clip.frame_number(frame));
        add_numbers(clip.pose(person, frame));
        add_numbers(std::span(clip.scores).subspan(frame * scores, scores));
        if (extra.body) fmt::format_to(out, ",{}", person);
        if (extra.time) rows.push_back(',');
        if (extra.time && !clip.times.empty()) fmt::format_to(out, "{}", clip.times[frame]);
        if (extra.recording) fmt::format_to(out, ",{}", csv_cell(clip.recording));
        if (extra.cut_from) fmt::format_to(out, ",{}", whole);
        if (extra.confidences)
          add_numbers({&clip.confidence(person, frame, 0), clip.layout->joints.size()});
        rows.push_back('\n');
      }
    }
  }
  return fmt::to_string(rows);
}

}  // namespace

void write_csv(const RecordingSource& recordings, const std::filesystem::path& path,
               const RunOptions& run) {
  constexpr std::size_t values_a_part = 1U << 13;
  constexpr std::size_t parts_a_batch = 32;
  const ClipSource& takes = recordings.takes();
  PendingFile file(path);
  const ExtraColumns extra = extra_columns(recordings);
  file.append(csv_header(*takes.layout(), extra));

  std::vector<std::pair<Clip, std::span<const LabelledSpan>>> parts;
  const auto write_parts = [&] {
    std::vector<std::string> texts(parts.size());
    parallel_for(parts.size(), run, "", [&](std::size_t i) {
      texts[i] = csv_rows(parts[i].first, parts[i].second, extra);
    });
    for (const auto& text : texts) file.append(text);
    parts.clear();
  };
  for (std::size_t index = 0; index < takes.size(); ++index) {
    Clip take = takes.clip(index);
    if (take.name.empty()) take.name = std::to_string(index);
    const auto step =
        static_cast<int>(1 + values_a_part * take.frames / (take.coordinates.size() + 1));
    for (int first = 0; first < take.frames; first += step) {
      parts.emplace_back(take.slice(first, std::min(step, take.frames - first)),
                         recordings.spans(index));
      if (parts.size() == parts_a_batch) write_parts();
    }
    run.progress("writing", index + 1, takes.size());
  }
  write_parts();
  file.commit();
}

}  // namespace skelkern
