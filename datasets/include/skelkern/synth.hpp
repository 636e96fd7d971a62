#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "skelkern/clip.hpp"
#include "skelkern/recording.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

/// A made-up data set: jointed bodies that act before a noisy sensor at 30 frames a second.
/// Subjects are named 1, 2, … and differ in build, tempo, style, handedness and heading.
struct SynthOptions {
  std::uint64_t seed = 1;
  std::string layout = "kinect-v1";  ///< Or `kinect-v2`, `florence3d`, `msr-action3d`.
  int classes = 12;                  ///< Up to 120.
  int paired_classes = 0;            ///< How many of the classes, the last ones, have two people.
  int subjects = 10;
  std::size_t clips = 0;  ///< Dealt to classes, then subjects. 0: two for each class and subject.
  int frames = 40;        ///< The median length of a clip.
  double noise = 1;       ///< Scales the sensor's errors. 0 is a perfect sensor.
};

/// Makes each clip when it is asked for, from the options and its place alone.
/// Throws UsageError for an option out of its range.
std::unique_ptr<ClipSource> synthesise(const SynthOptions& options = {});
/// The same clips, all in memory.
std::vector<Clip> synthesise_clips(const SynthOptions& options = {});

/// One uncut recording in which `subject` performs each one-person class once, in an order that
/// depends on `take`, and stands idle before, between and after.
Recording synthesise_recording(const SynthOptions& options, int subject, int take = 1);
/// `subject` just standing: swaying, breathing and shifting weight.
Clip synthesise_idle(const SynthOptions& options, int subject, int frames);

/// A made-up data set in the shape of NTU RGB+D: its number of clips, joints, classes, class
/// names, performers and kind of clip name, and the sizes of its splits. The motions are not NTU's.
struct NtuSynthOptions {
  std::uint64_t seed = 1;
  int classes = 60;     ///< 60 or 120.
  double fraction = 1;  ///< The share of the clips to keep, spread over classes and performers.
  double noise = 1;
};

std::unique_ptr<ClipSource> synthesise_ntu(const NtuSynthOptions& options = {});

/// Writes a new folder, whole or not at all, as a benchmark's authors would have: `format` is
/// `florence3d`, `utkinect`, `msr-action3d` or `ntu`, and settles the layout. Classes go by number,
/// so they are read back under the benchmark's names, except in `utkinect`. NTU files have ghosts,
/// gaps and changing ids unless `noise` is 0.
void write_synthetic(const SynthOptions& options, std::string_view format,
                     const std::filesystem::path& folder, const RunOptions& run = {});
void write_synthetic(const NtuSynthOptions& options, const std::filesystem::path& folder,
                     const RunOptions& run = {});

}  // namespace skelkern
