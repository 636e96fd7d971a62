#pragma once

#include <memory>

#include "learn/features.hpp"
#include "recogniser/extractor.hpp"

namespace skelkern {

/// Clips that come with their features, as those of a feature file do.
class DescribedClips : public ClipSource {
 public:
  virtual bool holds_rows_of(const Extractor& extractor) const = 0;
  /// False if this very clip was not described. May be called from several threads.
  virtual bool read_row(const Clip& clip, std::span<float> row) const = 0;
};

/// A row for each of `clips`, read or described each time it is asked for. `source` must outlive
/// it.
std::shared_ptr<const Features> features_on_demand(const ClipSource& source,
                                                   const Extractor& extractor,
                                                   const std::vector<std::size_t>& clips,
                                                   const RunOptions& run);

}  // namespace skelkern
