#include "store/clip_tables.hpp"

#include <algorithm>
#include <numeric>

#include "store/digest.hpp"
#include "store/file_reader.hpp"

namespace skelkern {
namespace {

std::vector<std::int64_t> counting_from_zero(std::size_t count) {
  std::vector<std::int64_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

std::uint64_t frames_checksum(const Clip& clip, std::span<const double> times,
                              std::span<const std::int64_t> numbers,
                              std::span<const float> confidences) {
  Digest digest;
  digest.add(std::span(clip.coordinates)).add(times).add(numbers).add(std::span(clip.scores));
  if (!confidences.empty()) digest.add(confidences);
  return digest.value();
}

}  // namespace

ClipTables::ClipTables(const Catalogue& catalogue, std::string group, const ClipTables* others)
    : catalogue_(catalogue),
      group_(std::move(group)),
      tables_before_(others == nullptr ? 0 : others->shapes().size()),
      clips_before_(others == nullptr ? 0 : others->catalogue_.infos.size()),
      starts_(1) {
  for (const auto& info : catalogue.infos) {
    if (info.frames < 1) fail("clip {} has no frames", info.name);
    const std::size_t frames = info.frames;
    Start next{.frame = starts_.back().frame + frames};
    if (__builtin_add_overflow(starts_.back().pose, frames * info.people, &next.pose)) {
      fail("the clips claim too many frames");
    }
    starts_.push_back(next);
  }
}

std::vector<TableShape> ClipTables::shapes() const {
  const Start total = starts_.back();
  const std::size_t axes = catalogue_.layout->axes;
  const std::size_t joints = catalogue_.layout->joints.size();
  std::vector<TableShape> tables{
      {group_ + "coordinates", Number::float32, {total.pose, joints, axes}},
      {group_ + "times", Number::float64, {total.frame}},
      {group_ + "frame_numbers", Number::int64, {total.frame}},
      {group_ + "scores", Number::float32, {total.frame, catalogue_.layout->scores.size()}}};
  if (catalogue_.has_confidences)
    tables.push_back({group_ + "confidences", Number::float32, {total.pose, joints}});
  return tables;
}

std::vector<TableShape> ClipTables::shapes_with_features(std::size_t columns) const {
  auto tables = shapes();
  tables.push_back({"features", Number::float32, {catalogue_.infos.size(), columns}});
  return tables;
}

void ClipTables::write(const RawFile& file, const FileImage& image, std::size_t index,
                       const Clip& clip) const {
  const ClipInfo& info = catalogue_.infos[index];
  const std::size_t frames = info.frames;
  const std::size_t pose_size = catalogue_.layout->joints.size() * catalogue_.layout->axes;
  const std::size_t scores = catalogue_.layout->scores.size();
  const auto times = clip.times.empty() ? std::vector<double>(frames, NAN) : clip.times;
  const auto numbers = clip.frame_numbers.empty() ? counting_from_zero(frames) : clip.frame_numbers;
  if (clip.coordinates.size() != frames * info.people * pose_size || times.size() != frames ||
      numbers.size() != frames || clip.scores.size() != frames * scores) {
    fail("clip {} does not have the {} people, {} frames and {} joints that its source lists",
         info.name, info.people, frames, catalogue_.layout->size());
  }
  const Start start = starts_[index];
  const auto table = std::span(image.table_offsets).subspan(tables_before_);
  file.write(table[0] + start.pose * pose_size * sizeof(float), std::span(clip.coordinates));
  file.write(table[1] + start.frame * sizeof(double), std::span(times));
  file.write(table[2] + start.frame * sizeof(std::int64_t), std::span(numbers));
  file.write(table[3] + start.frame * scores * sizeof(float), std::span(clip.scores));
  std::vector<float> confidences;
  if (catalogue_.has_confidences) {
    const std::size_t joints = catalogue_.layout->joints.size();
    confidences = clip.confidences;
    confidences.resize(frames * info.people * joints, NAN);
    file.write(table[4] + start.pose * joints * sizeof(float), std::span(confidences));
  }
  const std::size_t entry = clips_before_ + index;
  write_checksum(file, image, entry, ClipPart::entry, entry_checksum(info));
  write_checksum(file, image, entry, ClipPart::frames,
                 frames_checksum(clip, times, numbers, confidences));
}

Clip ClipTables::read(const FileReader& reader, const Checksums& checksums,
                      std::size_t index) const {
  const ClipInfo& info = catalogue_.infos.at(index);
  const Start start = starts_[index];
  Clip clip(catalogue_.layout, info.people, info.frames);
  static_cast<ClipInfo&>(clip) = info;
  clip.times.resize(info.frames);
  clip.frame_numbers.resize(info.frames);
  reader.checked([&] {
    reader.table(group_ + "coordinates").read_rows(start.pose, std::span(clip.coordinates));
    reader.table(group_ + "times").read_rows(start.frame, std::span(clip.times));
    reader.table(group_ + "frame_numbers").read_rows(start.frame, std::span(clip.frame_numbers));
    reader.table(group_ + "scores").read_rows(start.frame, std::span(clip.scores));
    if (catalogue_.has_confidences) {
      clip.confidences.resize(clip.coordinates.size() / clip.layout->axes);
      reader.table(group_ + "confidences").read_rows(start.pose, std::span(clip.confidences));
    }
    checksums.expect(clips_before_ + index, info, ClipPart::frames,
                     frames_checksum(clip, clip.times, clip.frame_numbers, clip.confidences));
  });
  for (auto point = clip.coordinates.begin(); point != clip.coordinates.end();
       point += clip.layout->axes) {
    if (std::any_of(point, point + clip.layout->axes,
                    [](float value) { return std::isinf(value); }))
      std::fill_n(point, clip.layout->axes, NAN);  // which an edit put there
  }
  if (!std::all_of(clip.times.begin(), clip.times.end(),
                   [](double time) { return std::isfinite(time); })) {
    clip.times.clear();
  }
  if (clip.frame_numbers == counting_from_zero(info.frames)) clip.frame_numbers.clear();
  return clip;
}

}  // namespace skelkern
