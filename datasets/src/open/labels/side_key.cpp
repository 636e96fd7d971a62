#include "open/labels/side_key.hpp"

#include <algorithm>

#include "base/unicode.hpp"
#include "codecs/files/input_file.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {

bool names_a_file(std::string_view text) {
  return is_one_of(
      extension_of(text),
      "csv tsv txt npy npz json jsonl bvh trc c3d ts mat h5 hdf5 skeleton pose parquet "
      "pkl slp eaf mp4 m4v avi mov mkv webm mpg mpeg wmv mts");
}

std::string side_key(std::string_view path) {
  auto key = lower_case(composed(path));
  std::replace(key.begin(), key.end(), '\\', '/');
  if (key.starts_with("./")) key.erase(0, 2);
  if (key.ends_with('/')) key.pop_back();
  if (names_a_file(key)) key.resize(without_extension(key).size());
  return key;
}

std::string video_key(std::string_view key) {
  std::string_view name = base_name(key);
  const std::string folder(key.substr(0, key.size() - name.size()));
  if (name.ends_with(".analysis")) {  // SLEAP puts the project, and the video's number, in front
    for (std::size_t at = 0; at + 5 < name.size(); ++at) {
      if (has_shape(name.substr(at, 5), ".###_")) name.remove_prefix(at + 5);
    }
  }
  for (const auto addition : split("dlc_ deepcut_ _superanimal_ .analysis .predictions", ' ')) {
    if (const auto at = name.find(addition, 1); at != std::string_view::npos)
      name = name.substr(0, at);
  }
  if (const auto last = name.find_last_of("_-. ");
      last != std::string_view::npos &&
      is_one_of(name.substr(last + 1), "labels label annotations annotation events boris elan"))
    name = name.substr(0, last);
  return side_key(folder + std::string(name));
}

}  // namespace skelkern
