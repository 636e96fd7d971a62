#include "frame/command.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>
#include <type_traits>

#include "output/console.hpp"
#include "skelkern/resources.hpp"

namespace skelkern::cli {
namespace {

// CLI11's own conversions read `010` as octal and `nan` as a number, and wrap `-1` round.
template <class Number>
Number parse_number(const std::string& option, std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error == std::errc::result_out_of_range) {
    fail<UsageError>("{}: {} is out of range", option, text);
  }
  if (error != std::errc() || end != text.end() || !std::isfinite(static_cast<double>(number))) {
    fail<UsageError>("{}: expected a {}number{}, not '{}'", option,
                     std::is_integral_v<Number> ? "whole " : "",
                     std::is_unsigned_v<Number> ? " of 0 or more" : "", text);
  }
  return number;
}

template <class Value>
constexpr bool is_list = false;
template <class Item>
constexpr bool is_list<std::vector<Item>> = true;

template <class Value>
CLI::Option* bind_variable(CLI::App& parser, const std::string& names, Value* variable,
                           const std::string& help) {
  const std::string name = names.substr(names.rfind(',') + 1);
  const auto store = [variable, name](const std::vector<std::string>& texts) {
    if (std::ranges::any_of(texts, &std::string::empty)) fail<UsageError>("{} is empty", name);
    if constexpr (is_list<Value>) {
      variable->assign(texts.begin(), texts.end());
    } else if constexpr (std::is_arithmetic_v<Value>) {
      *variable = parse_number<Value>(name, texts.back());
    } else {
      *variable = texts.back();
    }
    return true;
  };
  CLI::Option* option = parser.add_option(names, CLI::callback_t(store), help, false);
  if constexpr (is_list<Value>) {
    option->take_all();
    if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
  } else if constexpr (std::is_arithmetic_v<Value>) {
    option->default_function([variable] { return fmt::format("{}", *variable); });
  } else {
    option->default_function([variable] { return std::string(*variable); });
  }
  return option;
}

/// Shows an option as `--name VALUE`, and wraps its help.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    column_width(indent);
    label("Positionals", "Arguments");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool bare = option->get_positional() || option->get_type_name().empty();
    return bare ? "" : " " + option->get_type_name();
  }
  std::string make_option_desc(const CLI::Option* option) const override {
    std::string text = option->get_description();
    if (!option->get_default_str().empty()) text += " [" + option->get_default_str() + "]";
    for (std::size_t start = 0; text.size() - start > width; ++start) {
      const std::size_t space = text.rfind(' ', start + width);
      if (space == std::string::npos || space < start) break;
      text[start = space] = '\n';
    }
    return text;
  }

 private:
  static constexpr std::size_t indent = 30;
  static constexpr std::size_t width = 100 - indent;
};

}  // namespace

Option Option::required() const { return Option(option_->required()); }

Option Option::within(std::pair<double, double> range) const {
  return Option(option_->check([range, name = option_->get_name()](const std::string& text) {
    const auto number = parse_number<double>(name, text);
    if (number >= range.first && number <= range.second) return std::string();
    return fmt::format("expected {} to {}, not {}", range.first, range.second, text);
  }));
}

Option Option::one_of(const std::vector<std::string>& choices) const {
  option_->description(option_->get_description() + ". One of " + joined(choices));
  return Option(option_->check([choices](const std::string& text) {
    if (std::ranges::find(choices, text) != choices.end()) return std::string();
    return fmt::format("expected one of {}, not '{}'", joined(choices), text);
  }));
}

Option Option::comma_separated() const { return Option(option_->delimiter(',')); }
Option Option::show_default() const { return Option(option_->capture_default_str()); }
Option Option::excludes(Option other) const { return Option(option_->excludes(other.option_)); }
Option Option::needs(Option other) const { return Option(option_->needs(other.option_)); }

Command::Command(std::string name, std::string_view summary, std::span<const std::string> arguments)
    : parser_(std::make_unique<CLI::App>(std::string(summary), std::move(name))),
      arguments_(arguments.rbegin(), arguments.rend()) {  // CLI11 takes them from the back
  parser_->formatter(std::make_shared<HelpFormatter>());
  parser_->set_help_flag();
}

Command::~Command() = default;

Option Command::argument(const std::string& name, Variable variable, const std::string& help) {
  return optional_argument(name, variable, help).required();
}

Option Command::optional_argument(const std::string& name, Variable variable,
                                  const std::string& help) {
  return option(name, "", variable, help);
}

Option Command::option(const std::string& names, const std::string& value, Variable variable,
                       const std::string& help) {
  const auto bind = [&](auto* target) { return bind_variable(*parser_, names, target, help); };
  return Option(std::visit(bind, variable)->type_name(value)->group(section_));
}

Option Command::number(const std::string& names, const std::string& value, Variable variable,
                       std::pair<double, double> range, const std::string& help) {
  return option(names, value, variable, help).within(range).show_default();
}

Option Command::flag(const std::string& names, bool* variable, const std::string& help) {
  const auto raise = [variable] { *variable = true; };
  return Option(parser_->add_flag_callback(names, raise, help)->group(section_));
}

void Command::example(std::string_view arguments) {
  examples_ += fmt::format("\n  {} {}", parser_->get_name(), arguments);
}

Job Command::parse() {
  Job job{.run = console_run_options()};
  std::string memory;
  section("General");
  flag("--json", &job.json, "Print the result as JSON");
  option("--threads", "N", &job.run.threads,
         "Use at most N threads [one for each core that is allowed]")
      .within({1, 1024});
  option("--memory", "SIZE", &memory, "Work within SIZE, such as 8G [a safe share of the machine]");
  parser_->set_help_flag("-h,--help", "Print this help")->group(section_);
  if (!examples_.empty()) parser_->footer("Examples:" + examples_);
  try {
    parser_->parse(arguments_);
  } catch (const CLI::CallForHelp&) {
    write_output(parser_->help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    fail<UsageError>("{}\nSee '{} --help'.", error.what(), parser_->get_name());
  }
  if (!memory.empty()) job.run.memory = memory_named(memory);
  return job;
}

std::vector<std::string> Command::paths_read() const {
  std::vector<std::string> paths;
  for (const CLI::Option* option : parser_->get_options()) {
    const bool names_file =
        option->get_positional() || option->get_type_name().find("FILE") != std::string::npos;
    if (!names_file || option->check_lname("output")) continue;
    paths.insert(paths.end(), option->results().begin(), option->results().end());
  }
  return paths;
}

bool Command::given(const std::string& name) const { return parser_->count(name) > 0; }

}  // namespace skelkern::cli
