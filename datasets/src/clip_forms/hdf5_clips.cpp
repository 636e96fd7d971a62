#include "clip_forms/hdf5_clips.hpp"

#include <mutex>
#include <set>

#include "base/fail.hpp"
#include "input/file_buffer.hpp"
#include "store/clip_file.hpp"
#include "store/file_kind.hpp"

namespace skelkern {
namespace {

// HDF5 needs a file to seek in, which a member of an archive is not.
struct UnpackedClipFile {
  explicit UnpackedClipFile(std::string_view bytes) : clips(filled_path(bytes)) {}

  std::string filled_path(std::string_view bytes) const {
    scratch.write(std::as_bytes(std::span(bytes)), 0);
    return fmt::format("/dev/fd/{}", scratch.handle().get());
  }

  ScratchFile scratch;
  ClipFile clips;
};

std::shared_ptr<const ClipFile> open_clip_file(const InputFile& file) {
  if (!file.path.empty()) {
    if (file_kind(file.path) == FileKind::model) {
      fail<StrayFile>("{}: this is a model; expected clips", file.shown());
    }
    return std::make_shared<const ClipFile>(file.path);
  }
  try {
    const auto unpacked = std::make_shared<const UnpackedClipFile>(file.bytes);
    return {unpacked, &unpacked->clips};
  } catch (const Error& error) {
    fail("{}: {}", file.shown(), error.what());
  }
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

// Outputs that lie beside the data must not be taken for it.
bool resembles_clip_file(std::string_view head) {
  return head.starts_with("\x89HDF\r\n") &&
         head.find(kind_attribute(FileKind::model)) == std::string_view::npos &&
         head.find(kind_attribute(FileKind::features)) == std::string_view::npos;
}

}  // namespace

Format hdf5_format() {
  return {
      .name = "hdf5",
      .claims =
          [](std::string_view name) { return name.ends_with(".h5") || name.ends_with(".hdf5"); },
      .resembles = resembles_clip_file,
      .read = read_hdf5,
      .streams = true};
}

}  // namespace skelkern
