#include <map>

#include "frame/process.hpp"
#include "frame/verb.hpp"

namespace skelkern::cli {

#include "verbs.inc"  // `verbs`, made by the build from the names of the files in verbs/

namespace {

void print_overview() {
  say("Recognises human actions from skeleton sequences.\n"
      "Usage: skelkern COMMAND [OPTIONS]\n\nCommands:");
  Table commands("ll");
  for (const auto& [name, verb] : verbs) commands.add({name, std::string(verb->summary)});
  commands.print("  ");
  say("\nExamples:\n"
      "  skelkern demo\n"
      "  skelkern evaluate recordings/ --report report.html\n"
      "  skelkern train recordings/ -o model.h5\n"
      "  skelkern predict model.h5 new_clip.csv\n\n"
      "'skelkern COMMAND --help' gives a command's options, and 'skelkern --version' the version.");
}

void run_verb(const std::string& name, std::span<const std::string> arguments) {
  if (const auto found = verbs.find(name); found != verbs.end()) {
    Command command("skelkern " + name, found->second->summary, arguments);
    return found->second->run(command);
  }
  std::vector<std::string> names;
  for (const auto& verb : verbs) names.push_back(verb.first);
  fail<UsageError>("expected a command first, not '{}'. The commands are {}.", name, joined(names));
}

void dispatch(std::span<const std::string> arguments) {
  if (arguments.empty()) {
    print_overview();
    fail<UsageError>("expected a command");
  }
  const std::string& first = arguments.front();
  if (first == "--version") {
    say("skelkern {}", SKELKERN_VERSION);
  } else if (first != "help" && first != "--help" && first != "-h") {
    run_verb(first, arguments.subspan(1));
  } else if (arguments.size() > 1) {
    run_verb(arguments[1], std::vector<std::string>{"--help"});
  } else {
    print_overview();
  }
}

}  // namespace
}  // namespace skelkern::cli

int main(int argc, char** argv) {
  return skelkern::cli::run_program(argc, argv, skelkern::cli::dispatch);
}
