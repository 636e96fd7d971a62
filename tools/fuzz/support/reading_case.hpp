#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "codecs/files/input_file.hpp"
#include "skelkern/dataset.hpp"

namespace skelkern::fuzz {

/// A fuzzer's input as options and files:
///
///     layout coco-17
///     ==> wave/1.csv <==
///     the file's bytes
///     ==> labels <==
///     a side table; `layout.toml` is a layout file
struct ReadingCase {
  ReadOptions options{};
  std::vector<InputFile> files{};
};

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// No input can name a path: files with unsafe names are dropped, and so are unknown layouts.
ReadingCase parse_case(std::string_view input);

/// Reads the files, if the first has one of these extensions, and checks every clip. An Error is
/// a right answer; any other exception is a finding.
void read_case(ReadingCase given, std::string_view extensions);

/// Aborts unless the clip is one that the rest of the library can rely on.
void require_sound(const Clip& clip);
void require(bool holds, const char* what);

/// Emptied on each call, and removed at exit.
std::filesystem::path fresh_folder();

}  // namespace skelkern::fuzz
