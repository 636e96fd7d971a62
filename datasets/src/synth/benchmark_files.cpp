#include <algorithm>
#include <iterator>

#include "base/fail.hpp"
#include "base/files/pending_file.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "facts/ntu.hpp"
#include "synth/studio.hpp"

namespace skelkern::synth {
namespace {

constexpr std::string_view writing = "Writing clips";

void append_frame(std::string& text, const Clip& clip, int frame, float units,
                  std::string_view after_joint) {
  for (int joint = 0; joint < clip.layout->size(); ++joint) {
    const auto at = clip.point(0, frame, joint);
    fmt::format_to(std::back_inserter(text), "{:.6f} {:.6f} {:.6f}{}", units * at[0], units * at[1],
                   units * at[2], after_joint);
  }
  text.back() = '\n';
}

void write_florence_files(const SynthOptions& options, const PendingFolder& folder,
                          const RunOptions& run) {
  const auto clips = synthesise(options);
  std::string text;
  for (std::size_t index = 0; index < clips->size(); ++index) {
    const Clip clip = clips->clip(index);
    const Deal deal(options, index);
    for (int frame = 0; frame < clip.frames; ++frame) {
      text += fmt::format("{} {} {} ", index + 1, deal.subject, deal.variant + 1);
      append_frame(text, clip, frame, 1000, " ");
    }
    run.progress(writing, index + 1, clips->size());
  }
  folder.write("Florence_dataset_WorldCoordinates.txt", text);
}

void write_msr_files(const SynthOptions& options, const PendingFolder& folder,
                     const RunOptions& run) {
  const auto clips = synthesise(options);
  parallel_for(clips->size(), run, writing, [&](std::size_t index) {
    const Clip clip = clips->clip(index);
    const Deal deal(options, index);
    std::string text;
    for (int frame = 0; frame < clip.frames; ++frame) {
      append_frame(text, clip, frame, 1, " 1.000000\n");
    }
    // Readers leave out ten names among e01 to e03, as papers do.
    folder.write(fmt::format("a{:02}_s{:02}_e{:02}_skeleton3D.txt", deal.variant + 1, deal.subject,
                             deal.take + 3),
                 text);
  });
}

void write_utkinect_files(const SynthOptions& options, const PendingFolder& folder,
                          const RunOptions& run) {
  const std::size_t clips = clip_count(options);
  const std::size_t classes = options.classes;
  std::vector<std::string> labels((clips + classes - 1) / classes);
  parallel_for(labels.size(), run, writing, [&](std::size_t index) {
    const Deal deal(options, index * classes);
    const auto [clip, spans] = record(options, deal.subject, deal.take,
                                      static_cast<int>(std::min(classes, clips - index * classes)));
    std::string text;
    for (int frame = 0; frame < clip.frames; ++frame) {
      text += fmt::format("{} ", frame);
      append_frame(text, clip, frame, 1, " ");
    }
    folder.write(fmt::format("joints/joints_{}.txt", clip.name), text);
    labels[index] = clip.name + '\n';
    for (const auto& span : spans) {
      labels[index] += fmt::format("{}: {} {}\n", span.label, span.start, span.end);
    }
  });
  std::ranges::sort(labels);
  folder.write("actionLabel.txt", joined(labels, ""));
}

void write_skeleton(const Clip& clip, const std::string& name, std::uint64_t seed, double noise,
                    const PendingFolder& folder) {
  const Random random = draws(seed, Purpose::faults, {key_of(name)});
  folder.write(name + ".skeleton", skeleton_text(clip, noise > 0, random));
}

void write_ntu_files(const SynthOptions& options, const PendingFolder& folder,
                     const RunOptions& run) {
  const auto clips = synthesise(options);
  parallel_for(clips->size(), run, writing, [&](std::size_t index) {
    // Takes go round the cameras, and subjects alternate setups, so every protocol has two sides.
    const Deal deal(options, index);
    const int turn = deal.take - 1;
    const ntu::Sample sample{.setup = 1 + deal.subject % 2 + 2 * (turn / 6),
                             .camera = 1 + turn % 3,
                             .performer = deal.subject,
                             .repetition = 1 + turn / 3 % 2,
                             .action = deal.variant + 1};
    write_skeleton(clips->clip(index), sample.name(), options.seed, options.noise, folder);
  });
}

/// A benchmark's files, and the most that its names and rows can hold.
struct Imitation {
  std::string_view format;
  std::string_view layout;
  int classes;
  int paired_classes;
  int subjects;
  int takes;
  void (*write)(const SynthOptions&, const PendingFolder&, const RunOptions&);
};

constexpr Imitation imitations[] = {
    {"florence3d", "florence3d", 9, 0, 999, 999, write_florence_files},
    {"utkinect", "kinect-v1", 120, 0, 99, 99, write_utkinect_files},
    {"msr-action3d", "msr-action3d", 20, 0, 99, 96, write_msr_files},
    {"ntu", "kinect-v2", 120, 120, 999, 999, write_ntu_files},
};

void check_fit(const SynthOptions& options, const Imitation& imitation) {
  const auto check = [&](std::string_view things, int count, int most) {
    if (count <= most) return;
    fail<UsageError>("format {} holds at most {} {}, not {}", imitation.format, most, things,
                     count);
  };
  const Studio checked(options);
  check("classes", options.classes, imitation.classes);
  check("classes with two people", options.paired_classes, imitation.paired_classes);
  check("subjects", options.subjects, imitation.subjects);
  check("clips for each class and subject", Deal(options, clip_count(options) - 1).take,
        imitation.takes);
}

}  // namespace
}  // namespace skelkern::synth

namespace skelkern {

void write_synthetic(const SynthOptions& options, std::string_view format,
                     const std::filesystem::path& folder, const RunOptions& run) {
  const auto* imitation = std::ranges::find(synth::imitations, format, &synth::Imitation::format);
  if (imitation == std::end(synth::imitations)) {
    fail<UsageError>("cannot write format {}; expected florence3d, utkinect, msr-action3d or ntu",
                     format);
  }
  SynthOptions fitted = options;
  fitted.layout = imitation->layout;
  synth::check_fit(fitted, *imitation);
  PendingFolder pending(folder);
  imitation->write(fitted, pending, run);
  pending.commit();
}

void write_synthetic(const NtuSynthOptions& options, const std::filesystem::path& folder,
                     const RunOptions& run) {
  const auto clips = synthesise_ntu(options);
  PendingFolder pending(folder);
  parallel_for(clips->size(), run, synth::writing, [&](std::size_t index) {
    const Clip clip = clips->clip(index);
    synth::write_skeleton(clip, clip.name, options.seed, options.noise, pending);
  });
  pending.commit();
}

}  // namespace skelkern
