#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "output/text.hpp"
#include "skelkern/run_options.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace skelkern::cli {

/// Further rules for an option that has just been declared.
class Option {
 public:
  explicit Option(CLI::Option* option) : option_(option) {}

  Option required() const;
  Option within(std::pair<double, double> range) const;
  Option one_of(const std::vector<std::string>& choices) const;
  /// A list that is written `1,3,5`.
  Option comma_separated() const;
  /// Shows the variable's present value in the help.
  Option show_default() const;
  Option excludes(Option other) const;
  Option needs(Option other) const;

 private:
  CLI::Option* option_;
};

/// What every command is told: --threads, --memory and --json. `run` reports to the console.
struct Job {
  RunOptions run{};
  bool json = false;
};

/// Thrown by Command::parse once it has printed the help. It ends the program with success.
struct HelpShown {};

/// The arguments of one command. It keeps CLI11, which is slow to compile, to one source file.
class Command {
 public:
  using Variable = std::variant<std::string*, std::filesystem::path*, int*, std::uint64_t*, double*,
                                std::vector<std::string>*, std::vector<std::filesystem::path>*>;

  Command(std::string name, std::string_view summary, std::span<const std::string> arguments);
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  ~Command();

  /// A required positional argument, such as `DATA`. A list takes all that remain.
  Option argument(const std::string& name, Variable variable, const std::string& help);
  Option optional_argument(const std::string& name, Variable variable, const std::string& help);
  /// `names` is like `-o,--output`, and `value` like `FILE`. A list's option may be repeated.
  Option option(const std::string& names, const std::string& value, Variable variable,
                const std::string& help);
  /// An option for a number within a range, whose present value the help shows as its default.
  Option number(const std::string& names, const std::string& value, Variable variable,
                std::pair<double, double> range, const std::string& help);
  Option flag(const std::string& names, bool* variable, const std::string& help);
  /// The heading of the options declared from here on.
  void section(std::string heading) { section_ = std::move(heading); }
  /// A line of the help's examples: the arguments, after the command's own name.
  void example(std::string_view arguments);

  /// Fills the variables. Throws UsageError or HelpShown.
  Job parse();
  /// Whether the user gave an option, such as `--seed`.
  bool given(const std::string& name) const;
  /// What the user gave for the arguments and options that name something to read.
  std::vector<std::string> paths_read() const;

 private:
  std::unique_ptr<CLI::App> parser_;
  std::vector<std::string> arguments_;
  std::string section_ = "Options";
  std::string examples_;
};

}  // namespace skelkern::cli
