#include "formats/formats.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/fail.hpp"
#include "codecs/files/file_buffer.hpp"
#include "codecs/limits.hpp"
#include "formats/hdf5/foreign_hdf5.hpp"
#include "skeleton/stretches.hpp"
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

// The clips and stretches of background at these places, which were cut from one recording.
Recording uncut(const ClipFile& file, std::span<const std::size_t> places, const std::string& name,
                const std::string& shown) {
  std::vector<Clip> parts;
  std::set<std::int64_t> numbers;
  for (const std::size_t place : places) {
    const Clip& part = parts.emplace_back(file.clip(place));
    for (int frame = 0; frame < part.frames; ++frame) numbers.insert(part.frame_number(frame));
  }
  constexpr std::int64_t largest_number = 1'000'000'000'000'000;
  if (*numbers.begin() < -largest_number || *numbers.rbegin() > largest_number)
    fail("{}: a frame number of {} is out of range", shown, name);
  const auto background = std::ranges::find(parts, "", &Clip::name);
  const ClipInfo& own = background == parts.end() ? parts.front() : *background;
  check_limit(shown,
              numbers.size() * parts.front().pose(0, 0).size() *
                  std::ranges::max_element(parts, {}, &Clip::people)->people,
              limits::values, "coordinates in one recording");
  Recording whole{pieced_together(parts, {numbers.begin(), numbers.end()})};
  whole.clip.name = name;
  whole.clip.subject = own.subject;
  if (own.recording != own.name) whole.clip.recording = own.recording;
  for (const Clip& part : parts) {
    if (part.name.empty()) continue;
    whole.spans.push_back({part.label, part.frame_number(0), part.frame_number(part.frames - 1),
                           part.subject == own.subject ? "" : part.subject});
  }
  return whole;
}

void deliver_stored(const ClipFile& file, const std::string& shown, Sink& sink) {
  const Space space{
      .up = "y", .finished = true, .exact = true, .confidences = Confidences::applied};
  const auto& cut_from = file.cut_from();
  std::map<std::string, std::vector<std::size_t>> recordings;
  for (std::size_t place = 0; place < std::max(file.size(), cut_from.size()); ++place) {
    if (cut_from.empty() || cut_from[place].empty()) {
      sink.add(file.clip(place), space);
    } else {
      recordings[cut_from[place]].push_back(place);
    }
  }
  for (const auto& [name, places] : recordings) sink.add({uncut(file, places, name, shown), space});
}

void read_hdf5(Reading& reading) {
  std::mutex mutex;
  std::set<std::string> benchmarks;
  const auto open = [&](const InputFile& file) {
    auto clips = open_clip_file(file);
    if (clips->size() == 0) fail("{}: the file holds no clips", file.shown());
    const std::lock_guard lock(mutex);
    benchmarks.insert(clips->benchmark());
    return clips;
  };
  const auto foreign = [](const InputFile& file) {
    return ForeignFile::open(file.path, file.bytes, file.shown());
  };
  const bool adopted = reading.adopt([&](const InputFile& file) {
    const auto clips = foreign(file) ? nullptr : open(file);
    return clips && clips->cut_from().empty() ? clips : nullptr;
  });
  if (!adopted)
    reading.each_file([&](const InputFile& file, Sink& sink) {
      if (const auto arrays = foreign(file)) return read_foreign_hdf5(*arrays, file, reading, sink);
      deliver_stored(*open(file), file.shown(), sink);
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
      .is_result = is_model_or_features,
      .yields = true};
}

}  // namespace skelkern
