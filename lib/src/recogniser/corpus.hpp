#pragma once

#include <memory>

#include "learn/features.hpp"
#include "recogniser/extractor.hpp"

namespace skelkern {

/// What training draws on: clips to describe, or features that were described before.
class Corpus {
 public:
  virtual ~Corpus() = default;
  virtual LayoutPtr layout() const = 0;
  virtual std::span<const ClipInfo> infos() const = 0;
  virtual int people() const { return most_people(infos()); }
  /// A row for each of `clips`, in that order.
  virtual std::shared_ptr<const Features> features(const Extractor& extractor,
                                                   std::span<const std::size_t> clips,
                                                   const RunOptions& run) const = 0;
};

class ClipCorpus final : public Corpus {
 public:
  explicit ClipCorpus(const ClipSource& source) : source_(source) {}

  LayoutPtr layout() const override { return source_.layout(); }
  std::span<const ClipInfo> infos() const override { return source_.infos(); }
  std::shared_ptr<const Features> features(const Extractor& extractor,
                                           std::span<const std::size_t> clips,
                                           const RunOptions& run) const override;

 private:
  const ClipSource& source_;
};

}  // namespace skelkern
