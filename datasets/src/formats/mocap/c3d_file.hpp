#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "codecs/byte_reader.hpp"
#include "codecs/files/input_file.hpp"

namespace skelkern {

/// The container of C3D: blocks of 512 bytes that hold a header, parameters and frames, in the
/// numbers of an Intel, a DEC or a MIPS processor. The file must outlive it.
class C3dFile {
 public:
  static constexpr std::size_t block_bytes = 512;
  static bool resembles(std::string_view head);

  explicit C3dFile(const InputFile& file);

  /// Reads on from the start of a block. The first is 1.
  ByteReader from_block(std::size_t block, std::string_view part) const;
  float real(ByteReader& bytes) const;

  /// A parameter such as `POINT:LABELS`, with those that continue it: `POINT:LABELS2`, …
  std::vector<std::string> texts(const std::string& name) const;
  /// The first value of a parameter. Integers are taken to have no sign.
  std::optional<double> number(const std::string& name) const;

 private:
  struct Parameter {
    int type = 0;  // the bytes of a number, or -1 for text
    std::size_t width = 1;
    std::string_view data{};
  };

  ByteReader reader(std::string_view bytes, std::string_view part) const;
  void read_parameters(ByteReader section);
  Parameter parameter_in(ByteReader record) const;

  const InputFile& file_;
  int processor_ = 0;
  std::map<std::string, Parameter> parameters_;
};

}  // namespace skelkern
