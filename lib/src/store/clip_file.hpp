#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "skelkern/clip.hpp"
#include "skelkern/run_options.hpp"

namespace skelkern {

struct FeatureHeader;

/// What the clips leave out of the recordings that they were cut from.
struct Background {
  /// Each frame that no clip has. Those without a name lie outside every span.
  std::shared_ptr<const ClipSource> stretches{};
  /// For each clip and then each stretch, its recording's name; empty for a clip that is whole.
  std::vector<std::string> cut_from{};
};

/// Writes clips to HDF5, holding one for each thread at a time. Each must have the people and
/// frames that its ClipInfo states.
void write_clip_file(const ClipSource& clips, const std::filesystem::path& file,
                     const std::string& benchmark = {}, const RunOptions& run = {},
                     const Background& background = {});

/// The clips of a clip file or a feature file, each read when it is asked for. Frame numbers that
/// run 0, 1, 2, … come back empty, which means the same.
class ClipFile final : public ClipSource {
 public:
  explicit ClipFile(const std::filesystem::path& file);

  LayoutPtr layout() const override;
  std::span<const ClipInfo> infos() const override;
  /// From size() on, the stretches of the background.
  Clip clip(std::size_t index) const override;
  bool has_confidences() const override;
  /// As in Background. Empty if no clip was cut from a recording.
  const std::vector<std::string>& cut_from() const;
  /// As it was given to write_clip_file.
  const std::string& benchmark() const;

  /// Throws Error unless this is a feature file.
  const FeatureHeader& feature_header() const;
  /// `row` has the header's `dimensions`.
  void read_features(std::size_t index, std::span<float> row) const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

}  // namespace skelkern
