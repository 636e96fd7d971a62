#include "codecs/files/input_file.hpp"

#include "codecs/text/words.hpp"

namespace skelkern {

std::string_view base_name(std::string_view name) { return name.substr(name.rfind('/') + 1); }

std::string_view folder_of(std::string_view name) {
  const auto slash = name.rfind('/');
  return name.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view without_extension(std::string_view name) {
  const auto base = base_name(name);
  const auto dot = base.rfind('.');
  if (dot != std::string_view::npos && dot > 0) name.remove_suffix(base.size() - dot);
  return name;
}

std::string extension_of(std::string_view name) {
  const auto stem = without_extension(name).size();
  return stem < name.size() ? lower_case(name.substr(stem + 1)) : "";
}

}  // namespace skelkern
