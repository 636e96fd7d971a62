#include <algorithm>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "open/arrays/array_numbers.hpp"
#include "open/arrays/array_rules.hpp"
#include "open/files/collector.hpp"
#include "open/files/guesses.hpp"
#include "open/files/passes.hpp"
#include "open/habits.hpp"
#include "skeleton/stretches.hpp"
#include "skelkern/conform.hpp"

namespace skelkern {
namespace {

constexpr const char* all_arrays = "the arrays";

// Plain arrays go the way of files, but for what would name, label, sort or cut them.
class ArrayReading {
 public:
  ArrayReading(std::span<ClipArray* const> arrays, const ArrayOptions& options,
               const RunOptions& run)
      : arrays_(arrays), run_(run), kept_(arrays.size()) {
    ReadOptions reading = options_as_tracked(options);
    LayoutOption layout = layout_of_arrays(options, reading);
    numbers_ = numbers_of_arrays(arrays, reading.axes);
    // A remembered order of values is that of the files, and not of the clips read from them.
    const std::size_t each = numbers_.front().per_joint;
    if (layout.source == LayoutSource::training && each > 0 && each != layout.file.values.size())
      layout.file.values.clear();
    upright_ = look_upright(LayoutChooser(layout), options);
    if (upright_) reading = options_when_upright(std::move(reading));
    pass_ = read_and_check(std::bind_front(&ArrayReading::read, this), reading, layout, all_arrays);
    if (!pass_.harvest.pieces.empty())
      takes_ = gather_takes(pass_.harvest, *pass_.rules, all_arrays);
    if (upright_) pass_.rules->options = options.reading;  // as nobody gave the others
    pass_.account.habits = settled_habits(pass_, form_of_arrays);
    close_account(pass_, run);
  }

  /// Those that hold a body; null if none does.
  const std::shared_ptr<const ClipSource>& takes() const { return takes_; }
  bool kept(std::size_t array) const { return kept_[array]; }
  bool upright() const { return upright_; }
  Account& account() { return pass_.account; }

 private:
  bool look_upright(const LayoutChooser& layouts, const ArrayOptions& options) const {
    const FlatRow row = row_of_arrays(numbers_, arrays_, layouts);
    std::vector<Clip> sample;
    for (std::size_t i = 0; i < arrays_.size(); i += sample_stride(arrays_.size()))
      sample.push_back(clip_of_numbers(numbers_[i], row, arrays_[i]->name));
    return are_upright(sample, layouts.completed(row.map.space), options.reading);
  }

  Pass read(const ReadOptions& options, const LayoutOption& layout) {
    Pass pass{std::make_unique<ReadingRules>(options, run_, layout)};
    const FlatRow row = row_of_arrays(numbers_, arrays_, pass.rules->layouts);
    Space space = pass.rules->layouts.completed(row.map.space);
    space.finished = upright_;
    std::vector<Harvest> harvests(arrays_.size());
    parallel_for(arrays_.size(), run_, "reading", [&](std::size_t i) {
      const std::string& name = arrays_[i]->name;
      harvests[i] = collect(*pass.rules, {name, name}, [&](Sink& sink) {
        sink.add(clip_of_numbers(numbers_[i], row, name), space);
      });
    });
    for (std::size_t i = 0; i < arrays_.size(); ++i) {
      kept_[i] = !harvests[i].pieces.empty();
      pass.harvest.absorb(std::move(harvests[i]));
    }
    return pass;
  }

  std::span<ClipArray* const> arrays_;
  const RunOptions& run_;
  std::vector<BareNumbers> numbers_;
  std::vector<bool> kept_;
  bool upright_ = false;
  Pass pass_;
  std::shared_ptr<const ClipSource> takes_;
};

// Clips that came as such, among those that were read from arrays.
class MingledClips final : public ClipSource {
 public:
  MingledClips(std::shared_ptr<const ClipSource> takes, LayoutPtr fallback)
      : takes_(std::move(takes)), layout_(takes_ ? takes_->layout() : std::move(fallback)) {}

  void add_next_take(const ClipInfo& given) {
    const ClipInfo& take = takes_->infos()[taken_];
    infos_.push_back(
        {given.name, given.label, given.subject, given.recording, take.people, take.frames});
    clips_.emplace_back(taken_++);
  }
  void add(Clip clip) {
    if (!takes_ && clips_.empty()) layout_ = clip.layout;
    infos_.push_back(clip);
    clips_.emplace_back(clip.layout == layout_ ? std::move(clip) : conformed(clip, layout_));
  }

  LayoutPtr layout() const override { return layout_; }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override {
    if (const auto* own = std::get_if<Clip>(&clips_.at(index))) return *own;
    Clip clip = takes_->clip(std::get<std::size_t>(clips_[index]));
    static_cast<ClipInfo&>(clip) = infos_[index];
    return clip;
  }

 private:
  std::shared_ptr<const ClipSource> takes_;
  LayoutPtr layout_;
  std::vector<ClipInfo> infos_;
  std::vector<std::variant<Clip, std::size_t>> clips_;
  std::size_t taken_ = 0;
};

// What a model is to remember of arrays that were upright: how their files were read, if that is
// known, and what was said of them since.
InputHabits habits_when_upright(const ArrayOptions& options, InputHabits own, bool plain) {
  if (options.source) {
    std::erase_if(own, [](const auto& entry) { return entry.first != habits::usual_rate; });
    own.insert(options.source->begin(), options.source->end());
  }
  own[habits::arrays] = plain ? "upright" : "clips";
  return own;
}

// Arrays that are said to be a Dataset's are judged as if for a model of its clips.
ArrayOptions heeding_source(ArrayOptions options) {
  if (!options.source || !options.layout) return options;
  InputHabits source = *options.source;
  source[habits::arrays] = "upright";
  options.reading = array_options_for(options.layout, source, options.reading).reading;
  return options;
}

}  // namespace

OpenedArrays open_arrays(std::vector<ArrayOrClip> arrays, const ArrayOptions& given,
                         const RunOptions& run) {
  const ArrayOptions options = heeding_source(given);
  const ReadOptions tracked = options_as_tracked(options);
  const ReadingRules rules(tracked, run, layout_of_arrays(options, tracked));
  std::vector<ClipArray*> plain;
  for (ArrayOrClip& array : arrays) {
    if (auto* own = std::get_if<ClipArray>(&array)) plain.push_back(own);
  }
  std::optional<ArrayReading> reading;
  if (!plain.empty()) reading.emplace(plain, options, run);
  Account account = reading ? std::move(reading->account())
                            : Account{.habits = habits_of(options.reading, form_of_arrays, false)};
  account.format = "arrays";
  if (!reading || reading->upright())
    account.habits = habits_when_upright(options, std::move(account.habits), !plain.empty());

  const auto clips =
      std::make_shared<MingledClips>(reading ? reading->takes() : nullptr, options.layout);
  std::vector<std::size_t> places;
  for (std::size_t place = 0, read = 0; place < arrays.size(); ++place) {
    if (auto* clip = std::get_if<Clip>(&arrays[place])) {
      check_clip(*clip);
      if (!has_body(*clip, 0, clip->frames)) {
        run.warn(fmt::format("{}: no body in any frame; skipped", clip->name));
        continue;
      }
      rules.set_times(*clip);
      clips->add(std::move(*clip));
    } else {
      if (!reading->kept(read++)) continue;
      clips->add_next_take(std::get<ClipArray>(arrays[place]));
    }
    places.push_back(place);
  }
  return {Dataset(clips, std::move(account)), std::move(places)};
}

}  // namespace skelkern
