// Parses the command line against the list of commands, and turns errors into exit codes.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <stdexcept>

#include "cli/command.hpp"
#include "cli/spelling.hpp"

namespace quadlaw::cli {
namespace {

std::string option_name(const Flag& flag) {
  const bool is_operand = flag.kind == Flag::Kind::operand || flag.kind == Flag::Kind::operands;
  return is_operand ? flag.name : "--" + flag.name;
}

void declare(CLI::App& program, const Command& command) {
  CLI::App* parser = program.add_subcommand(command.name, command.summary);
  parser->footer("Example: " + command.example);
  for (const Flag& flag : command.flags) {
    if (flag.kind == Flag::Kind::toggle) {
      parser->add_flag(option_name(flag))->description(flag.help);
      continue;
    }
    CLI::Option* option = parser->add_option(option_name(flag));
    option->description(flag.help)->type_name(flag.placeholder)->required(flag.required);
    if (flag.kind == Flag::Kind::operands) option->expected(1, -1)->allow_extra_args();
  }
}

/// Refuses the first word that the parser could not place, with the nearest one that it could.
void refuse_strays(const CLI::App& parser, const std::string& kind,
                   const std::vector<std::string>& known) {
  const std::vector<std::string> strays = parser.remaining();
  if (strays.empty()) return;
  const std::string word = strays.front().substr(0, strays.front().find('='));
  throw std::invalid_argument("'" + word + "' is not a " + kind + "; the nearest is '" +
                              nearest(word, known) + "', and --help lists them all");
}

Arguments collect(const CLI::App& parser, const Command& command) {
  Arguments arguments;
  std::vector<std::string> names{"--help"};
  for (const Flag& flag : command.flags) {
    const std::string name = option_name(flag);
    const std::vector<std::string>& values = parser.get_option(name)->results();
    if (flag.kind == Flag::Kind::operands) {
      arguments.operands = values;
    } else if (!values.empty()) {
      arguments.add(flag.name, {values.back(), name});
    }
    if (name != flag.name) names.push_back(name);
  }
  refuse_strays(parser, "flag of `quadlaw " + command.name + "`", names);
  return arguments;
}

int dispatch(int argc, char** argv) {
  CLI::App program(
      "Checks the claims of Yu, Vural, Tong and Erdogdu, \"Feature Learning in\n"
      "High-Dimensions under Structured Covariance: Scaling Laws in Quadratic\n"
      "Networks\", and reruns its SGD.",
      "quadlaw");
  program.set_version_flag("--version", "quadlaw " QUADLAW_VERSION);
  program.allow_extras()->require_subcommand(0, 1);
  program.option_defaults()->take_last();
  program.get_formatter()->column_width(28);
  const std::vector<Command> commands = all_commands();
  std::vector<std::string> names;
  for (const Command& command : commands) {
    declare(program, command);
    names.push_back(command.name);
  }
  program.footer(
      "`quadlaw COMMAND --help` gives a command's flags.\n"
      "Exit codes: 0 done, 1 a check failed or a run diverged, 2 bad input,\n"
      "3 undecided, 128 + signal interrupted.");
  try {
    program.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return program.exit(error) == 0 ? kDone : kBadInput;
  }
  refuse_strays(program, "command", names);
  for (const Command& command : commands) {
    const CLI::App& parser = *program.get_subcommand(command.name);
    if (parser.parsed()) return command.run(collect(parser, command));
  }
  std::fputs(program.help().c_str(), stderr);
  return kBadInput;
}

}  // namespace
}  // namespace quadlaw::cli

int main(int argc, char** argv) {
  using namespace quadlaw::cli;
  // A log shows each line as it comes, and a failure to write one is noticed.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  try {
    return dispatch(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "quadlaw: %s\n", error.what());
    return dynamic_cast<const std::invalid_argument*>(&error) ? kBadInput : kFailed;
  }
}
