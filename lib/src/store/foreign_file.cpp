#include "store/foreign_file.hpp"

#include <fmt/format.h>

#include "base/places.hpp"
#include "store/file_reader.hpp"

namespace skelkern {

struct ForeignFile::Open {
  FileReader reader;
  std::map<std::string, hdf5::Dataset> arrays{};
};

std::unique_ptr<ForeignFile> ForeignFile::open(const std::filesystem::path& path,
                                               std::string_view bytes, const std::string& name) {
  auto file =
      std::make_unique<Open>(Open{path.empty() ? FileReader(bytes, name) : FileReader(path)});
  if (file->reader.kind()) return nullptr;
  return std::unique_ptr<ForeignFile>(new ForeignFile(std::move(file)));
}

ForeignFile::ForeignFile(std::unique_ptr<Open> open) : open_(std::move(open)) {
  // Tracks that are mostly NaN shrink as far as gzip can: 1032 times.
  std::size_t allowance = 1100 * open_->reader.size();
  open_->reader.each_dataset([&](hid_t dataset, const std::string& path) {
    auto fields = hdf5::fields_of(dataset);
    if (fields.empty()) fields.emplace_back();
    for (const auto& field : fields) {
      const std::string name = field.empty() ? path : fmt::format("{}/{}", path, field);
      try {
        hdf5::Dataset array(hdf5::Handle(H5Oopen(dataset, ".", H5P_DEFAULT)), name, allowance,
                            field);
        entries_[name] = {array.shape(), !array.holds_floats() && !array.holds_integers(),
                          array.holds_integers()};
        open_->arrays.insert_or_assign(name, std::move(array));
      } catch (const Error& error) {
        entries_[name] = {.problem = fmt::format("{}: {}", open_->reader.name(), error.what())};
      }
    }
  });
}

ForeignFile::~ForeignFile() = default;

const ForeignFile::Entry& ForeignFile::entry(const std::string& name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) fail("{}: `{}` is missing", open_->reader.name(), name);
  if (!found->second.problem.empty()) throw Error(found->second.problem);
  return found->second;
}

std::vector<float> ForeignFile::numbers(const std::string& name) const {
  entry(name);
  return open_->reader.checked([&] { return open_->arrays.at(name).read_array<float>().values; });
}

std::vector<double> ForeignFile::exact_numbers(const std::string& name) const {
  entry(name);
  return open_->reader.checked([&] { return open_->arrays.at(name).read_array<double>().values; });
}

std::vector<float> ForeignFile::row(const std::string& name, std::size_t place) const {
  const std::size_t rows = entry(name).shape.at(0);
  const hdf5::Dataset& array = open_->arrays.at(name);
  std::vector<float> values(array.count() / rows);
  open_->reader.checked([&] { array.read_rows(place, std::span(values)); });
  return values;
}

std::vector<std::string> ForeignFile::texts(const std::string& name) const {
  const bool is_text = entry(name).is_text;
  const hdf5::Dataset& array = open_->arrays.at(name);
  const auto spelt = [](auto number) { return fmt::to_string(number); };
  return open_->reader.checked([&] {
    if (is_text) return array.read_texts();
    return array.holds_floats() ? each_of(array.read_array<double>().values, spelt)
                                : each_of(array.read_array<std::int64_t>().values, spelt);
  });
}

std::string ForeignFile::attribute(const std::string& name, const std::string& attribute) const {
  entry(name);
  return open_->reader.checked([&] { return open_->arrays.at(name).attribute(attribute); });
}

std::map<std::string, std::string> ForeignFile::attributes_in_force(const std::string& name) const {
  entry(name);
  return open_->reader.checked([&] { return open_->arrays.at(name).attributes_in_force(); });
}

}  // namespace skelkern
