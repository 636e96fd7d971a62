#include "recogniser/clip_features.hpp"

#include "base/parallel.hpp"
#include "base/places.hpp"

namespace skelkern {
namespace {

class ClipFeatures final : public Features {
 public:
  ClipFeatures(const ClipSource& source, const DescribedClips* described, Extractor extractor,
               std::vector<std::size_t> clips)
      : source_(source),
        described_(described),
        extractor_(std::move(extractor)),
        clips_(std::move(clips)) {}

  std::size_t rows() const override { return clips_.size(); }
  std::size_t columns() const override { return extractor_.size(); }

  std::span<const float> row(std::size_t index, std::vector<float>& scratch) const override {
    scratch.resize(columns());
    const Clip clip = source_.clip(clips_[index]);
    if (described_ == nullptr || !described_->read_row(clip, scratch)) {
      extractor_.describe({&clip, 1}, scratch);
    }
    return scratch;
  }

  void visit(std::span<const std::size_t> rows, const RunOptions& run,
             const Visitor& visitor) const override {
    if (described_ != nullptr) {
      return parallel_for(rows.size(), run, "reading features", [&](std::size_t place) {
        std::vector<float> scratch;
        visitor(place, row(rows[place], scratch));
      });
    }
    extractor_.describe(source_, at_places(clips_, rows), run, visitor);
  }

 private:
  const ClipSource& source_;
  const DescribedClips* described_;  // null unless it has these very rows
  Extractor extractor_;
  std::vector<std::size_t> clips_;
};

}  // namespace

std::shared_ptr<const Features> features_on_demand(const ClipSource& source,
                                                   const Extractor& extractor,
                                                   const std::vector<std::size_t>& clips,
                                                   const RunOptions& run) {
  const auto* described = dynamic_cast<const DescribedClips*>(&source);
  if (described != nullptr && !described->holds_rows_of(extractor)) {
    run.warn(
        "the feature file holds other descriptors than the recipe's, so its clips are described "
        "afresh");
    described = nullptr;
  }
  return std::make_shared<ClipFeatures>(source, described, extractor, clips);
}

}  // namespace skelkern
