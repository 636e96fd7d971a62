#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "store/file_image.hpp"
#include "store/hdf5/dataset.hpp"

namespace skelkern {

/// An HDF5 file that nobody vouches for. Every error names it.
class FileReader {
 public:
  explicit FileReader(const std::filesystem::path& file);
  /// A file that is already in memory.
  FileReader(std::string_view bytes, std::string name);

  const std::string& name() const { return name_; }
  std::size_t size() const { return size_; }
  std::optional<FileKind> kind() const;
  /// Checks the version too.
  void expect_kind(FileKind expected) const;

  /// Checks the kind, and reads every dataset but `tables`, which stay open.
  Record load(FileKind expected, const std::vector<std::string>& tables = {});
  bool has(const std::string& name) const { return datasets_.contains(name); }

  using DatasetVisitor = std::function<void(hid_t dataset, const std::string& path)>;
  /// For a file of any kind. Links to somewhere else are passed over.
  void each_dataset(const DatasetVisitor& visit);

  /// These three are for use within checked().
  const hdf5::Dataset& table(const std::string& name) const;
  void expect(const TableShape& wanted) const;
  /// What lies past the end that HDF5 knows of, in a file on disk: nothing, or `count` words.
  std::vector<std::uint64_t> words_past_end(std::size_t count) const;

  /// Runs `action`, and reports an Error from it as damage to this file.
  template <class Action>
  auto checked(const Action& action) const {
    try {
      return action();
    } catch (const hdf5::Unsupported& error) {
      fail("{}: {}", name_, error.what());
    } catch (const Error& error) {
      fail("{}: the file is damaged or incomplete: {}", name_, error.what());
    }
  }

 private:
  void visit_group(hid_t group, const std::string& prefix, int depth, bool may_link,
                   const DatasetVisitor& visit);

  std::string name_;
  std::size_t allowance_ = 0;  // bytes that the datasets not yet opened may claim
  std::size_t size_ = 0;
  bool on_disk_ = false;
  std::size_t objects_ = 0;
  hdf5::Handle file_;
  std::map<std::string, hdf5::Dataset> datasets_;
};

}  // namespace skelkern
