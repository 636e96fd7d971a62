#include <doctest/doctest.h>

#include "skelkern/skelkern.hpp"
#include "support/errors.hpp"

namespace skelkern::testing {

TEST_CASE("clips in memory are described each by itself, within the memory allowed") {
  const auto clips = synthesise_clips({.classes = 3, .subjects = 4, .frames = 16});
  const Describer describer(preset("default"), clips[0].layout);
  const auto descriptors = describer.descriptors();
  REQUIRE(descriptors.size() == 15);
  CHECK(descriptors[1].name == "poses");
  CHECK(descriptors.back().first + descriptors.back().size == describer.size());
  CHECK(Describer(preset("default"), clips[0].layout, 2).descriptors()[4].name == "partner");

  const auto all = describer.describe(clips, {.threads = 2});
  REQUIRE(all.size() == clips.size() * describer.size());
  const auto last = describer.describe({&clips.back(), 1});
  CHECK(std::ranges::equal(last, std::span(all).last(describer.size())));
  CHECK_FALSE(std::ranges::equal(last, std::span(all).first(describer.size())));
  CHECK(describer.describe(std::span<const Clip>()).empty());
  CHECK(mentions(error_of([&] { describer.describe(clips, {.memory = 1'000'000}); }), "‹memory"));
}

}  // namespace skelkern::testing
