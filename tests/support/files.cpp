#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace skelkern::testing {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "skelkern-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  auto file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string read_bytes(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

std::filesystem::path fixture(std::string_view name) {
  return std::filesystem::path(SKELKERN_FIXTURES) / name;
}

bool lacks_real_data() {
  const char* folder = std::getenv("SKELKERN_DATA");
  return folder == nullptr || *folder == '\0';
}

std::filesystem::path real_data(std::string_view name) {
  if (lacks_real_data()) throw std::runtime_error("SKELKERN_DATA is not set");
  return std::filesystem::path(std::getenv("SKELKERN_DATA")) / name;
}

}  // namespace skelkern::testing
