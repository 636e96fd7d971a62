#include <map>

#include "base/fail.hpp"
#include "recogniser/clip_features.hpp"
#include "skelkern/files.hpp"
#include "store/clip_file.hpp"
#include "store/digest.hpp"
#include "store/features/feature_header.hpp"

namespace skelkern {
namespace {

class ClipsWithFeatures final : public DescribedClips {
 public:
  ClipsWithFeatures(const ClipSource& clips, const std::filesystem::path& file)
      : clips_(clips), file_(file), header_(file_.feature_header()) {
    for (std::size_t row = 0; row < file_.size(); ++row)
      rows_.emplace(file_.infos()[row].name, row);
  }

  LayoutPtr layout() const override { return clips_.layout(); }
  std::span<const ClipInfo> infos() const override { return clips_.infos(); }
  Clip clip(std::size_t index) const override { return clips_.clip(index); }

  bool holds_rows_of(const Extractor& extractor) const override {
    return extractor.identity() == header_.identity && extractor.size() == header_.dimensions;
  }

  bool read_row(const Clip& clip, std::span<float> row) const override {
    const auto found = rows_.find(clip.name);
    if (found == rows_.end()) return false;
    const auto digest = [](const Clip& of) {
      return Digest().add(of).add(std::span(of.confidences)).value();
    };
    if (digest(clip) != digest(file_.clip(found->second))) return false;
    file_.read_features(found->second, row);
    return true;
  }

 private:
  const ClipSource& clips_;
  ClipFile file_;
  const FeatureHeader& header_;
  std::map<std::string, std::size_t> rows_;
};

}  // namespace

std::unique_ptr<ClipSource> with_features(const ClipSource& clips,
                                          const std::filesystem::path& file) {
  return std::make_unique<ClipsWithFeatures>(clips, file);
}

Recipe recipe_of_features(const std::filesystem::path& file) {
  const std::string toml = ClipFile(file).feature_header().recipe;
  try {
    return Recipe::from_toml(toml, file.string());
  } catch (const UsageError& error) {  // the file's fault, not the user's
    fail("this skelkern cannot use the features' recipe: {}", error.what());
  }
}

}  // namespace skelkern
