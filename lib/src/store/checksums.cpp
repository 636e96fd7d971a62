#include "store/checksums.hpp"

#include <array>

#include "base/fail.hpp"
#include "store/digest.hpp"
#include "store/file_reader.hpp"

namespace skelkern {
namespace {

constexpr std::array clip_part_names{"name, label, subject or size", "coordinates, times or scores",
                                     "features"};

std::size_t checksum_place(std::size_t clip, ClipPart part) {
  return 1 + clip * clip_part_names.size() + static_cast<std::size_t>(part);
}

}  // namespace

std::size_t checksum_bytes(std::size_t clips) {
  return checksum_place(clips, ClipPart::entry) * sizeof(std::uint64_t);
}

std::size_t checksum_offset(const FileImage& image, std::size_t clip, ClipPart part) {
  return image.checksums_offset + checksum_place(clip, part) * sizeof(std::uint64_t);
}

std::uint64_t entry_checksum(const ClipInfo& info) {
  Digest digest;
  for (const auto* text : {&info.name, &info.label, &info.subject, &info.recording}) {
    digest.add_text(*text);
  }
  return digest.add(info.people).add(info.frames).value();
}

std::uint64_t features_checksum(std::span<const float> row) { return Digest().add(row).value(); }

void write_checksum(const RawFile& file, const FileImage& image, std::size_t clip, ClipPart part,
                    std::uint64_t checksum) {
  file.write(checksum_offset(image, clip, part), std::span(&checksum, 1));
}

Checksums::Checksums(const FileReader& reader, const Record& record,
                     std::span<const ClipInfo> clips, std::span<const ClipInfo> background) {
  const std::size_t count = clips.size() + background.size();
  words_ = reader.words_past_end(checksum_bytes(count) / sizeof(std::uint64_t));
  if (empty()) return;
  for (std::size_t entry = 0; entry < count; ++entry) {
    const ClipInfo& info = entry < clips.size() ? clips[entry] : background[entry - clips.size()];
    expect(entry, info, ClipPart::entry, entry_checksum(info));
  }
  if (words_.front() != Digest().add(record).value()) {
    fail("its layout, recipe or other tables do not match their checksum");
  }
}

void Checksums::expect(std::size_t clip, const ClipInfo& info, ClipPart part,
                       std::uint64_t checksum) const {
  if (empty() || words_[checksum_place(clip, part)] == checksum) return;
  fail("clip {} does not match the checksum of its {}", info.name,
       clip_part_names[static_cast<std::size_t>(part)]);
}

}  // namespace skelkern
