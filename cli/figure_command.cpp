// `quadlaw figure`.
#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "cli/command.hpp"
#include "cli/interrupts.hpp"
#include "cli/output_folder.hpp"
#include "cli/progress.hpp"
#include "reports/figure_files.hpp"
#include "reports/figure_plots.hpp"
#include "reports/text.hpp"

namespace quadlaw::cli {
namespace {

namespace figures = reports::figures;

figures::Design read_figure_design(const Arguments& arguments) {
  constexpr std::array<std::string_view, 3> numbers{"1", "2", "3"};
  const std::array tiers{name(verify::Tier::paper), name(verify::Tier::quick)};
  return figures::design_figure(
      static_cast<int>(arguments.choice("figure", numbers)) + 1,
      arguments.choice("tier", tiers) == 0 ? verify::Tier::paper : verify::Tier::quick,
      arguments.seed());
}

std::vector<figures::Curve> train_figure(const figures::Design& design) {
  Progress progress("training");
  return figures::train_curves(design, [&](double done) {
    progress.show(done);
    return !interrupted();
  });
}

int reproduce_figure(const Arguments& arguments) {
  const figures::Design design = read_figure_design(arguments);
  require_fresh_folder(arguments);
  catch_interrupts();
  const OutputFolder folder(arguments);
  fmt::print("{}; {}\n", design.title, reports::counted(design.runs.size(), "run"));
  const std::vector<figures::Curve> curves = train_figure(design);
  const RunStatus status = figures::overall_status(design, curves);

  figures::write_tables(folder.path(), design, curves);
  if (status != RunStatus::interrupted) {
    try {
      reports::write_file(folder.path() / "figure.svg", figures::figure_svg(design, curves));
    } catch (const std::runtime_error& error) {
      notice(std::string("figure.svg was not drawn, which needs gnuplot (Debian: gnuplot-nox): ") +
             error.what());
    }
  }
  figures::write_record(folder.path(), design, curves);

  fmt::print("{}", figures::slopes_text(design, curves));
  if (status == RunStatus::interrupted) {
    fmt::print("Interrupted. Wrote the curves so far, and no plot, to {}\n",
               folder.path().string());
    return interrupted_exit_code();
  }
  fmt::print(
      "At finite size a raw slope is not Theorem 1's exponent; `quadlaw exponent` measures that.\n"
      "Wrote the results to {}\n",
      folder.path().string());
  return status == RunStatus::finished ? kDone : kFailed;
}

}  // namespace

Command figure_command() {
  using enum Flag::Kind;
  return {"figure",
          "Rerun one of the paper's three figures",
          "quadlaw figure 1 --tier quick --out figures/1",
          {{"figure", operand, "1|2|3", "as the paper numbers them", true},
           {"out", path, "DIR", "a new or empty folder for the results; required"},
           {"tier", word, "paper|quick", "the paper's sizes take minutes, quick a second [paper]"},
           {"seed", number, "N", "of the runs [1]"}},
          reproduce_figure};
}

}  // namespace quadlaw::cli
