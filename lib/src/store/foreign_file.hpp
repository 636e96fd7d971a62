#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace skelkern {

/// Another program's HDF5 file, as named arrays. A name is a dataset's path, and for a table of
/// records also the field: `df/table/index`. Links are not followed.
class ForeignFile {
 public:
  struct Entry {
    std::vector<std::size_t> shape{};
    bool is_text = false;
    bool is_whole = false;
    std::string problem{};  ///< Why it cannot be read.
  };

  /// Null if the file is one of ours. With no path, it is read from `bytes`.
  static std::unique_ptr<ForeignFile> open(const std::filesystem::path& path,
                                           std::string_view bytes, const std::string& name);
  ForeignFile(const ForeignFile&) = delete;
  ForeignFile& operator=(const ForeignFile&) = delete;
  ~ForeignFile();

  const std::map<std::string, Entry>& entries() const { return entries_; }
  /// These throw Error for an array that is absent, damaged or of the other kind.
  const Entry& entry(const std::string& name) const;
  std::vector<float> numbers(const std::string& name) const;
  std::vector<double> exact_numbers(const std::string& name) const;
  /// One place along the first axis, of an array that is no field.
  std::vector<float> row(const std::string& name, std::size_t place) const;
  /// Numbers too, with all their digits.
  std::vector<std::string> texts(const std::string& name) const;
  /// A text that is attached to the array's dataset; empty if there is none.
  std::string attribute(const std::string& name, const std::string& attribute) const;
  /// Each lone text or number that is attached to it or to a group above it. The nearest counts.
  std::map<std::string, std::string> attributes_in_force(const std::string& name) const;

 private:
  struct Open;
  explicit ForeignFile(std::unique_ptr<Open> open);

  std::unique_ptr<Open> open_;
  std::map<std::string, Entry> entries_;
};

}  // namespace skelkern
