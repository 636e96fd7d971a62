#include "codecs/npy_header.hpp"

#include <doctest/doctest.h>

#include <array>

#include "support/errors.hpp"

namespace skelkern::npy_header_test {

using namespace std::string_view_literals;
using testing::mentions;

std::string header_of(const std::string& type, const std::string& shape) {
  const std::string text =
      "{'descr': " + type + ", 'fortran_order': False, 'shape': " + shape + ", }\n";
  return std::string("\x93NUMPY\1\0"sv) + static_cast<char>(text.size()) + '\0' + text;
}

std::string refusal_of(std::string_view bytes) {
  return testing::error_of(
      [&] { parse_npy_header(bytes, "a.npy").check_size(bytes.size(), "a.npy"); });
}

TEST_CASE("a .npy header gives its shape") {
  const std::string bytes = header_of("'<f8'", "(30, 25L, 3)");
  const NpyHeader header = parse_npy_header(bytes + "data", "a.npy");
  CHECK(shape_text(header.shape) == "(30, 25, 3)");
  CHECK(header.count() == 2250);
  CHECK(header.data_offset == bytes.size());
  CHECK(parse_npy_header(header_of("'<f8'", "()"), "a.npy").count() == 1);
}

TEST_CASE("numbers of each .npy type are decoded") {
  const auto value_of = [](const std::string& type, std::string_view data) {
    std::array<float, 1> value{};
    parse_npy_header(header_of(type, "(1,)"), "a.npy").decode(data, value);
    return value[0];
  };
  CHECK(value_of("'<f2'", "\x00\xbe"sv) == -1.5);
  CHECK(value_of("'<f2'", "\x01\x00"sv) == 0x1p-24);
  CHECK(value_of("'<f4'", "\0\0\xc0\xbf"sv) == -1.5);
  CHECK(value_of("'>f4'", "\xbf\xc0\0\0"sv) == -1.5);
  CHECK(value_of("'<f8'", "\0\0\0\0\0\0\xf8\xbf"sv) == -1.5);
  CHECK(value_of("'<i2'", "\xfe\xff"sv) == -2);
  CHECK(value_of("'>u2'", "\xff\xfe"sv) == 65534);
  CHECK(value_of("'|b1'", "\1"sv) == 1);
}

TEST_CASE("a .npy header that is not one of plain numbers, or lies, is refused") {
  CHECK(mentions(refusal_of(header_of("'|O'", "(3,)")), "a.npy: an array of Python objects"));
  CHECK(mentions(refusal_of("\x80\x04\x95"), "pickle"));
  CHECK(mentions(refusal_of(header_of("[('x', '<f4')]", "(3,)")), "records"));
  CHECK(mentions(refusal_of(header_of("'<c8'", "(3,)")), "expected real numbers"));
  CHECK(mentions(refusal_of(header_of("'<f4'", "(-1, 3)")), "damaged"));
  CHECK(mentions(refusal_of(header_of("'<f4'", "(4294967296, 4294967296)")), "over the limit"));
  CHECK(mentions(refusal_of(header_of("'<f4'", "(1000000, 1000000)")), "cut off"));
  CHECK(mentions(refusal_of("\x93NUMPY\2\0\xff\xff\xff\x7f"sv), "the limit is 65536"));
  const std::string whole = header_of("'<f4'", "(0,)");
  CHECK(refusal_of(whole) == "no error");
  for (std::size_t size = 0; size < whole.size(); ++size) {
    REQUIRE(mentions(refusal_of(whole.substr(0, size)), "a.npy: "));
  }
}

}  // namespace skelkern::npy_header_test
