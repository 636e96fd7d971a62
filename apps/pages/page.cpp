#include "pages/page.hpp"

#include <map>
#include <string>

namespace skelkern::pages {

std::string page_of(std::string_view script, const cli::Json& data) {
  const std::map<std::string_view, std::string_view> assets = {
#include "assets.inc"
  };
  std::string page;
  std::string_view rest = assets.at("page.html");
  // Each {{name}} of the template is an asset, the page's own script, or the data.
  for (auto open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const auto close = rest.find("}}", open);
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    page += rest.substr(0, open);
    if (name == "data") {
      // With no `<` in it, no label can end the element that holds the data.
      for (const char c : cli::json_text(data)) c == '<' ? page += "\\u003c" : page += c;
    } else {
      page += assets.at(name == "script" ? script : name);
    }
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace skelkern::pages
