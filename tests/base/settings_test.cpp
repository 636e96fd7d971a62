#include "base/settings.hpp"

#include <doctest/doctest.h>

#include "support/errors.hpp"

namespace skelkern::testing {

TEST_CASE("settings that have been read spell out their defaults") {
  const auto settings = Settings::parse("gamma = 0.36\n[[item]]\n", "");
  CHECK(settings.number("gamma", 1, {0, 1}) == 0.36);
  CHECK(settings.tables("item")[0].table("time").integer("pivots", 6, {1, 9}) == 6);
  CHECK(settings.toml() == "gamma = 0.36\n\n[[item]]\ntime = { pivots = 6 }\n");
}

TEST_CASE("a bad setting is named with its file, line, value and rule") {
  const auto settings = Settings::parse("\n[a]\nx = 7\ny = nan\ntypo = 1\n", "my.toml");
  CHECK(error_of([&] {
          settings.table("a").integer("x", 1, {2, 3});
        }) == "my.toml:3: a.x = 7: expected a whole number from 2 to 3");
  CHECK(mentions(error_of([&] {
                   settings.table("a").number("y", 1, {0, 1});
                 }),
                 "my.toml:4: a.y = nan"));
  CHECK(error_of([&] { settings.reject_unread(); }) ==
        "my.toml:5: a.typo = 1: unknown setting; here there are x, y");
  CHECK(mentions(error_of([] { Settings::parse("a = 1\nb = ", "my.toml"); }), "my.toml:2:"));
}

TEST_CASE("assignments reach one table of a list, or all") {
  const auto settings = Settings::parse("[[item]]\n[[item]]\n", "");
  settings.assign("item.names", "a,b");
  settings.assign("item.1.size", "2");
  CHECK(settings.toml() ==
        "\n[[item]]\nnames = [\"a\", \"b\"]\n\n[[item]]\nnames = [\"a\", \"b\"]\nsize = 2\n");
  CHECK_THROWS_AS(settings.assign("item.2.size", "2"), UsageError);
}

}  // namespace skelkern::testing
