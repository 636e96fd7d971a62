#include <algorithm>
#include <numeric>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "codecs/text/encoding.hpp"
#include "open/files/passes.hpp"
#include "open/gathered_clips.hpp"
#include "open/habits.hpp"
#include "open/labels/folder_labels.hpp"
#include "open/labels/identities.hpp"
#include "open/labels/side_table.hpp"
#include "open/labels/spellings.hpp"
#include "open/labels/unused_rows.hpp"
#include "skelkern/resources.hpp"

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
    run.warn(fmt::format("and {} more warnings; the data's info lists all that was skipped",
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
  if (harvest.pieces.empty()) fail_for_want_of_clips(harvest, inputs);
  if (rules.side_table) account_for_rows(*rules.side_table, inputs, rules.options, harvest);
  drop_filtered_copies(harvest);
  if (rules.pattern) {
    harvest.note({"pattern", rules.options.pattern});
  }
  if (rules.options.pattern.find("{label}") == std::string::npos && !is_benchmark) {
    label_from_folders(harvest, inputs.shown());
  }
  settle_names(harvest, is_benchmark);
  if (rules.cut) settle_recordings(harvest);
  settle_stills(harvest);
  if (rules.cut && rules.windows.wanted()) harvest.note({"windows", rules.windows.description()});
  unify_spellings(harvest);
  return std::make_shared<const GatheredClips>(harvest, rules, inputs.shown());
}

void close_account(Account& account, Harvest& harvest) {
  account.notes.insert(account.notes.end(), harvest.notes.begin(), harvest.notes.end());
  account.skipped.insert(account.skipped.end(), harvest.skipped.begin(), harvest.skipped.end());
  account.files = std::move(harvest.files);
  std::stable_sort(account.skipped.begin(), account.skipped.end(),
                   [](const Skipped& a, const Skipped& b) { return natural_less(a.name, b.name); });
}

InputHabits settled_habits(const Pass& pass, const GatheredClips* gathered,
                           const std::string& form) {
  ReadOptions options = pass.rules->options;
  options.layout = pass.rules->layouts.spelt_out();
  if (gathered != nullptr && gathered->mirrored()) options.mirror = true;
  if (gathered != nullptr && gathered->has_stills()) options.stills = true;
  InputHabits all = habits_of(options, form, pass.harvest.timed);
  if (gathered != nullptr && gathered->judged_up() != nullptr)
    all[habits::usual_up] = gathered->judged_up()->name;
  return all;
}

// The first readers took such files in another way, and a model of theirs does not say whether it
// learnt from any.
void check_suits_model(const ReadingRules& rules, const GatheredClips& clips,
                       const std::string& shown) {
  if (!is_of_first_release(rules.options.habits)) return;
  const char* choice = nullptr;
  if (rules.layouts.source() == LayoutSource::bodies)
    choice = "‹layout› with the model's layout if so, or else with the one in the data's info";
  if (clips.mirrored() && !rules.options.mirror) choice = "‹mirror=no› if so, or else ‹mirror=yes›";
  if (clips.judged_up() == &up_axis("-x")) choice = "‹up=-y› if so, or else ‹up=-x›";
  if (choice == nullptr) return;
  fail(
      "{}: the model is of release 0.1.0, which misread such files. Was it trained on them? Give "
      "{}",
      shown, choice);
}

// The options are checked before any file is touched, so `open` is put off until then.
OpenedClips open_clips(const std::function<Inputs()>& open, ReadOptions given,
                       const RunOptions& run, bool cut) {
  const std::string layout_option = given.layout;
  const Format* forced = given.format.empty() ? nullptr : &format_named(given.format);
  static_cast<void>(ReadingRules(given, run, cut, {}));
  LayoutOption layout = load_layout_option(given.layout, given.encoding, LayoutSource::user);
  Inputs inputs = open();
  Claim claim = recognise(inputs, forced, run);
  const std::string form = form_of(claim.format->name, head_of(inputs, claim.files.front()));
  const ReadOptions options = with_habits_of_form(std::move(given), form);
  if (!options.format.empty()) claim.format = &format_named(options.format);
  if (options.layout != layout_option)
    layout = load_layout_option(options.layout, options.encoding, LayoutSource::training);
  Pass pass = read_files(inputs, claim, options, layout, run, cut);
  const ReadingRules& rules = *pass.rules;
  Harvest& harvest = pass.harvest;
  OpenedClips opened{.clips = pass.adopted, .account = std::move(pass.account)};
  if (!opened.clips) {
    opened.clips = opened.gathered =
        gather(harvest, inputs, rules, !claim.format->benchmark.empty());
    check_suits_model(rules, *opened.gathered, inputs.shown());
  }
  opened.account.habits = settled_habits(pass, opened.gathered.get(), form);
  if (rules.layouts.spelt_out() != layout_option) harvest.files.push_back(layout_option);
  const auto& asked = rules.layouts.given().layout;
  if (asked && !rules.layouts.consulted() && asked->joints != opened.clips->layout()->joints) {
    harvest.warnings.push_back(fmt::format("‹layout› is not used: the format {} has its own, {}",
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

void Dataset::check_not_replaced(const std::filesystem::path& output) const {
  std::error_code absent;
  if (!std::filesystem::exists(output, absent)) return;
  for (const auto& file : account_.files) {
    if (!std::filesystem::equivalent(output, file, absent)) continue;
    fail<UsageError>("{}: the output would replace the input{}; choose another name",
                     output.string(), output == file ? "" : " " + file);
  }
}

Dataset open_dataset(const std::filesystem::path& path, const ReadOptions& options,
                     const RunOptions& run) {
  return as_dataset(open_clips([&] { return Inputs(path, options.encoding); }, options, run, true));
}

Dataset open_bytes(std::string_view name, std::string_view bytes, const ReadOptions& options) {
  return as_dataset(open_clips([&] { return Inputs(name, bytes, options.encoding); }, options,
                               {.threads = 1}, true));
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
  const auto opened =
      open_clips([&] { return Inputs(path, options.encoding); }, options, run, false);
  std::size_t bytes = 0;
  for (const auto index : opened.chosen) {
    const ClipInfo& info = opened.clips->infos()[index];
    bytes += sizeof(float) * info.people * info.frames * opened.clips->layout()->size() *
             opened.clips->layout()->axes;
  }
  if (const auto allowed = memory_allowance(run); bytes > allowed) {
    fail(
        "{}: the recordings need {} of memory, and may use {}; give more ‹memory›, or fewer at a "
        "time",
        path.string(), byte_size(bytes), byte_size(allowed));
  }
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
