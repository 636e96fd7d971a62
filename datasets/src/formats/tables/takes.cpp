// From a table's samples to recordings.

#include <algorithm>
#include <cmath>
#include <set>

#include "base/fail.hpp"
#include "codecs/text/words.hpp"
#include "formats/tables/table.hpp"
#include "reading/names.hpp"

namespace skelkern {
namespace {

// A `person` is a subject, unless people share frames.
void settle_persons(Table& table, Sink& sink) {
  auto& samples = table.samples;
  const auto& roles = table.columns.roles;
  if (!roles.has(Role::person)) return;
  const auto together = std::ranges::adjacent_find(samples, [](const Sample& a, const Sample& b) {
    return a.person != b.person && a.same_moment(b);
  });
  const bool are_bodies = together != samples.end() || roles.has(Role::subject);
  if (are_bodies && roles.has(Role::body)) return;
  for (auto& sample : samples) (are_bodies ? sample.body : sample.subject) = sample.person;
  sink.note("persons", are_bodies ? "bodies within a frame"
                                  : "subjects; ‹columns=body=NAME› would put them in one clip");
}

bool is_called_clip(const Table& table, int column) {
  return letters_of(table.columns.headings[column]).starts_with("clip");
}

// A column such as `file` or `sample` may name each frame instead of each clip.
void settle_clip_column(Table& table, Sink& sink) {
  const int column = table.columns.roles.find(Role::clip);
  if (column < 0 || table.samples.size() < 2 || is_called_clip(table, column)) return;
  std::set<int> clips;
  for (const auto& sample : table.samples) {
    if (!clips.insert(sample.clip).second) return;
  }
  for (auto& sample : table.samples) sample.clip = 0;
  sink.note("not used", table.columns.title(column) + ", which differs in every row");
}

// People who share frames, but not their labels, are each a performance of their own.
bool has_label_for_each_body(const Take& group) {
  return std::ranges::adjacent_find(group, [](const Sample* a, const Sample* b) {
           return a->body != b->body && a->label != b->label && a->label != 0 && b->label != 0 &&
                  (std::isnan(a->frame) ? a->time == b->time : a->frame == b->frame);
         }) != group.end();
}

template <class Key>
std::vector<Take> grouped_by(const Take& samples, const Key& key) {
  std::vector<Take> groups;
  std::map<decltype(key(*samples.front())), std::size_t> places;
  for (const Sample* sample : samples) {
    const auto [place, added] = places.emplace(key(*sample), groups.size());
    if (added) groups.emplace_back();
    groups[place->second].push_back(sample);
  }
  return groups;
}

std::vector<Take> groups_of(const Table& table) {
  Take all;
  for (const auto& sample : table.samples) all.push_back(&sample);
  return grouped_by(all, [&](const Sample& sample) {
    return std::tuple{sample.clip, table.columns.cut_from < 0 ? sample.subject : 0,
                      sample.recording, table.columns.frames > 1 ? sample.line : 0};
  });
}

// Whether no frame comes twice, other than in rows that follow one another under one label.
bool frames_are_unique(const Take& group) {
  std::set<std::pair<double, int>> seen;
  for (std::size_t i = 0; i < group.size(); ++i) {
    const Sample& sample = *group[i];
    if (!seen.emplace(sample.frame, sample.body).second && !sample.same_moment(*group[i - 1])) {
      return false;
    }
  }
  return true;
}

// Rows are sorted by frame where that is possible; where the count starts again, so does a take.
void split_group(Take group, std::vector<Take>& takes) {
  const bool numbered = !std::isnan(group.front()->frame);
  if (numbered && frames_are_unique(group)) return takes.push_back(std::move(group));
  std::map<int, const Sample*> latest;
  const Sample* first = nullptr;
  for (const Sample* sample : group) {
    const Sample* before = latest[sample->body];
    const bool restarts =
        before != nullptr &&
        (numbered ? sample->frame < before->frame ||
                        (sample->frame == before->frame && sample->label != before->label)
                  : sample->time < before->time &&
                        (sample->time - first->time < (before->time - first->time) / 2));
    if (first == nullptr || restarts) {
      takes.emplace_back();
      latest.clear();
      first = sample;
    }
    takes.back().push_back(sample);
    latest[sample->body] = sample;
  }
}

// A file that is one take keeps its own name, unless a column called `clip` gives another.
std::vector<std::string> take_names(const Table& table, const std::vector<Take>& takes,
                                    const InputFile& file) {
  const int column = table.columns.roles.find(Role::clip);
  const bool by_file = takes.size() == 1 && (column < 0 || !is_called_clip(table, column));
  std::vector<std::string> names;
  std::map<std::string, int> uses;
  for (const auto& take : takes) {
    const int clip = take.front()->clip != 0 ? take.front()->clip : take.front()->recording;
    names.emplace_back(by_file || clip == 0 ? without_extension(file.name) : table.texts[clip]);
    ++uses[names.back()];
  }
  std::map<std::string, int> serial;
  for (auto& name : names) {
    if (uses[name] > 1) name += fmt::format("#{}", ++serial[name]);
  }
  return names;
}

}  // namespace

void deliver_recordings(Table& table, const InputFile& file, const TableContext& context,
                        Sink& sink) {
  mend_stray_stamps(table, context.shown);
  for (auto& warning : table.warnings) sink.warn(std::move(warning));
  for (auto& [topic, text] : table.notes) sink.note(std::move(topic), std::move(text));
  settle_persons(table, sink);
  take_films_as_clips(table);
  const bool stills = rows_are_stills(table, context);
  if (stills) {
    for (auto& sample : table.samples) sample.clip = 0;
  } else {
    settle_clip_column(table, sink);
  }
  table.columns.space.guessed.film = (stills || context.options.stills) && runs_smoothly(table);
  std::vector<Take> takes;
  std::vector<std::string> sources;  // of each take, if it shares its recording with others
  for (auto& group : groups_of(table)) {
    const int clip = group.front()->clip;
    if (table.columns.cut_from >= 0) {
      takes.push_back(std::move(group));
      sources.emplace_back();
    } else if (has_label_for_each_body(group)) {
      for (auto& own : grouped_by(group, [](const Sample& sample) { return sample.body; }))
        split_group(std::move(own), takes);
      sources.resize(takes.size(), fmt::format("{}{}{}", without_extension(file.name),
                                               clip == 0 ? "" : "/", table.texts[clip]));
    } else {
      split_group(std::move(group), takes);
      sources.resize(takes.size(), table.columns.frames > 1 ? table.texts[clip] : "");
    }
  }
  const auto names = take_names(table, takes, file);
  const TableColumns& columns = table.columns;
  for (std::size_t index = 0; index < takes.size(); ++index) {
    Footage footage = build_footage(table, std::move(takes[index]), context, sink);
    Clip& clip = footage.recording.clip;
    clip.name = names[index];
    if (!columns.roles.has(Role::recording))
      clip.recording = sources[index].empty() ? recording_in_name(clip.name) : sources[index];
    footage.stills = stills;
    sink.add(std::move(footage));
  }
}

}  // namespace skelkern
