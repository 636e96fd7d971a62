// NumPy's .npz: a zip of named arrays.

#include "base/places.hpp"
#include "formats/arrays/named_arrays.hpp"
#include "formats/arrays/npz_array.hpp"
#include "formats/assembly.hpp"
#include "formats/formats.hpp"

namespace skelkern {

void read_npz_file(const InputFile& file, const Reading& reading, Sink& sink) {
  const auto members = NpzArray::unpack_all(file);
  const auto arrays = each_of(members, [&](const NpzArray::Member& member) {
    return npy_array(member.name, file.shown() + ": " + member.name, member.bytes);
  });
  read_named_arrays(arrays, file, reading, sink);
}

Format npz_format() {
  return {.name = "npz",
          .claims = [](std::string_view name) { return name.ends_with(".npz"); },
          .resembles =
              [](std::string_view head) {
                return head.starts_with("PK") && head.find(".npy") != std::string_view::npos;
              },
          .read = read_each_file<read_npz_file>,
          .yields = true};
}

}  // namespace skelkern
