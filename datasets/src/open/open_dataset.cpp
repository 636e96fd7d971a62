#include <algorithm>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "codecs/text/encoding.hpp"
#include "open/clips/clip_list.hpp"
#include "open/files/passes.hpp"
#include "open/habits.hpp"
#include "open/labels/settling.hpp"
#include "open/labels/side_table.hpp"
#include "open/open_bytes.hpp"
#include "skeleton/clip_arrays.hpp"
#include "skelkern/resources.hpp"

namespace skelkern {
namespace {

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

// The first readers took such files in another way, and a model of theirs does not say whether it
// learnt from any.
void check_suits_model(const ReadingRules& rules, const Harvest& harvest,
                       const std::string& shown) {
  if (!is_of_first_release(rules.options.habits)) return;
  const char* choice = nullptr;
  if (rules.layouts.source() == LayoutSource::bodies)
    choice = "‹layout› with the model's layout if so, or else with the one in the data's info";
  if (harvest.mirrored && !rules.options.mirror) choice = "‹mirror=no› if so, or else ‹mirror=yes›";
  if (harvest.judged_up == &up_axis("-x")) choice = "‹up=-y› if so, or else ‹up=-x›";
  if (choice == nullptr) return;
  fail(
      "{}: the model is of release 0.1.0, which misread such files. Was it trained on them? Give "
      "{}",
      shown, choice);
}

Collection settle(Harvest& harvest, const Inputs& inputs, const ReadingRules& rules,
                  bool is_benchmark) {
  // To those who read recordings whole, one that is all background is of use.
  const auto is_of_use = [&](const Piece& piece) {
    return !piece.cuts.empty() ||
           (rules.options.window == "none" &&
            std::ranges::count(piece.spans, reviewed_label, &LabelledSpan::label) > 0);
  };
  if (std::ranges::none_of(harvest.pieces, is_of_use)) fail_for_want_of_clips(harvest, inputs);
  if (rules.side_table) rules.side_table->account_for_rows(inputs, rules.options.labels, harvest);
  drop_trackers_copies(harvest);
  if (rules.pattern) harvest.note({"pattern", rules.options.pattern});
  if (rules.options.pattern.find("{label}") == std::string::npos && !is_benchmark)
    label_from_folders(harvest, inputs.shown());
  settle_names(harvest, is_benchmark);
  unify_spellings(harvest);
  Collection collection{.clips = list_clips(harvest)};
  if (rules.windows.wanted()) harvest.note({"windows", rules.windows.description()});
  for (Piece& piece : harvest.pieces) {
    collection.spans.push_back(std::move(piece.spans));
    piece.cuts = {};
  }
  collection.takes = gather_takes(harvest, rules, inputs.shown());
  check_suits_model(rules, harvest, inputs.shown());
  return collection;
}

Collection each_whole(const std::shared_ptr<const ClipSource>& takes) {
  Collection collection{takes, {}, {{takes->infos().begin(), takes->infos().end()}}};
  collection.spans.resize(takes->size());
  for (std::size_t take = 0; take < takes->size(); ++take)
    collection.clips.starts.push_back({take});
  return collection;
}

Dataset as_dataset(Collection collection, Account account) {
  ClipList& clips = collection.clips;
  std::vector<std::size_t> sources;
  for (const StretchStart& start : clips.starts) sources.push_back(start.source);
  return {std::make_shared<const Stretches>(collection.takes, std::move(clips.infos),
                                            std::move(clips.starts)),
          with_spans(collection.takes, std::move(collection.spans)), std::move(sources),
          std::move(account)};
}

// The options are checked before any file is touched, so `open` is put off until then.
Dataset open_inputs(const std::function<Inputs()>& open, ReadOptions given, const RunOptions& run) {
  const std::string layout_option = given.layout;
  const Format* forced = given.format.empty() ? nullptr : &format_named(given.format);
  static_cast<void>(ReadingRules(given, run, {}));
  LayoutOption layout = load_layout_option(given.layout, given.encoding, LayoutSource::user);
  Inputs inputs = open();
  Claim claim = recognise(inputs, forced, run);
  const std::string form = form_of_claim(claim, inputs);
  const ReadOptions options = with_habits_of_form(std::move(given), form);
  if (!options.format.empty()) claim.format = &format_named(options.format);
  if (options.layout != layout_option)
    layout = load_layout_option(options.layout, options.encoding, LayoutSource::training);
  Pass pass = read_files(inputs, claim, options, layout, run);
  const ReadingRules& rules = *pass.rules;
  Harvest& harvest = pass.harvest;
  Collection collection{pass.adopted};
  if (!pass.adopted) collection = settle(harvest, inputs, rules, !claim.format->benchmark.empty());
  pass.account.habits = settled_habits(pass, form);
  const LayoutPtr found = collection.takes->layout();
  if (rules.layouts.spelt_out() != layout_option) harvest.files.push_back(layout_option);
  const auto& asked = rules.layouts.given().layout;
  if (asked && !rules.layouts.consulted() && asked->joints != found->joints) {
    harvest.warnings.push_back(fmt::format("‹layout› is not used: the format {} has its own, {}",
                                           claim.format->name, found->name));
  }
  close_account(pass, run);
  if (pass.adopted && options.subjects.empty())
    return Dataset(pass.adopted, std::move(pass.account));
  if (pass.adopted) collection = each_whole(pass.adopted);
  if (!options.subjects.empty())
    collection = of_subjects(collection, options.subjects, inputs.shown());
  return as_dataset(std::move(collection), std::move(pass.account));
}

}  // namespace

Dataset::Dataset(const std::shared_ptr<const ClipSource>& clips, Account account)
    : Dataset(clips, with_spans(clips), {}, std::move(account)) {}

Dataset::Dataset(std::shared_ptr<const ClipSource> clips,
                 std::shared_ptr<const RecordingSource> recordings,
                 std::vector<std::size_t> sources, Account account)
    : clips_(std::move(clips)),
      recordings_(std::move(recordings)),
      sources_(std::move(sources)),
      account_(std::move(account)) {}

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
  return open_inputs([&] { return Inputs(path, options.encoding); }, options, run);
}

Dataset open_bytes(std::string_view name, std::string_view bytes, const ReadOptions& options) {
  return open_inputs([&] { return Inputs(name, bytes, options.encoding); }, options,
                     {.threads = 1});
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
  ReadOptions uncut = options;
  uncut.window = uncut.window.empty() ? "" : "none";
  uncut.stride.clear();
  const Dataset dataset = open_dataset(path, uncut, run);
  const RecordingSource& source = dataset.recordings();
  std::size_t bytes = 0;
  for (const ClipInfo& info : source.takes().infos()) bytes += clip_bytes(info, *dataset.layout());
  if (const auto allowed = memory_allowance(run); bytes > allowed) {
    fail(
        "{}: the recordings need {} of memory, and may use {}; give more ‹memory›, or fewer at a "
        "time",
        path.string(), byte_size(bytes), byte_size(allowed));
  }
  std::vector<Recording> recordings;
  recordings.reserve(source.size());
  for (std::size_t index = 0; index < source.size(); ++index)
    recordings.push_back(source.recording(index));
  return recordings;
}

}  // namespace skelkern
