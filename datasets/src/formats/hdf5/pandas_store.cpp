// A data frame that pandas saved in HDF5, as DeepLabCut does. It is spelt out as the table that
// pandas would save, and so gets all the rules of tables.

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "base/fail.hpp"
#include "codecs/limits.hpp"
#include "codecs/text/cells.hpp"
#include "codecs/text/encoding.hpp"
#include "codecs/text/words.hpp"
#include "formats/hdf5/foreign_hdf5.hpp"
#include "formats/tables/table.hpp"

namespace skelkern {
namespace {

using ColumnName = std::vector<std::string>;  // a text for each row of the header

// Columns of one type.
struct FrameBlock {
  std::string values{};  // the array's name
  std::vector<ColumnName> columns{};
};

// A byte is a letter of Latin-1, and any other letter is `\u0416` or `\U0001f42d`.
std::string unescaped_name(std::string_view text) {
  std::string wide;
  while (!text.empty()) {
    const std::size_t digits = text.starts_with("\\u") ? 4 : text.starts_with("\\U") ? 8 : 0;
    std::uint32_t letter = static_cast<unsigned char>(text[0]);
    const auto piece = text.substr(0, digits == 0 ? 1 : 2 + digits);
    if (digits > 0) std::from_chars(piece.begin() + 2, piece.end(), letter, 16);
    text.remove_prefix(piece.size());
    for (int shift = 0; shift < 32; shift += 8) wide += static_cast<char>(letter >> shift);
  }
  return from_utf32(wide, false);
}

class PandasFrame {
 public:
  PandasFrame(const ForeignFile& arrays, const InputFile& file, std::string key)
      : arrays_(arrays), file_(file), key_(std::move(key)) {
    has(key_ + "table/index") ? find_fields() : find_blocks();
    if (blocks_.empty()) refuse("it has no columns");
    for (const auto& [values, columns] : blocks_) {
      const auto& shape = arrays_.entry(values).shape;
      if (rows_ == 0 && !shape.empty()) rows_ = shape[0];
      if (shape != std::vector{rows_, columns.size()} &&
          (shape != std::vector{rows_} || columns.size() != 1))
        refuse("the names of its columns could not be read");
      columns_.insert(columns_.end(), columns.begin(), columns.end());
      check_limit(file_.shown(), columns_.size(), limits::columns, "columns");
    }
    if (rows_ == 0 || columns_.empty()) fail<StrayFile>("{}: the table is empty", file_.shown());
    check_limit(file_.shown(), rows_, limits::frames, "frames in one recording");
    check_limit(file_.shown(), rows_ * columns_.size(), limits::values / 4, "cells");
  }

  std::string as_table() const {
    std::string text = header();
    const auto index = row_numbers();
    std::vector<std::vector<double>> values;
    for (const auto& block : blocks_) values.push_back(arrays_.exact_numbers(block.values));
    auto out = std::back_inserter(text);
    for (std::size_t row = 0; row < rows_; ++row) {
      text += index.empty() ? std::to_string(row) : index[row];
      for (std::size_t block = 0; block < blocks_.size(); ++block) {
        const std::size_t width = blocks_[block].columns.size();
        const char* point = arrays_.entry(blocks_[block].values).is_whole ? "" : ".0";
        for (const double value : std::span(values[block]).subspan(row * width, width))
          fmt::format_to(out, ",{}{}", value,
                         value == std::floor(value) && std::abs(value) < 1e15 ? point : "");
      }
      text += '\n';
    }
    return text;
  }

 private:
  bool has(const std::string& name) const { return arrays_.entries().contains(name); }

  [[noreturn]] void refuse(std::string_view reason) const {
    fail(
        "{}: a data frame of pandas, but {}. Save it as CSV with: python3 -c 'import pandas, sys; "
        "pandas.read_hdf(sys.argv[1]).to_csv(sys.argv[2])' {} {}",
        file_.shown(), reason, shell_word(file_.shown()),
        shell_word(std::string(without_extension(file_.shown())) + ".csv"));
  }

  void add_block(const std::string& values) {
    const auto& entry = arrays_.entries().at(values);
    if (entry.is_text || !entry.problem.empty()) refuse("some columns are not plain numbers");
    blocks_.push_back({values});
  }

  // The form `table` has a record for each row.
  void find_fields() {
    const std::string table = key_ + "table/";
    index_ = table + "index";
    for (const auto& [name, entry] : arrays_.entries()) {
      if (!name.starts_with(table) || name == index_) continue;
      add_block(name);
      blocks_.back().columns =
          names_in_pickle(arrays_.attribute(name, name.substr(table.size()) + "_kind"));
    }
  }

