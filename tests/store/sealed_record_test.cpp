#include "store/sealed_record.hpp"

#include <doctest/doctest.h>

#include "base/random.hpp"
#include "store/file_image.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace skelkern::testing {
namespace {

Record record_of_every_type() {
  Record record;
  record.put("text", std::string("größe"));
  record.put("empty text", std::string());
  record.put("texts", Record::Texts{"a", "", "挥手"});
  record.put("no texts", Record::Texts{});
  record.put("outer/inner/floats", Array<float>{{2, 3}, {1, 2, 3, 4, 5, 6.5F}});
  record.put("outer/no ints", Array<int>{{0, 4}, {}});
  record.put("outer/ints", Array<int>{{2}, {-1, 7}});
  record.put_number("number", 0.1);
  return record;
}

std::string sealed_bytes(const Record& record) {
  const ScratchFolder folder;
  write_whole(sealed_image(FileKind::model, record), folder / "record.h5");
  return read_bytes(folder / "record.h5");
}

Record unsealed(std::string_view bytes, FileKind kind = FileKind::model) {
  return read_sealed(kind, bytes, "record.h5");
}

TEST_CASE("a record comes back as it was written") {
  CHECK(unsealed(sealed_bytes(record_of_every_type())) == record_of_every_type());
}

TEST_CASE("a file of another kind is refused, saying what it is") {
  const std::string error = error_of([] { unsealed(sealed_bytes({}), FileKind::clips); });
  CHECK(mentions(error, "record.h5: this is a model"));
  CHECK(mentions(error, "expected a clip file"));
}

TEST_CASE("a changed value is caught by the checksum") {
  std::string bytes = sealed_bytes(record_of_every_type());
  bytes[bytes.find("größe")] = 'G';
  CHECK(mentions(error_of([&] { unsealed(bytes); }), "do not match their checksum"));
}

TEST_CASE("damage anywhere is refused or harmless, never misread") {
  const Record record = record_of_every_type();
  const std::string whole = sealed_bytes(record);
  Random random(1);
  int refused = 0;
  for (std::size_t at = 0; at < whole.size(); at += 1 + random.below(8)) {
    std::string bytes = whole;
    bytes[at] = static_cast<char>(bytes[at] ^ (1 << random.below(8)));
    Record read = record;
    const std::string error = error_of([&] { read = unsealed(bytes); });
    CHECK(read == record);
    refused += error.starts_with("record.h5: ") ? 1 : 0;
    CHECK(error_of([&] { unsealed(whole.substr(0, at)); }).starts_with("record.h5: "));
  }
  CHECK(refused > 100);
}

TEST_CASE("a table takes no memory, however large") {
  const std::size_t rows = 1U << 30;
  const FileImage image =
      lay_out(FileKind::clips, record_of_every_type(),
              {{"first", Number::float32, {rows, 100}}, {"second", Number::int64, {rows}}});
  CHECK(image.head.size() < 20000);
  CHECK(image.table_offsets[0] >= image.head.size());
  CHECK(image.table_offsets[1] == image.table_offsets[0] + rows * 400);
  CHECK(image.checksums_offset == image.table_offsets[1] + rows * 8);
}

}  // namespace
}  // namespace skelkern::testing
