#include "store/sealed_record.hpp"

#include "store/digest.hpp"
#include "store/file_reader.hpp"

namespace skelkern {
namespace {

Record unseal(FileKind kind, FileReader reader) {
  const Record sealed = reader.load(kind);
  return reader.checked([&] {
    Record record;
    for (const auto& [name, value] : sealed.entries()) {
      if (name != "checksum") record.put(name, value);
    }
    if (sealed.text("checksum") != Digest().add(record).hex()) {
      fail("its contents do not match their checksum");
    }
    return record;
  });
}

}  // namespace

FileImage sealed_image(FileKind kind, Record record) {
  record.put("checksum", Digest().add(record).hex());
  return lay_out(kind, record);
}

Record read_sealed(FileKind kind, const std::filesystem::path& file) {
  return unseal(kind, FileReader(file));
}

Record read_sealed(FileKind kind, std::string_view bytes, const std::string& name) {
  return unseal(kind, FileReader(bytes, name));
}

}  // namespace skelkern
