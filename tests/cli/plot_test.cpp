#include "reports/plot.hpp"

#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

using Plot = Program;

TEST_F(Plot, NamesAreShownAsTextAndNeverRunOrRendered) {
  const std::string name = "<b>\"x\"</b> it's `touch ran` a_b\n";
  const std::string svg = reports::plot_svg(
      {name, name, name, {{name, reports::Series::Style::measured, {{0, 1}, {1, 2}, {3, 4}}}}});
  EXPECT_THAT(svg, HasSubstr("it's `touch ran` a_b"));
  EXPECT_THAT(svg, Not(HasSubstr("<b>")));
  EXPECT_FALSE(std::filesystem::exists("ran"));
}

}  // namespace quadlaw::cli_test
