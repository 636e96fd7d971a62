#include "recogniser/corpus.hpp"

#include <algorithm>

#include "learn/feature_matrix.hpp"

namespace skelkern {

std::shared_ptr<const Features> ClipCorpus::features(const Extractor& extractor,
                                                     std::span<const std::size_t> clips,
                                                     const RunOptions& run) const {
  auto matrix = std::make_shared<FeatureMatrix>(clips.size(), extractor.size());
  extractor.describe(source_, clips, run, [&](std::size_t first, std::span<const float> rows) {
    std::copy(rows.begin(), rows.end(), matrix->at(first));
  });
  return matrix;
}

}  // namespace skelkern
