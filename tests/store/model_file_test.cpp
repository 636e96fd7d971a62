#include <doctest/doctest.h>

#include "recogniser/model_record.hpp"
#include "sample_clips.hpp"
#include "skelkern/files.hpp"
#include "store/sealed_record.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

TEST_CASE("a saved model predicts exactly as it did") {
  const ScratchFolder folder;
  const auto clips = arm_clips(16);
  const Model model = train(clips, arm_recipe());
  save(model, folder / "model.h5");
  for (const Model& loaded :
       {load_model(folder / "model.h5"), model_from_bytes(model_to_bytes(model))}) {
    CHECK(loaded.recipe() == model.recipe());
    CHECK(loaded.choices() == model.choices());
    for (const Clip& clip : clips) {
      CHECK(loaded.predict(clip).label == clip.label);
      CHECK(loaded.predict(clip).score == model.predict(clip).score);
    }
  }
}

TEST_CASE("a model's bytes are its file's, and are refused if they are damaged") {
  const ScratchFolder folder;
  const Model model = train(arm_clips(8), arm_recipe());
  save(model, folder / "model.h5");
  std::string bytes = model_to_bytes(model);
  CHECK(bytes == read_bytes(folder / "model.h5"));
  CHECK(model_to_bytes(model_from_bytes(bytes)) == bytes);

  const auto complaint = [](std::string_view given) {
    return error_of([&] { model_from_bytes(given, "pickle"); });
  };
  CHECK(mentions(complaint(""), "pickle: the file is empty"));
  CHECK(mentions(complaint(bytes.substr(0, bytes.size() / 2)), "pickle: the file is damaged"));
  bytes.at(bytes.find("[[descriptor]]")) = '#';
  CHECK(mentions(complaint(bytes), "do not match their checksum"));
}

TEST_CASE("a model with a recipe from elsewhere is bad input, not bad usage") {
  const ScratchFolder folder;
  Record record = model_record(train(arm_clips(8), arm_recipe()));
  record.put("recipe", std::string("[[descriptor]]\nkind = \"not-yet-invented\"\n"));
  write_whole(sealed_image(FileKind::model, record), folder / "model.h5");
  const auto load = [&] {
    try {
      load_model(folder / "model.h5");
    } catch (const UsageError&) {
      FAIL("a UsageError");
    }
  };
  CHECK(mentions(error_of(load), "model.h5: this skelkern cannot use the model"));
}

}  // namespace
}  // namespace skelkern::testing
