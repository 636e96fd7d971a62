#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "skelkern/synth.hpp"
#include "synth/sensor.hpp"

namespace skelkern::synth {

/// One clip to be made.
struct Take {
  std::uint64_t id = 0;  ///< Keys every draw that belongs to this clip alone.
  int variant = 0;
  int subject = 1;
  float view = 0;  ///< Degrees added to the subject's heading.
};

/// What the clips of a set share.
struct Studio {
  /// Checks the options.
  explicit Studio(const SynthOptions& options);

  /// How long the take lasts, as a multiple of the median.
  double duration(const Take& take) const;
  int people(const Take& take) const { return variants[take.variant].action->partner ? 2 : 1; }
  Clip film(const Take& take, int frames) const;

  std::uint64_t seed;
  Sensor sensor;
  std::vector<Variant> variants;
};

/// Clips that are filmed when they are asked for.
class TakeSource : public ClipSource {
 public:
  explicit TakeSource(Studio studio) : studio_(std::move(studio)) {}

  /// `info` gives the names and the length.
  void add(const Take& take, ClipInfo info);

  LayoutPtr layout() const override { return studio_.sensor.layout; }
  std::span<const ClipInfo> infos() const override { return infos_; }
  Clip clip(std::size_t index) const override;

 private:
  Studio studio_;
  std::vector<Take> takes_;
  std::vector<ClipInfo> infos_;
};

/// Where the clip at an index falls: classes vary fastest, then subjects. Takes count from 1.
struct Deal {
  Deal(const SynthOptions& options, std::size_t index);
  int variant;
  int subject;
  int take;
};

std::size_t clip_count(const SynthOptions& options);
int frames_of(const SynthOptions& options, double duration);

/// As synthesise_recording, of the first `classes` classes.
Recording record(const SynthOptions& options, int subject, int take, int classes);

/// A `kinect-v2` clip as an NTU `.skeleton` file. If `dirty`, it may gain what real files have:
/// furniture or a passer-by tracked as a body and listed first, an id that changes, empty frames,
/// and a joint at the origin.
std::string skeleton_text(const Clip& clip, bool dirty, Random random);

}  // namespace skelkern::synth
