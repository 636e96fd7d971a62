#include "skelkern/error.hpp"

#include <doctest/doctest.h>

namespace skelkern::testing {
namespace {

std::string as_keywords(std::string_view message) {
  return spell_settings(message, [](const Setting& setting) {
    return '<' + setting.name + '|' + setting.value + '>';
  });
}

TEST_CASE("a front end spells each setting that a message names") {
  CHECK(as_keywords("") == "");
  CHECK(as_keywords("‹skip_bad›") == "<skip_bad|>");
  CHECK(as_keywords("give ‹up=-y› or ‹up=z›‹stills›.") == "give <up|-y> or <up|z><stills|>.");
  CHECK(as_keywords("‹columns=label=größe›") == "<columns|label=größe>");
}

TEST_CASE("marks in the user's own text are left as they are") {
  for (const char* text : {"‹salut›", "‹›", "‹up", "up›", "›up‹", "‹upper›", "‹=up›"}) {
    CHECK(as_keywords(text) == text);
  }
  CHECK(as_keywords("‹a.csv: give ‹rate›") == "‹a.csv: give <rate|>");
}

TEST_CASE("an error lists the settings that it names, in order") {
  CHECK(Error("no file ‹a›").settings().empty());
  CHECK(UsageError("‹window=45› needs ‹rate›").settings() ==
        std::vector<Setting>{{"window", "45"}, {"rate", ""}});
}

}  // namespace
}  // namespace skelkern::testing
