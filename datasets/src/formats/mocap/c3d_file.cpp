#include "formats/mocap/c3d_file.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <tuple>

#include "base/fail.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"

namespace skelkern {
namespace {

constexpr char c3d_key = 0x50;
constexpr int intel_processor = 84;
constexpr int dec_processor = 85;
constexpr int mips_processor = 86;
constexpr int c3d_text = -1;

std::size_t parameter_block(std::string_view bytes) { return static_cast<unsigned char>(bytes[0]); }

}  // namespace

bool C3dFile::resembles(std::string_view head) {
  return head.size() >= block_bytes && head[1] == c3d_key && parameter_block(head) >= 2 &&
         head.substr(0, block_bytes).find('\0') != std::string_view::npos;
}

C3dFile::C3dFile(const InputFile& file) : file_(file) {
  if (file.bytes.size() < block_bytes)
    fail("{}: it ends within its header, and may be cut off", file.shown());
  if (!resembles(file.bytes)) {
    fail("{}: it starts with {}; expected the header of a C3D file", file.shown(),
         excerpt(file.bytes.substr(0, 8)));
  }
  const std::size_t block = parameter_block(file.bytes);
  processor_ = static_cast<unsigned char>(from_block(block, "parameters").take(4).back());
  if (processor_ < intel_processor || processor_ > mips_processor) {
    fail("{}: the processor type is {}; expected 84 (Intel), 85 (DEC) or 86 (MIPS)", file.shown(),
         processor_);
  }
  // The section's own count of blocks is often wrong, so its records are followed to their end.
  constexpr std::size_t most_blocks = 4096;
  const auto section = from_block(block, "parameters").rest();
  read_parameters(reader(section.substr(4, most_blocks * block_bytes), "parameters"));
}

ByteReader C3dFile::reader(std::string_view bytes, std::string_view part) const {
  return {bytes, file_.shown(), part, processor_ == mips_processor};
}

ByteReader C3dFile::from_block(std::size_t block, std::string_view part) const {
  ByteReader bytes = reader(file_.bytes, part);
  bytes.take((block - 1) * block_bytes);
  return bytes;
}

// DEC's float has its halves the other way round, and an exponent that is 2 higher.
float C3dFile::real(ByteReader& bytes) const {
  if (processor_ != dec_processor) return bytes.real();
  return std::bit_cast<float>(std::rotl(static_cast<std::uint32_t>(bytes.whole(4)), 16)) / 4;
}

// A record is a name, the number of its group (negative for the group itself), and the distance
// to the next record. A group may follow its parameters.
void C3dFile::read_parameters(ByteReader section) {
  std::map<std::int64_t, std::string> groups;
  std::vector<std::tuple<std::int64_t, std::string, Parameter>> found;
  while (true) {
    const auto length = std::abs(section.signed_whole(1));  // negative if it is locked
    const auto group = section.signed_whole(1);
    if (length == 0 || group == 0) break;
    const auto name = lower_case(section.take(length));
    const std::size_t distance = section.whole(2);
    if (group < 0) {
      groups[-group] = name;
    } else {
      found.emplace_back(group, name, parameter_in(section));
    }
    if (distance < 2 || distance > section.rest().size()) break;
    section.take(distance - 2);
  }
  for (const auto& [group, name, parameter] : found)
    parameters_.emplace(groups[group] + ':' + name, parameter);
}

// One that is damaged is empty, as most are of no use here.
C3dFile::Parameter C3dFile::parameter_in(ByteReader record) const {
  constexpr std::size_t most_dimensions = 7;
  Parameter parameter{static_cast<int>(record.signed_whole(1))};
  const std::size_t dimensions = record.whole(1);
  if (dimensions > most_dimensions) return {};
  std::size_t bytes = std::abs(parameter.type);
  for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
    const std::size_t length = record.whole(1);
    if (dimension == 0) parameter.width = length;
    bytes *= length;
  }
  if (bytes <= record.rest().size()) parameter.data = record.take(bytes);
  return parameter;
}

std::vector<std::string> C3dFile::texts(const std::string& name) const {
  constexpr std::size_t most_texts = 1U << 16;
  std::vector<std::string> all;
  for (int part = 1;; ++part) {
    const auto found = parameters_.find(lower_case(name) + (part > 1 ? std::to_string(part) : ""));
    if (found == parameters_.end() || found->second.type != c3d_text) return all;
    const auto& [type, width, data] = found->second;
    for (std::size_t at = 0; at < data.size() && all.size() < most_texts; at += width) {
      const auto padded = data.substr(at, width);
      const auto text = as_utf8(trimmed(padded.substr(0, padded.find('\0'))), file_.encoding);
      if (!text) fail_to_decode(file_.shown(), name, file_.encoding);
      all.push_back(*text);
    }
  }
}

std::optional<double> C3dFile::number(const std::string& name) const {
  const auto found = parameters_.find(lower_case(name));
  if (found == parameters_.end() || found->second.data.empty()) return std::nullopt;
  const int type = found->second.type;
  ByteReader bytes = reader(found->second.data, "parameters");
  if (type == 4) return real(bytes);
  if (type == 1 || type == 2) return static_cast<double>(bytes.whole(type));
  return std::nullopt;
}

}  // namespace skelkern
