// Other programs' HDF5: SLEAP's, pandas' and named arrays. The file is made here, with a dataset
// for each `.npy` of the input, so that the effort goes to our readers and not to HDF5's. Any other
// file of the input is taken for the pickle in which pandas names its columns.

#include "codecs/npy_header.hpp"
#include "formats/arrays/stored_array.hpp"
#include "formats/hdf5/foreign_hdf5.hpp"
#include "skelkern/error.hpp"
#include "store/file_image.hpp"
#include "support/reading_case.hpp"

namespace skelkern::fuzz {
namespace {

std::string container_of(const std::vector<InputFile>& members) {
  Record record;
  for (const InputFile& member : members) {
    if (!starts_as_npy(member.bytes)) {
      names_in_pickle(member.bytes);
      continue;
    }
    const StoredArray array = npy_array(member.name, member.name, member.bytes);
    array.check();
    array.is_text ? record.put(array.name, array.texts())
                  : record.put(array.name, Array<float>{array.shape, array.numbers()});
  }
  return lay_out(std::nullopt, record).head;
}

}  // namespace
}  // namespace skelkern::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace skelkern::fuzz;
  const ReadingCase given = parse_case(as_text(data, size));
  try {
    const std::string file = container_of(given.files);
    read_case({given.options, {{"a.h5", file}}}, "h5");
  } catch (const skelkern::Error&) {
    return 0;
  }
  return 0;
}
