#include "cli/command.hpp"

namespace quadlaw::cli {

Command claims_command();
Command verify_command();
Command predict_command();
Command run_command();
Command exponent_command();
Command sweep_command();
Command figure_command();
Command fit_command();
Command report_command();
Command baseline_command();

std::vector<Command> all_commands() {
  return {claims_command(),   verify_command(),  predict_command(), run_command(),
          exponent_command(), sweep_command(),   figure_command(),  fit_command(),
          report_command(),   baseline_command()};
}

}  // namespace quadlaw::cli
