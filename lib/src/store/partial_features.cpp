#include "store/partial_features.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/pending_file.hpp"
#include "store/digest.hpp"

namespace skelkern {
namespace {

constexpr std::size_t signature_size = 8;

std::filesystem::path partial_path(const std::filesystem::path& destination) {
  const PendingFile proof_of_access(destination);
  return std::filesystem::weakly_canonical(destination) += ".partial";
}

}  // namespace

PartialFeatures::PartialFeatures(const std::filesystem::path& destination, const Record& record,
                                 const std::vector<TableShape>& tables)
    : destination_(destination),
      path_(partial_path(destination)),
      columns_(tables.back().shape[1]),
      image_(lay_out(FileKind::features, record, tables)),
      job_(Digest().add(std::span(image_.head)).value()),
      earlier_(tables.back().shape[0]),
      file_(path_, destination.string()) {
  if (!file_.try_lock()) fail("{}: another run is writing this file", destination.string());
  try {
    start();
  } catch (const Error&) {
    if (!resumes()) discard();
    throw;
  }
}

void PartialFeatures::start() {
  const std::size_t job_offset = image_.size + earlier_.size() * sizeof(Receipt);
  const std::size_t size = job_offset + sizeof job_;
  std::uint64_t earlier_job = 0;
  if (file_.size() == size) file_.read(job_offset, std::span(&earlier_job, 1));
  if (earlier_job == job_) {
    file_.read(image_.size, std::span(earlier_));
  } else if (file_.size() > 0) {
    file_.truncate(0);
  }
  file_.reserve(size);
  file_.write(signature_size, std::span(image_.head).subspan(signature_size));
  file_.write(job_offset, std::span(&job_, 1));
}

std::size_t PartialFeatures::row_offset(std::size_t row) const {
  return image_.table_offsets.back() + row * columns_ * sizeof(float);
}

std::uint64_t PartialFeatures::seal(std::size_t row, std::uint64_t input,
                                    std::span<const float> values) const {
  // A crash loses whole pages of 4 kB, so a few values from each page show it as well as all would.
  constexpr std::size_t stride = 512;
  constexpr std::size_t sample = 8;
  Digest digest;
  digest.add(job_).add(row).add(input);
  for (std::size_t at = 0; at < values.size(); at += stride) {
    digest.add(values.subspan(at, std::min(sample, values.size() - at)));
  }
  return digest.add(values.last(std::min(sample, values.size()))).value() | 1U;
}

bool PartialFeatures::resumes() const {
  return std::any_of(earlier_.begin(), earlier_.end(),
                     [](const Receipt& receipt) { return receipt.seal != 0; });
}

std::optional<std::uint64_t> PartialFeatures::finished_from(std::size_t row) const {
  const Receipt& receipt = earlier_[row];
  if (receipt.seal == 0) return std::nullopt;
  std::vector<float> values(columns_);
  file_.read(row_offset(row), std::span(values));
  if (receipt.seal != seal(row, receipt.input, values)) return std::nullopt;
  return receipt.input;
}

void PartialFeatures::write(std::size_t row, std::span<const float> values,
                            std::uint64_t input) const {
  const auto put = [&](Receipt receipt) {
    file_.write(image_.size + row * sizeof receipt, std::span(&receipt, 1));
  };
  if (earlier_[row].seal != 0) put({});  // it must not vouch for a row that is half rewritten
  file_.write(row_offset(row), values);
  put({input, seal(row, input, values)});
  // Left to itself, the kernel flushes gigabytes at once, and reading the next clip waits behind
  // them.
  constexpr std::size_t large = std::size_t{1} << 30;
  constexpr std::size_t stretch = std::size_t{16} << 20;
  if (image_.size > large && row_offset(row) / stretch != row_offset(row + 1) / stretch)
    file_.write_behind();
}

void PartialFeatures::commit() const {
  PendingFile pending(destination_);
  file_.write(0, std::span(image_.head).first(signature_size));
  file_.truncate(image_.size);
  std::error_code error;
  std::filesystem::rename(path_, pending.temporary_path(), error);
  if (error) fail("{}: cannot write: {}", destination_.string(), error.message());
  pending.commit();
}

void PartialFeatures::discard() const {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace skelkern
