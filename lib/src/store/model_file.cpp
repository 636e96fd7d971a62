#include "base/fail.hpp"
#include "recogniser/model_record.hpp"
#include "skelkern/files.hpp"
#include "store/sealed_record.hpp"

namespace skelkern {
namespace {

Model usable_model(const Record& record, const std::string& name) {
  try {
    return model_from(record);
  } catch (const Error& error) {  // even a UsageError: a bad recipe here is the file's fault
    fail("{}: this skelkern cannot use the model: {}", name, error.what());
  }
}

}  // namespace

void save(const Model& model, const std::filesystem::path& file) {
  write_whole(sealed_image(FileKind::model, model_record(model)), file);
}

Model load_model(const std::filesystem::path& file) {
  return usable_model(read_sealed(FileKind::model, file), file.string());
}

std::string model_to_bytes(const Model& model) {
  return sealed_image(FileKind::model, model_record(model)).head;
}

Model model_from_bytes(std::string_view bytes, const std::string& name) {
  return usable_model(read_sealed(FileKind::model, bytes, name), name);
}

}  // namespace skelkern
