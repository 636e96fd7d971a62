#include <doctest/doctest.h>

#include "skelkern/recipe.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {
namespace {

const std::string outcome_before_main = error_of([] {
  preset("sparse").with({"descriptor.spectral=slices", "classifier.kind=nearest"});
});

}  // namespace

TEST_CASE("the toolbox's presets and kinds are there before a program's own globals are made") {
  CHECK(outcome_before_main == "no error");
  CHECK_NOTHROW(preset("kernel-maps"));
}

}  // namespace skelkern::testing