  // The form `fixed` has the distinct names of each header row, and a code for each column.
  void find_blocks() {
    index_ = key_ + "axis1";
    for (int number = 0; has(fmt::format("{}block{}_values", key_, number)); ++number) {
      const std::string block = fmt::format("{}block{}_", key_, number);
      add_block(block + "values");
      auto& columns = blocks_.back().columns;
      if (has(block + "items")) {
        for (auto& name : names_in(block + "items")) columns.push_back({std::move(name)});
      }
      for (int level = 0; level < 5 && has(fmt::format("{}items_level{}", block, level)); ++level) {
        const auto names = names_in(fmt::format("{}items_level{}", block, level));
        const auto codes = names_in(fmt::format("{}items_label{}", block, level));
        columns.resize(std::max(columns.size(), codes.size()));
        for (std::size_t column = 0; column < codes.size(); ++column) {
          const double code = number_in(codes[column]).value_or(-1);
          const bool known = code >= 0 && code < static_cast<double>(names.size());
          columns[column].push_back(known ? names[static_cast<std::size_t>(code)] : "");
        }
      }
    }
  }

  std::vector<std::string> names_in(const std::string& array) const {
    const auto& entry = arrays_.entries().find(array);
    if (entry == arrays_.entries().end() || entry->second.shape.size() != 1 ||
        entry->second.shape[0] > limits::columns)
      refuse("the names of its columns could not be read");
    return arrays_.texts(array);
  }

  // DeepLabCut's header rows are known by their number.
  std::string header() const {
    const std::size_t levels = columns_.front().size();
    if (levels == 0 || levels > 4 ||
        std::ranges::any_of(columns_, [&](const auto& name) { return name.size() != levels; }))
      refuse("its header has not 1 to 4 rows");
    const auto captions = split(levels == 4   ? "scorer individuals bodyparts coords"
                                : levels == 3 ? "scorer bodyparts coords"
                                              : "  ",
                                ' ');
    std::string text;
    for (std::size_t level = 0; level < levels; ++level) {
      text += captions[level];
      for (const auto& name : columns_) text += ',' + csv_cell(name[level]);
      text += '\n';
    }
    return text;
  }

  // Empty if the rows are known by something else, such as the paths of images.
  std::vector<std::string> row_numbers() const {
    const auto entry = arrays_.entries().find(index_);
    const bool numbered = entry != arrays_.entries().end() && !entry->second.is_text &&
                          entry->second.shape == std::vector{rows_};
    return numbered ? arrays_.texts(index_) : std::vector<std::string>();
  }

  const ForeignFile& arrays_;
  const InputFile& file_;
  std::string key_;  // with its slash
  std::string index_;
  std::vector<FrameBlock> blocks_;
  std::vector<ColumnName> columns_;
  std::size_t rows_ = 0;
};

}  // namespace

std::vector<ColumnName> names_in_pickle(std::string_view text) {
  std::vector<ColumnName> columns;
  std::map<std::string, std::string, std::less<>> remembered;
  ColumnName name;
  while (!text.empty() && text[0] != '.') {
    const char code = text[0];
    text.remove_prefix(1);
    if (code == 'a') columns.push_back(std::exchange(name, {}));
    if (std::string_view("(lta").find(code) != std::string_view::npos) continue;
    const auto argument = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(argument.size() + 1, text.size()));
    if (code == 'p') {
      if (!name.empty()) remembered.emplace(argument, name.back());
    } else if (const auto known = remembered.find(argument);
               code == 'g' && known != remembered.end()) {
      name.push_back(known->second);
    } else if (code == 'V' || code == 'I') {
      name.push_back(unescaped_name(argument));
    } else if (code == 'S' && argument.size() >= 2) {  // Python 2's, between quotes
      name.emplace_back(argument.substr(1, argument.size() - 2));
    } else {
      return {};
    }
    if (name.size() > 4 || (!name.empty() && name.back().size() > 256)) return {};
  }
  return columns;
}

bool read_pandas_store(const ForeignFile& arrays, const InputFile& file, const Reading& reading,
                       Sink& sink) {
  std::vector<std::string> keys;
  for (const auto& [name, entry] : arrays.entries()) {
    for (const std::string_view mark : {"/table/index", "/block0_values"}) {
      if (name.ends_with(mark)) keys.push_back(name.substr(0, name.size() - mark.size()));
    }
  }
  if (keys.empty()) return false;
  if (keys.size() > 1) {
    fail("{}: it holds several data frames, {}; save each as a file of its own", file.shown(),
         first_few(keys));
  }
  const std::string text = PandasFrame(arrays, file, keys.front() + '/').as_table();
  read_table({.name = file.name, .bytes = text, .place = file.place},
             {reading.options(), reading.layouts(), file.shown()}, sink);
  return true;
}

}  // namespace skelkern
