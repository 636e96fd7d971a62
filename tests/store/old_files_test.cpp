// A file of each kind and version, made from arm_clips(8) and arm_recipe(). They are never remade:
// a change that breaks these tests breaks users' files, and needs a new format version.

#include <doctest/doctest.h>

#include <cmath>

#include "recogniser/extractor.hpp"
#include "sample_clips.hpp"
#include "skelkern/files.hpp"
#include "store/clip_file.hpp"
#include "store/features/feature_header.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

TEST_CASE("a version 1 clip file is read") {
  const ClipFile file(fixture("clips-v1.h5"));
  const auto clips = arm_clips(8);
  REQUIRE(file.size() == clips.size());
  CHECK(*file.layout() == *clips[0].layout);
  for (std::size_t i = 0; i < clips.size(); ++i) {
    CHECK(file.infos()[i] == static_cast<const ClipInfo&>(clips[i]));
    CHECK(file.clip(i).coordinates.back() == doctest::Approx(clips[i].coordinates.back()));
  }
}

TEST_CASE("a version 1 feature file's recipe still gives its rows") {
  const ClipFile file(fixture("features-v1.h5"));
  const Extractor extractor(recipe_of_features(fixture("features-v1.h5")), file.layout(), 1);
  const Clip clip = file.clip(7);
  std::vector<float> fresh(extractor.size());
  std::vector<float> stored(extractor.size());
  extractor.describe({&clip, 1}, fresh);
  file.read_features(7, stored);
  for (std::size_t i = 0; i < stored.size(); ++i) CHECK(std::abs(stored[i] - fresh[i]) < 0.01);
}

TEST_CASE("its recipe has no [sequence], and its rows are reused whatever that says") {
  const ClipFile file(fixture("features-v1.h5"));
  REQUIRE(file.feature_header().recipe.find("sequence") == std::string::npos);
  const Recipe recipe = arm_recipe().with({"sequence.decoder.cost=1"});
  CHECK(Extractor(recipe, file.layout(), 1).identity() == file.feature_header().identity);
}

TEST_CASE("a version 1 model predicts clips that it has not seen") {
  const Model model = load_model(fixture("model-v1.h5"));
  for (const Clip& clip : arm_clips(24)) CHECK(model.predict(clip).label == clip.label);
}

}  // namespace
}  // namespace skelkern::testing
