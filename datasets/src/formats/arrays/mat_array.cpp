// A MAT file is a header, then elements: a type, a length and data. A variable is an element,
// perhaps compressed, that holds elements for its flags, shape, name and values.

#include "formats/arrays/mat_array.hpp"

#include <matio.h>
#include <zlib.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <mutex>
#include <numeric>

#include "base/fail.hpp"
#include "codecs/byte_reader.hpp"
#include "codecs/files/file_buffer.hpp"
#include "codecs/limits.hpp"

namespace skelkern {
namespace {

constexpr std::size_t mat_header_bytes = 128;
constexpr std::size_t mat_tag_bytes = 8;
constexpr std::size_t mat_preview_bytes = 512;  // enough for flags, shape and name

// Checks every length before matio sees it: matio allocates whatever a file claims, and reads on
// past the end of a variable that is too short.
class MatScreen {
 public:
  explicit MatScreen(const InputFile& file) : file_(file) {
    if (file.bytes.empty()) fail("{}: the file is empty", file.shown());
    const auto order = file.bytes.size() < mat_header_bytes
                           ? std::string_view()
                           : file.bytes.substr(mat_header_bytes - 2, 2);
    if (order != "IM" && order != "MI") {
      fail("{}: not a MAT file of version 5 to 7, or cut off in its header", file.shown());
    }
    big_endian_ = order == "MI";
    if (integer(file.bytes.substr(mat_header_bytes - 4, 2)) != MAT_FT_MAT5) {
      fail("{}: a MAT file of version 7.3; save it with -v7, or with scipy.io.savemat",
           file.shown());
    }
  }

  // A file with only the named array, unpacked; nothing if no numeric array has that name.
  std::optional<std::string> with_only(std::string_view name) const {
    for (auto rest = file_.bytes.substr(mat_header_bytes); rest.size() >= mat_tag_bytes;) {
      const auto start = rest;
      const Element element = take(rest);
      const bool packed = element.type == MAT_T_COMPRESSED;
      const std::string preview = packed ? unpacked(element.data, mat_preview_bytes, false)
                                         : std::string(start.substr(0, mat_preview_bytes));
      if (!is_named(preview, name)) continue;
      const std::size_t length = mat_tag_bytes + integer(preview.substr(4, 4));
      std::string whole =
          packed ? unpacked(element.data, length, true) : std::string(start.substr(0, length));
      check_array(std::string_view(whole).substr(mat_tag_bytes), name);
      return whole.insert(0, file_.bytes.substr(0, mat_header_bytes));
    }
    return std::nullopt;
  }

 private:
  struct Element {
    std::size_t type = 0;
    std::string_view data{};
  };

  std::size_t integer(std::string_view bytes) const { return unsigned_in(bytes, big_endian_); }

  void require(bool sound) const {
    if (!sound) fail("{}: the MAT file is damaged, or cut off", file_.shown());
  }

  // Up to four bytes of data may lie within the tag, with their length in the type's upper half.
  Element take(std::string_view& bytes) const {
    require(bytes.size() >= mat_tag_bytes);
    const std::size_t type = integer(bytes.substr(0, 4));
    const bool small = type >> 16 != 0;
    const std::size_t first = small ? 4 : mat_tag_bytes;
    const std::size_t length = small ? type >> 16 : integer(bytes.substr(4, 4));
    require(first + length <= (small ? mat_tag_bytes : bytes.size()));
    const Element element{type & 0xffff, bytes.substr(first, length)};
    const std::size_t end =
        type == MAT_T_COMPRESSED ? first + length : (first + length + 7) / 8 * 8;
    bytes.remove_prefix(std::min(end, bytes.size()));
    return element;
  }

  std::string unpacked(std::string_view packed, std::size_t length, bool whole) const {
    check_limit(file_.shown(), length,
                std::min(limits::member_bytes, (1U << 20) + limits::unpack_ratio * packed.size()),
                "bytes unpacked from a variable of this size");
    std::string bytes(length, '\0');
    uLongf filled = length;
    const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &filled,
                                  reinterpret_cast<const Bytef*>(packed.data()), packed.size());
    require(whole ? status == Z_OK && filled == length : status == Z_OK || status == Z_BUF_ERROR);
    return bytes;
  }

  bool is_named(std::string_view preview, std::string_view name) const {
    require(integer(preview.substr(0, 4)) == MAT_T_MATRIX);
    const bool empty = integer(preview.substr(4, 4)) == 0;
    preview.remove_prefix(mat_tag_bytes);
    if (empty || (integer(take(preview).data.substr(0, 4)) & 0xff) > MAT_C_UINT64) return false;
    take(preview);
    return take(preview).data == name;
  }

  void check_array(std::string_view parts, std::string_view name) const {
    const Element flags = take(parts);
    const Element shape = take(parts);
    require(flags.type == MAT_T_UINT32 && flags.data.size() == 8 && shape.type == MAT_T_INT32 &&
            shape.data.size() >= 8 && shape.data.size() % 4 == 0 && take(parts).type == MAT_T_INT8);
    const std::size_t kind = integer(flags.data.substr(0, 4)) & (0xff | MAT_F_COMPLEX);
    if (kind != MAT_C_DOUBLE && kind != MAT_C_SINGLE) {
      fail("{}: {} is not an array of real numbers, double or single", file_.shown(), name);
    }
    std::size_t count = 1;
    for (std::size_t at = 0; at < shape.data.size(); at += 4) {
      const std::size_t length = integer(shape.data.substr(at, 4));
      check_limit(file_.shown(), length, limits::frames, "values along one axis");
      check_limit(file_.shown(), count *= length, limits::values, "values or more in one array");
    }
    const Element values = take(parts);
    require(values.type <= MAT_T_UINT64);
    const std::size_t item = Mat_SizeOf(static_cast<matio_types>(values.type));
    require(item > 0 && values.data.size() == count * item);
  }

  const InputFile& file_;
  bool big_endian_ = false;
};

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
  const auto screened = MatScreen(file).with_only(name);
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
