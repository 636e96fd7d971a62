#include "captures/mat_array.hpp"

#include <matio.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <mutex>

#include "base/fail.hpp"
#include "input/file_buffer.hpp"
#include "input/limits.hpp"

namespace skelkern {
namespace {

constexpr std::size_t mat_header_bytes = 128;
constexpr std::size_t mat_tag_bytes = 8;

std::uint32_t mat_integer(std::string_view bytes, bool big_endian) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value = value << 8 | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  }
  return value;
}

// matio reads what is lacking from a cut-off file as zeros, so the lengths are checked first.
void check_mat_frame(const InputFile& file) {
  auto bytes = file.bytes;
  if (bytes.empty()) fail("{}: the file is empty", file.shown());
  const auto order = bytes.size() < mat_header_bytes ? "" : bytes.substr(mat_header_bytes - 2, 2);
  if (order != "IM" && order != "MI") {
    fail("{}: not a MAT file of version 5 to 7, or cut off in its header", file.shown());
  }
  const bool big_endian = order == "MI";
  if (mat_integer(bytes.substr(mat_header_bytes - 4, 2), big_endian) != MAT_FT_MAT5) {
    fail("{}: a MAT file of version 7.3; save it with -v7, or with scipy.io.savemat", file.shown());
  }
  for (bytes.remove_prefix(mat_header_bytes); bytes.size() >= mat_tag_bytes;) {
    const std::size_t length = mat_tag_bytes + mat_integer(bytes.substr(4, 4), big_endian);
    if (length > bytes.size()) {
      fail("{}: a variable claims {} bytes, but {} are left. The file may be cut off", file.shown(),
           length, bytes.size());
    }
    bytes.remove_prefix(length);
  }
}

// matio reports trouble through one hook for the whole process, and would otherwise print it.
std::mutex matio_mutex;
bool matio_complained = false;

std::size_t checked_mat_count(const matvar_t& variable, const InputFile& file) {
  if ((variable.class_type != MAT_C_DOUBLE && variable.class_type != MAT_C_SINGLE) ||
      variable.isComplex != 0 || variable.dims == nullptr) {
    fail("{}: {} is not an array of real numbers, double or single", file.shown(), variable.name);
  }
  const std::size_t most =
      std::min(limits::values,
               file.bytes.size() *
                   (variable.compression == MAT_COMPRESSION_NONE ? 1 : limits::unpack_ratio));
  std::size_t count = 1;
  for (int axis = 0; axis < variable.rank; ++axis) {
    check_limit(file.shown(), variable.dims[axis], limits::frames, "values along one axis");
    count *= variable.dims[axis];
    check_limit(file.shown(), count, most, "values or more are claimed by a file of this size");
  }
  return count;
}

template <class T>
std::vector<float> floats_at(const void* data, std::size_t count) {
  const auto* first = static_cast<const T*>(data);
  return std::vector<float>(first, first + count);
}

}  // namespace

std::optional<MatArray> read_mat_array(const InputFile& file, const std::string& name) {
  check_mat_frame(file);
  std::optional<ScratchFile> copy;  // matio opens only paths
  std::string path = file.path;
  if (path.empty()) {
    copy.emplace().write(std::as_bytes(std::span(file.bytes)), 0);
    path = fmt::format("/dev/fd/{}", copy->handle().get());
  }
  const std::lock_guard lock(matio_mutex);
  matio_complained = false;
  Mat_LogInitFunc("skelkern", [](int, char*) { matio_complained = true; });
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> mat(Mat_Open(path.c_str(), MAT_ACC_RDONLY),
                                                         Mat_Close);
  const std::unique_ptr<matvar_t, decltype(&Mat_VarFree)> variable(
      mat ? Mat_VarReadInfo(mat.get(), name.c_str()) : nullptr, Mat_VarFree);
  if (!mat || matio_complained) fail("{}: the MAT file is damaged", file.shown());
  if (!variable) return std::nullopt;
  const std::size_t count = checked_mat_count(*variable, file);
  MatArray array{{variable->dims, variable->dims + variable->rank}};
  if (count == 0) return array;
  if (Mat_VarReadDataAll(mat.get(), variable.get()) != 0 || matio_complained ||
      variable->data == nullptr) {
    fail("{}: the values of {} are damaged", file.shown(), name);
  }
  array.values = variable->class_type == MAT_C_DOUBLE ? floats_at<double>(variable->data, count)
                                                      : floats_at<float>(variable->data, count);
  return array;
}

}  // namespace skelkern
