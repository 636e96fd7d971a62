#include "formats/arrays/mat_array.hpp"

#include <matio.h>

#include <functional>
#include <memory>
#include <mutex>
#include <numeric>

#include "base/fail.hpp"
#include "codecs/files/file_buffer.hpp"
#include "formats/arrays/mat_screening.hpp"

namespace skelkern {
namespace {

// matio reports trouble through one hook for the whole process, and would otherwise print it.
std::mutex matio_mutex;
bool matio_complained = false;

template <class T>
std::vector<float> floats_at(const void* data, std::size_t count) {
  const auto* first = static_cast<const T*>(data);
  return std::vector<float>(first, first + count);
}

}  // namespace

std::optional<MatArray> read_mat_array(const InputFile& file, const std::string& name) {
  const auto screened = screened_mat_file(file, name);
  if (!screened) return std::nullopt;
  const ScratchFile copy;  // matio opens only paths
  copy.write(std::as_bytes(std::span(*screened)), 0);
  const auto path = fmt::format("/dev/fd/{}", copy.handle().get());

  const std::lock_guard lock(matio_mutex);
  matio_complained = false;
  Mat_LogInitFunc("skelkern", [](int, char*) { matio_complained = true; });
  const std::unique_ptr<mat_t, decltype(&Mat_Close)> mat(Mat_Open(path.c_str(), MAT_ACC_RDONLY),
                                                         Mat_Close);
  const std::unique_ptr<matvar_t, decltype(&Mat_VarFree)> variable(
      mat ? Mat_VarReadNext(mat.get()) : nullptr, Mat_VarFree);
  if (!variable || matio_complained) fail("{}: the MAT file is damaged", file.shown());
  MatArray array{{variable->dims, variable->dims + variable->rank}};
  const auto count =
      std::accumulate(array.shape.begin(), array.shape.end(), std::size_t{1}, std::multiplies());
  if (count == 0) return array;
  if (variable->data == nullptr) fail("{}: the values of {} are damaged", file.shown(), name);
  array.values = variable->class_type == MAT_C_DOUBLE ? floats_at<double>(variable->data, count)
                                                      : floats_at<float>(variable->data, count);
  return array;
}

}  // namespace skelkern
