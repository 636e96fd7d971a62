#include "synth/studio.hpp"

#include "base/fail.hpp"
#include "skelkern/known_layouts.hpp"

namespace skelkern::synth {
namespace {

constexpr int most_classes = 120;

void check_count(std::string_view option, double value, double low, double high) {
  if (value >= low && value <= high) return;
  fail<UsageError>("{} is {}; expected {} to {}", option, value, low, high);
}

std::vector<Variant> variants_of(const SynthOptions& options) {
  const int most_paired = static_cast<int>(paired_actions().size()) * manner_count;
  check_count("classes", options.classes, 1, most_classes);
  check_count("paired classes", options.paired_classes, 0, std::min(options.classes, most_paired));
  check_count("subjects", options.subjects, 1, 999);
  check_count("clips", static_cast<double>(options.clips), 0, 1e7);
  check_count("frames", options.frames, 1, 1e5);
  std::vector<Variant> variants;
  const int solo_count = options.classes - options.paired_classes;
  for (int i = 0; i < solo_count; ++i) variants.push_back(variant(solo_actions(), i));
  for (int i = 0; i < options.paired_classes; ++i) variants.push_back(variant(paired_actions(), i));
  return variants;
}

}  // namespace

Studio::Studio(const SynthOptions& options)
    : seed(options.seed),
      sensor(builtin_layout(options.layout), options.noise),
      variants(variants_of(options)) {}

double Studio::duration(const Take& take) const {
  Random random = draws(seed, Purpose::length, {take.id});
  return variants[take.variant].action->duration * Subject(seed, take.subject).slowness *
         std::exp(0.12 * random.normal());
}

Clip Studio::film(const Take& take, int frames) const {
  const Variant& chosen = variants[take.variant];
  const Action& action = *chosen.action;
  Random random = draws(seed, Purpose::clip, {take.id});
  Clip clip = sensor.blank_clip(people(take), frames);
  const auto play = [&](int person, const Subject& subject, Movement movement, const Spot& spot) {
    const Performance performance(subject, chosen, movement, random);
    Tracker tracker(sensor, subject, spot, random);
    for (int frame = 0; frame < frames; ++frame) {
      tracker.observe(performance.at((frame + 0.5F) / frames), clip, person, frame);
    }
  };

  const Subject subject(seed, take.subject);
  Spot spot = Spot::in_view(subject.heading + take.view, random);
  if (action.partner == nullptr) {
    play(0, subject, action.movement, spot);
    return clip;
  }
  // A pair stands side-on to the sensor, either way round, and either may be listed first.
  // Each subject has a partner of their own, so that nobody is on both sides of a split.
  spot.heading += random.below(2) == 0 ? 90 : -90;
  const int first = static_cast<int>(random.below(2));
  const float half = action.distance * static_cast<float>(random.uniform(0.45, 0.55));
  Subject partner(seed, -take.subject);
  partner.left_handed = subject.left_handed;
  play(first, subject, action.movement, spot.ahead(-half));
  play(1 - first, partner, action.partner, {spot.ahead(half).place, spot.heading + 180});
  return clip;
}

void TakeSource::add(const Take& take, ClipInfo info) {
  info.subject = std::to_string(take.subject);
  info.people = studio_.people(take);
  takes_.push_back(take);
  infos_.push_back(std::move(info));
}

Clip TakeSource::clip(std::size_t index) const {
  Clip clip = studio_.film(takes_.at(index), infos_[index].frames);
  static_cast<ClipInfo&>(clip) = infos_[index];
  return clip;
}

Deal::Deal(const SynthOptions& options, std::size_t index)
    : variant(static_cast<int>(index % options.classes)),
      subject(static_cast<int>(index / options.classes % options.subjects) + 1),
      take(static_cast<int>(index / options.classes / options.subjects) + 1) {}

std::size_t clip_count(const SynthOptions& options) {
  return options.clips > 0 ? options.clips : std::size_t{2} * options.classes * options.subjects;
}

int frames_of(const SynthOptions& options, double duration) {
  return std::max(1, static_cast<int>(std::lround(options.frames * duration)));
}

}  // namespace skelkern::synth

namespace skelkern {

std::unique_ptr<ClipSource> synthesise(const SynthOptions& options) {
  const synth::Studio studio(options);
  auto source = std::make_unique<synth::TakeSource>(studio);
  for (std::size_t index = 0; index < synth::clip_count(options); ++index) {
    const synth::Deal deal(options, index);
    const synth::Take take{.id = index, .variant = deal.variant, .subject = deal.subject};
    const std::string& label = studio.variants[deal.variant].name;
    source->add(take, {.name = fmt::format("s{:02}_t{:02}_{}", deal.subject, deal.take, label),
                       .label = label,
                       .frames = synth::frames_of(options, studio.duration(take))});
  }
  return source;
}

std::vector<Clip> synthesise_clips(const SynthOptions& options) {
  const auto source = synthesise(options);
  std::vector<Clip> clips;
  clips.reserve(source->size());
  for (std::size_t index = 0; index < source->size(); ++index) clips.push_back(source->clip(index));
  return clips;
}

}  // namespace skelkern
