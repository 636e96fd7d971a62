#include "formats/formats.hpp"

#include <mutex>
#include <set>

#include "base/fail.hpp"
#include "codecs/files/file_buffer.hpp"
#include "store/clip_file.hpp"
#include "store/file_kind.hpp"

namespace skelkern {
namespace {

// HDF5 opens only a file with a name, which a member of an archive lacks. The name goes at once.
std::shared_ptr<const ClipFile> open_unpacked(const InputFile& file) {
  const ScratchFile copy(ScratchFile::Name::kept);
  copy.write(std::as_bytes(std::span(file.bytes)), 0);
  try {
    return std::make_shared<const ClipFile>(copy.path());
  } catch (const Error& error) {
    std::string_view message = error.what();
    if (message.starts_with(copy.path() + ": ")) message.remove_prefix(copy.path().size() + 2);
    fail("{}: {}", file.shown(), message);
  }
}

std::shared_ptr<const ClipFile> open_clip_file(const InputFile& file) {
  if (file.path.empty()) return open_unpacked(file);
  if (file_kind(file.path) == FileKind::model) {
    fail<StrayFile>("{}: this is a model; expected clips", file.shown());
  }
  return std::make_shared<const ClipFile>(file.path);
}

void read_hdf5(Reading& reading) {
  std::mutex mutex;
  std::set<std::string> benchmarks;
  reading.adopt([&](const InputFile& file) {
    auto clips = open_clip_file(file);
    if (clips->size() == 0) fail("{}: the file holds no clips", file.shown());
    const std::lock_guard lock(mutex);
    benchmarks.insert(clips->benchmark());
    return clips;
  });
  if (benchmarks.size() == 1) reading.account().benchmark = *benchmarks.begin();
}

bool is_model_or_features(std::string_view head) {
  return head.find(kind_attribute(FileKind::model)) != std::string_view::npos ||
         head.find(kind_attribute(FileKind::features)) != std::string_view::npos;
}

bool resembles_clip_file(std::string_view head) {
  return head.starts_with("\x89HDF\r\n") && !is_model_or_features(head);
}

}  // namespace

Format hdf5_format() {
  return {
      .name = "hdf5",
      .claims =
          [](std::string_view name) { return name.ends_with(".h5") || name.ends_with(".hdf5"); },
      .resembles = resembles_clip_file,
      .read = read_hdf5,
      .streams = true,
      .is_result = is_model_or_features};
}

}  // namespace skelkern
