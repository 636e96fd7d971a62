#include "store/clip_file.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "base/pending_file.hpp"
#include "base/raw_file.hpp"
#include "store/catalogue.hpp"
#include "store/file_image.hpp"
#include "store/file_reader.hpp"

namespace skelkern {
namespace {

/// The row at which a clip starts in `coordinates`, and in `times` and `frame_numbers`.
struct ClipStart {
  std::size_t pose = 0;
  std::size_t frame = 0;
};

/// One for each clip, and then the totals.
std::vector<ClipStart> clip_starts(std::span<const ClipInfo> infos) {
  std::vector<ClipStart> starts(1);
  for (const auto& info : infos) {
    const std::size_t frames = info.frames;
    ClipStart next{.frame = starts.back().frame + frames};
    if (__builtin_add_overflow(starts.back().pose, frames * info.people, &next.pose)) {
      fail("the clips claim too many frames");
    }
    starts.push_back(next);
  }
  return starts;
}

std::vector<TableShape> clip_tables(const Layout& layout, ClipStart total) {
  const std::size_t axes = layout.axes;
  return {{"coordinates", Number::float32, {total.pose, layout.joints.size(), axes}},
          {"times", Number::float64, {total.frame}},
          {"frame_numbers", Number::int64, {total.frame}}};
}

std::vector<std::int64_t> counting_from_zero(std::size_t count) {
  std::vector<std::int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// The clip, with its times and frame numbers spelt out.
Clip clip_in_full(const ClipSource& clips, std::size_t index, std::size_t pose_size) {
  Clip clip = clips.clip(index);
  const ClipInfo& info = clips.infos()[index];
  const std::size_t frames = info.frames;
  if (clip.times.empty()) clip.times.assign(frames, NAN);
  if (clip.frame_numbers.empty()) clip.frame_numbers = counting_from_zero(frames);
  if (frames == 0) fail("clip {} has no frames", info.name);
  if (clip.coordinates.size() != frames * info.people * pose_size || clip.times.size() != frames ||
      clip.frame_numbers.size() != frames) {
    fail("clip {} does not have the {} people, {} frames and {} joints that its source lists",
         info.name, info.people, frames, clips.layout()->size());
  }
  return clip;
}

}  // namespace

void write_clip_file(const ClipSource& clips, const std::filesystem::path& file,
                     const std::string& benchmark, const RunOptions& run) {
  if (clips.size() == 0) fail("{}: there are no clips to write", file.string());
  const Catalogue catalogue{
      clips.layout(), {clips.infos().begin(), clips.infos().end()}, benchmark};
  const auto starts = clip_starts(catalogue.infos);
  const std::size_t pose_size = catalogue.layout->joints.size() * catalogue.layout->axes;
  const FileImage image = lay_out(FileKind::clips, catalogue_record(catalogue),
                                  clip_tables(*catalogue.layout, starts.back()));

  PendingFile pending(file);
  const RawFile output(pending.temporary_path(), file.string());
  output.reserve(image.size);
  output.write(0, std::span(image.head));
  parallel_for(clips.size(), run, "writing clips", [&](std::size_t index) {
    const Clip clip = clip_in_full(clips, index, pose_size);
    const auto [pose, frame] = starts[index];
    const auto& table = image.table_offsets;
    output.write(table[0] + pose * pose_size * sizeof(float), std::span(clip.coordinates));
    output.write(table[1] + frame * sizeof(double), std::span(clip.times));
    output.write(table[2] + frame * sizeof(std::int64_t), std::span(clip.frame_numbers));
  });
  pending.commit();
}

struct ClipFile::Contents {
  explicit Contents(const std::filesystem::path& file) : reader(file) {
    const Record record = reader.load(FileKind::clips, {"coordinates", "times", "frame_numbers"});
    reader.checked([&] {
      catalogue = catalogue_from(record);
      starts = clip_starts(catalogue.infos);
      for (const auto& table : clip_tables(*catalogue.layout, starts.back())) reader.expect(table);
    });
  }

  FileReader reader;
  Catalogue catalogue;
  std::vector<ClipStart> starts;
};

ClipFile::ClipFile(const std::filesystem::path& file)
    : contents_(std::make_shared<Contents>(file)) {}

LayoutPtr ClipFile::layout() const { return contents_->catalogue.layout; }

std::span<const ClipInfo> ClipFile::infos() const { return contents_->catalogue.infos; }

const std::string& ClipFile::benchmark() const { return contents_->catalogue.benchmark; }

Clip ClipFile::clip(std::size_t index) const {
  const ClipInfo& info = contents_->catalogue.infos.at(index);
  const ClipStart start = contents_->starts[index];
  const FileReader& reader = contents_->reader;
  Clip clip(layout(), info.people, info.frames);
  static_cast<ClipInfo&>(clip) = info;
  clip.times.resize(info.frames);
  clip.frame_numbers.resize(info.frames);
  reader.checked([&] {
    reader.table("coordinates").read_rows(start.pose, std::span(clip.coordinates));
    reader.table("times").read_rows(start.frame, std::span(clip.times));
    reader.table("frame_numbers").read_rows(start.frame, std::span(clip.frame_numbers));
    if (std::any_of(clip.coordinates.begin(), clip.coordinates.end(),
                    [](float value) { return std::isinf(value); })) {
      fail("clip {} has an infinite coordinate", info.name);
    }
  });
  if (!std::all_of(clip.times.begin(), clip.times.end(),
                   [](double time) { return std::isfinite(time); })) {
    clip.times.clear();
  }
  if (clip.frame_numbers == counting_from_zero(info.frames)) clip.frame_numbers.clear();
  return clip;
}

}  // namespace skelkern
