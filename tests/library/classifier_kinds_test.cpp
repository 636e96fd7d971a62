#include <doctest/doctest.h>

#include "recogniser/model_record.hpp"
#include "skelkern/skelkern.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {
namespace {

Model model_of_kind(const std::string& kind) {
  const auto clips = synthesise_clips({.classes = 3, .subjects = 2, .frames = 12});
  return train(clips, preset("textbook-sck")
                          .with({"descriptor.joints=limbs", "descriptor.positions.pivots=2",
                                 kind == "sparse" ? "descriptor.order=3" : "descriptor.order=2",
                                 "classifier.kind=" + kind}));
}

std::string error_with(const Model& model, const std::string& name, const Record::Value& value) {
  Record record = model_record(model);
  record.put("classifier/" + name, value);
  return error_of([&] { model_from(record); });
}

}  // namespace

TEST_CASE("a stored classifier whose numbers point outside it is refused") {
  const Model sparse = model_of_kind("sparse");
  CHECK(model_record(model_from(model_record(sparse))) == model_record(sparse));
  for (const int place : {-1, 1 << 20})
    CHECK(mentions(error_with(sparse, "dictionaries/0/kept", Array<int>{{1}, {place}}), "kept"));
  const Model nearest = model_of_kind("nearest");
  CHECK(mentions(error_with(nearest, "labels", Array<int>{{1}, {3}}), "labels"));
  CHECK(mentions(error_with(nearest, "distance", std::string("far")), "far"));
  CHECK(mentions(error_with(nearest, "ridge", Array<double>{{}, {0}}), "ridge"));
  const Model subspace = model_of_kind("subspace");
  for (const int directions : {-1, 200})
    CHECK(mentions(error_with(subspace, "directions", Array<int>{{}, {directions}}), "directions"));
}

TEST_CASE("the kind of classifier can be changed alone, from any to any") {
  Recipe recipe = preset("sparse");
  for (const std::string kind : {"nearest", "subspace", "distance-svm", "svm", "sparse"})
    CHECK_NOTHROW(recipe = recipe.with({"classifier.kind=" + kind}));
  CHECK(mentions(error_of([] { preset("sck").with({"classifier.atoms=9"}); }), "unknown setting"));
}

}  // namespace skelkern::testing
