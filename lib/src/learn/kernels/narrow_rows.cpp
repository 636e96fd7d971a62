#include "learn/kernels/narrow_rows.hpp"

#include <cblas.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "base/fail.hpp"

namespace skelkern {
namespace {

// A run is stored as its step, a float, and then a multiple of the step for each value.
constexpr std::size_t run_length = NarrowRows::run_length;
constexpr std::size_t run_bytes = sizeof(float) + run_length;

void encode_run(const float* values, std::int8_t* code) {
  const float largest = std::abs(values[cblas_isamax(run_length, values, 1)]);
  if (largest < 1e-30F) return;  // its reciprocal might overflow; the code is zeros already
  const float step = largest / 127;
  std::memcpy(code, &step, sizeof step);
  const float steps_per_unit = 1 / step;
  for (std::size_t i = 0; i < run_length; ++i) {
    // Shifted above zero, where dropping the fraction rounds down.
    const int shifted = static_cast<int>(values[i] * steps_per_unit + 128.5F);
    code[sizeof step + i] = static_cast<std::int8_t>(shifted - 128);
  }
}

void decode_runs(const std::int8_t* code, std::span<float> values) {
  for (std::size_t done = 0; done < values.size(); done += run_length, code += run_bytes) {
    float step = 0;
    std::memcpy(&step, code, sizeof step);
    float* out = &values[done];
    for (std::size_t i = 0; i < run_length; ++i) {
      out[i] = step * static_cast<float>(code[sizeof step + i]);
    }
  }
}

std::unique_ptr<RawFile> nameless_file() {
  const char* chosen = std::getenv("TMPDIR");
  const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
  const std::string name = fmt::format("a scratch file in {} (TMPDIR moves it)", folder);
  std::string path = folder + "/skelkern-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) fail("{}: cannot write: {}", name, std::generic_category().message(errno));
  close(descriptor);
  auto file = std::make_unique<RawFile>(path, name);
  unlink(path.c_str());
  return file;
}

}  // namespace

NarrowRows::NarrowRows(std::size_t rows, std::size_t columns, Place place)
    : rows_(rows), columns_(columns) {
  if (place == Place::memory) {
    codes_.resize(rows);
  } else {
    file_ = nameless_file();
    file_->reserve(rows * bytes_for(columns));
  }
}

std::size_t NarrowRows::bytes_for(std::size_t columns) { return columns / run_length * run_bytes; }

void NarrowRows::put(std::size_t row, std::span<const float> values) {
  std::vector<std::int8_t> code(bytes_for(columns_));
  for (std::size_t first = 0; first < columns_; first += run_length) {
    encode_run(&values[first], &code[bytes_for(first)]);
  }
  if (file_) {
    file_->write(row * code.size(), std::span(code));
  } else {
    codes_[row] = std::move(code);
  }
}

void NarrowRows::get(std::size_t row, std::size_t first, std::span<float> values) const {
  if (!file_) return decode_runs(&codes_[row][bytes_for(first)], values);
  std::vector<std::int8_t> code(bytes_for(values.size()));
  file_->read(row * bytes_for(columns_) + bytes_for(first), std::span(code));
  decode_runs(code.data(), values);
}

void NarrowRows::prefetch(std::span<const std::size_t> rows) const {
  if (!file_) return;
  for (const std::size_t row : rows)
    file_->prefetch(row * bytes_for(columns_), bytes_for(columns_));
}

}  // namespace skelkern
