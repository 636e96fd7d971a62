#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "reading/file_reading.hpp"
#include "reading/folder_labels.hpp"
#include "reading/gathered_clips.hpp"
#include "reading/identities.hpp"
#include "reading/side_table.hpp"
#include "text/encoding.hpp"

namespace skelkern {
namespace {

constexpr std::size_t most_warnings = 20;

struct OpenedClips {
  std::shared_ptr<const ClipSource> clips{};
  std::shared_ptr<const GatheredClips> gathered{};  // the same clips, unless they were adopted
  std::vector<std::size_t> chosen{};
  Account account{};
};

void report_warnings(const Harvest& harvest, const RunOptions& run) {
  for (const auto& error : harvest.damaged) run.warn("skipped " + error);
  const auto count = harvest.warnings.size();
  for (std::size_t i = 0; i < std::min(count, most_warnings); ++i) run.warn(harvest.warnings[i]);
  if (count > most_warnings) {
    run.warn(fmt::format("and {} more warnings; `skelkern info` lists all that was skipped",
                         count - most_warnings));
  }
}

[[noreturn]] void fail_for_want_of_clips(const Harvest& harvest, const Inputs& inputs) {
  if (harvest.first_refusal.empty()) {
    fail("{}: no clips were found{}", inputs.shown(),
         harvest.skipped.empty()
             ? ""
             : "; " + harvest.skipped[0].name + ": " + harvest.skipped[0].reason);
  }
  if (inputs.lone()) throw Error(harvest.first_refusal);
  fail("{}: no clips were found; {}", inputs.shown(), harvest.first_refusal);
}

std::shared_ptr<const GatheredClips> gather(Harvest& harvest, const Inputs& inputs,
                                            const ReadingRules& rules, bool is_benchmark) {
  if (rules.side_table) rules.side_table->check_reach();
  if (harvest.pieces.empty()) fail_for_want_of_clips(harvest, inputs);
  if (rules.pattern) {
    harvest.note({"pattern", rules.options.pattern});
  }
  if (rules.options.pattern.find("{label}") == std::string::npos && !is_benchmark) {
    label_from_folders(harvest, inputs.shown());
  }
  settle_names(harvest, is_benchmark);
  if (rules.cut) settle_recordings(harvest);
  if (rules.cut && rules.windows.wanted()) harvest.note({"windows", rules.windows.description()});
  unify_numbers(harvest);
  check_spellings(harvest);
  return std::make_shared<const GatheredClips>(harvest, rules.spool, inputs.shown());
}

void close_account(Account& account, Harvest& harvest) {
  account.notes.insert(account.notes.end(), harvest.notes.begin(), harvest.notes.end());
  account.skipped.insert(account.skipped.end(), harvest.skipped.begin(), harvest.skipped.end());
  for (auto& [name, reason] : account.skipped) {
    name = as_utf8(name);
    reason = as_utf8(reason);
  }
  std::stable_sort(account.skipped.begin(), account.skipped.end(),
                   [](const Skipped& a, const Skipped& b) { return natural_less(a.name, b.name); });
}

// The options are checked before any file is touched, so `open` is put off until then.
OpenedClips open_clips(const std::function<Inputs()>& open, const ReadOptions& options,
                       const RunOptions& run, bool cut) {
  ReadingRules rules(options, run, cut);
  const Format* forced = options.format.empty() ? nullptr : &format_named(options.format);
  Inputs inputs = open();
  const Claim claim = recognise(inputs, forced, run);
  FileReading reading(inputs, claim, rules, run);
  claim.format->read(reading);
  Harvest harvest = reading.finish();

  OpenedClips opened{.clips = reading.adopted(), .account = std::move(reading.account())};
  if (!opened.clips) {
    opened.clips = opened.gathered =
        gather(harvest, inputs, rules, !claim.format->benchmark.empty());
  }
  const auto& asked = rules.layouts.given().layout;
  if (asked && !rules.layouts.consulted() && asked->joints != opened.clips->layout()->joints) {
    harvest.warnings.push_back(fmt::format("--layout is not used: the format {} has its own, {}",
                                           claim.format->name, opened.clips->layout()->name));
  }
  report_warnings(harvest, run);
  close_account(opened.account, harvest);
  if (options.subjects.empty()) {
    opened.chosen.resize(opened.clips->size());
    std::iota(opened.chosen.begin(), opened.chosen.end(), 0);
  } else {
    opened.chosen = places_of_subjects(opened.clips->infos(), options.subjects, inputs.shown());
  }
  return opened;
}

Dataset as_dataset(OpenedClips opened) {
  if (opened.chosen.size() < opened.clips->size()) {
    opened.clips = std::make_shared<const ChosenClips>(opened.clips, std::move(opened.chosen));
  }
  return Dataset(std::move(opened.clips), std::move(opened.account));
}

}  // namespace

Dataset open_dataset(const std::filesystem::path& path, const ReadOptions& options,
                     const RunOptions& run) {
  return as_dataset(open_clips([&] { return Inputs(path); }, options, run, true));
}

Dataset open_bytes(std::string_view name, std::string_view bytes, const ReadOptions& options) {
  return as_dataset(open_clips([&] { return Inputs(name, bytes); }, options, {.threads = 1}, true));
}

std::vector<Clip> read_clips(const std::filesystem::path& path, const ReadOptions& options,
                             const RunOptions& run) {
  const Dataset dataset = open_dataset(path, options, run);
  std::vector<Clip> clips;
  clips.reserve(dataset.size());
  for (std::size_t index = 0; index < dataset.size(); ++index) clips.push_back(dataset.clip(index));
  return clips;
}

std::vector<Recording> read_recordings(const std::filesystem::path& path,
                                       const ReadOptions& options, const RunOptions& run) {
  const auto opened = open_clips([&] { return Inputs(path); }, options, run, false);
  std::vector<Recording> recordings;
  for (const auto index : opened.chosen) {
    Recording recording{opened.gathered->clip(index), opened.gathered->spans(index)};
    const Clip& clip = recording.clip;
    if (recording.spans.empty() && !clip.label.empty()) {
      recording.spans.push_back(
          {clip.label, clip.frame_number(0), clip.frame_number(clip.frames - 1)});
    }
    recordings.push_back(std::move(recording));
  }
  return recordings;
}

}  // namespace skelkern
