#include "store/features/partial_features.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>

#include "base/fail.hpp"
#include "skelkern/output.hpp"
#include "store/checksums.hpp"
#include "store/digest.hpp"

namespace skelkern {
namespace {

constexpr std::string_view partial_mark = "\x89SKELPRT";  // as long as HDF5's signature

// A run that was killed before its first write leaves an empty file.
bool is_partial_file(const std::filesystem::path& path) {
  if (!is_regular_file(symlink_status(path))) return false;
  std::string start(partial_mark.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == partial_mark || is_empty(path);
}

std::filesystem::path partial_path(const Destination& destination) {
  check_writable(destination.name());
  const std::filesystem::path path = destination.path().string() + ".partial";
  std::error_code absent;
  if (exists(symlink_status(path, absent)) && !is_partial_file(path)) {
    destination.fail_to_write(fmt::format(
        "{} is in the way, and is not an unfinished extraction; move it, or choose another name",
        path.string()));
  }
  return path;
}

}  // namespace

PartialFeatures::PartialFeatures(const std::filesystem::path& destination, const Record& record,
                                 const std::vector<TableShape>& tables)
    : destination_(destination),
      path_(partial_path(destination_)),
      columns_(tables.back().shape[1]),
      image_(lay_out(FileKind::features, record, tables, tables.back().shape[0])),
      job_(Digest().add(std::span(image_.head)).value()),
      earlier_(tables.back().shape[0]),
      file_(path_, destination_.name(), destination_.working_mode()) {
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
  // What it is to replace may have been made private since an earlier run.
  if (destination_.working_mode() == 0600) fchmod(file_.descriptor(), 0600);
  // Claiming the space may be slow, and a run killed meanwhile must leave a file with the mark.
  file_.expect_room(size);
  write_head(image_, file_, partial_mark);
  file_.reserve(size);
  file_.write(job_offset, std::span(&job_, 1));
}

std::size_t PartialFeatures::row_offset(std::size_t row) const {
  return image_.table_offsets.back() + row * columns_ * sizeof(float);
}

std::uint64_t PartialFeatures::seal(std::size_t row, std::uint64_t input,
                                    std::uint64_t checksum) const {
  return Digest().add(job_).add(row).add(input).add(checksum).value() | 1U;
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
  const std::uint64_t checksum = features_checksum(values);
  if (receipt.seal != seal(row, receipt.input, checksum)) return std::nullopt;
  write_checksum(file_, image_, row, ClipPart::features, checksum);  // its page may have been lost
  return receipt.input;
}

void PartialFeatures::write(std::size_t row, std::span<const float> values,
                            std::uint64_t input) const {
  const auto put = [&](Receipt receipt) {
    file_.write(image_.size + row * sizeof receipt, std::span(&receipt, 1));
  };
  if (earlier_[row].seal != 0) put({});  // it must not vouch for a row that is half rewritten
  file_.write(row_offset(row), values);
  const std::uint64_t checksum = features_checksum(values);
  write_checksum(file_, image_, row, ClipPart::features, checksum);
  put({input, seal(row, input, checksum)});
  // Left to itself, the kernel flushes gigabytes at once, and reading the next clip waits behind
  // them.
  constexpr std::size_t large = std::size_t{1} << 30;
  constexpr std::size_t stretch = std::size_t{16} << 20;
  if (image_.size > large && row_offset(row) / stretch != row_offset(row + 1) / stretch)
    file_.write_behind();
}

void PartialFeatures::commit() const {
  destination_.expect_file();
  destination_.pass_access_to(file_.descriptor());
  file_.truncate(image_.size);
  file_.write(0, std::span(image_.head).first(partial_mark.size()));
  if (std::rename(path_.c_str(), destination_.path().c_str()) == 0) return;
  const int error = errno;
  discard();  // without its mark, it would be in the next run's way
  destination_.fail_to_write(error);
}

void PartialFeatures::discard() const {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

}  // namespace skelkern
