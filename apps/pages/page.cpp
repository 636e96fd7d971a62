#include "pages/page.hpp"

#include <string>

#include "base/pending_file.hpp"
#include "pages/assets.hpp"

namespace skelkern::pages {
namespace {

// With no `<` in it, no label can end the element that holds the data.
std::string inert_json(const cli::Json& data) {
  std::string inert;
  for (const char c : data.text()) {
    if (c == '<') {
      inert += "\\u003c";
    } else {
      inert += c;
    }
  }
  return inert;
}

}  // namespace

void write_page(const std::filesystem::path& path, std::string_view script, const cli::Json& data) {
  PendingFile file(path);
  std::string_view rest = asset("page.html");
  // Each {{name}} of the template is an asset, the page's own script, or the data.
  for (auto open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const auto close = rest.find("}}", open);
    const std::string_view name = rest.substr(open + 2, close - open - 2);
    file.append(rest.substr(0, open));
    if (name == "data") {
      file.append(inert_json(data));
    } else {
      file.append(asset(name == "script" ? script : name));
    }
    rest.remove_prefix(close + 2);
  }
  file.append(rest);
  file.commit();
}

}  // namespace skelkern::pages
