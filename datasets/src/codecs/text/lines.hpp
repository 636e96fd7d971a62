#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "base/fail.hpp"
#include "codecs/files/input_file.hpp"
#include "codecs/text/encoding.hpp"

namespace skelkern {

/// The lines of a text file, with errors that name file and line. The file must outlive it.
class Lines {
 public:
  explicit Lines(const InputFile& file);
  Lines(const Lines&) = delete;
  Lines& operator=(const Lines&) = delete;
  ~Lines() = default;

  /// Moves to the next line that is not blank; false at the end.
  bool next();
  bool next_even_if_blank();
  /// As next(), but the file must go on: "the file ends here; expected `what`".
  void expect(std::string_view what);
  /// Without its line ending.
  std::string_view line() const { return line_; }
  std::size_t number() const { return number_; }
  /// The text after this line.
  std::string_view rest() const { return rest_; }

  /// The line as exactly `values.size()` numbers, between blanks or as a spreadsheet saves them.
  /// NaN and the infinities are numbers here.
  void numbers(std::span<double> values, std::string_view what) const {
    numbers_in(line_, values, what);
  }
  /// The same for a part of the line.
  void numbers_in(std::string_view part, std::span<double> values, std::string_view what) const;
  /// next(), then numbers(). It is several times as fast for rows that C's `%f` wrote.
  bool next_numbers(std::span<double> values, std::string_view what);
  /// A value from this line as a whole number in [low, high].
  long whole(double value, long low, long high, std::string_view what) const;

  const InputFile& file() const { return file_; }
  /// `file:line`.
  std::string where() const;
  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) const {
    skelkern::fail("{}: {}", where(), fmt::format(message, std::forward<Args>(args)...));
  }

 private:
  void untidy_numbers(std::string_view part, std::span<double> values, std::string_view what) const;

  const InputFile& file_;
  std::string storage_;
  std::string_view rest_;
  std::string_view line_;
  std::size_t number_ = 0;
  char ending_ = '\n';
};

}  // namespace skelkern
