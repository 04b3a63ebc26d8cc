#include <cmath>
#include <csignal>
#include <map>

#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

class Figure : public Program {
 protected:
  /// A row of a CSV file: its run, and the cells that are numbers, by column.
  struct Row {
    std::string run;
    std::map<std::string, double> numbers;

    double operator[](const std::string& column) const { return numbers.at(column); }
  };

  static std::vector<Row> table(const std::string& path) {
    const std::vector<std::string> lines = split(read(path), '\n');
    const std::vector<std::string> header = split(lines.at(0), ',');
    std::vector<Row> rows;
    for (std::size_t i = 1; i < lines.size(); ++i) {
      const std::vector<std::string> cells = split(lines[i], ',');
      rows.push_back({cells.at(0), {}});
      for (std::size_t k = 1; k < cells.size(); ++k) {
        if (cells[k].empty() || header.at(k) == "status") continue;
        rows.back().numbers[header[k]] = std::stod(cells[k]);
      }
    }
    return rows;
  }

  static std::vector<Row> curve(const std::string& run) {
    std::vector<Row> rows = table("a/curves.csv");
    std::erase_if(rows, [&](const Row& row) { return row.run != run; });
    return rows;
  }

  static double last_risk(const std::string& run) {
    const std::vector<Row> rows = curve(run);
    return rows.at(rows.size() - 1)["excess_risk"];
  }
};

TEST_F(Figure, OneHasTwelveRunsThatLearnAndFollowTheirFlows) {
  expect_fits_the_terminal(succeeds("figure 1 --tier quick --out a"));
  const json record = read_json("a/figure.json");
  EXPECT_EQ(record.at("format_version"), 1);
  EXPECT_EQ(record.at("tier"), "quick");
  EXPECT_EQ(record.at("status"), "finished");
  const std::vector<Row> slopes = table("a/slopes.csv");
  ASSERT_EQ(slopes.size(), 12);
  for (const Row& row : slopes) {
    SCOPED_TRACE(row.run);
    EXPECT_GT(curve(row.run).at(0)["excess_risk"], 0.9);
    EXPECT_LT(last_risk(row.run), 0.3);
    EXPECT_LT(row["flow_gap"], 0.1);
    EXPECT_NEAR(row["fitted_slope"], row["flow_slope"], 0.08);
    EXPECT_NEAR(row["predicted_slope"], 0.4 / (0.7 + row["beta"]), 1e-6);
  }
  expect_in_order(read("a/figure.svg"), {"reduced size", "population flow", "Theorem 1: −0.500",
                                         "Theorem 1: −0.308", "(b)"});
}

TEST_F(Figure, TwoShowsSgdDivergingAtAStepThatStiefelSurvives) {
  succeeds("figure 2 --tier quick --out a");
  const json record = read_json("a/figure.json");
  std::map<std::string, json> runs;
  for (const json& run : record.at("runs")) {
    runs[run.at("name")] = run;
    EXPECT_EQ(run.at("status"), run.at("name") == "sgd-large" ? "diverged" : "finished");
  }
  EXPECT_EQ(runs["sgd-large"]["config"].at("eta"), runs["stiefel-large"]["config"].at("eta"));
  EXPECT_LT(last_risk("stiefel-large"), 0.85);
  EXPECT_LT(last_risk("stiefel-small"), 0.3);
  EXPECT_LT(last_risk("sgd-small"), 0.3);
  // The two starts have one span, so only aligned risks agree there.
  EXPECT_NEAR(curve("sgd-small").at(0)["excess_risk"], curve("stiefel-small").at(0)["excess_risk"],
              1e-5);
  const std::vector<Row> slopes = table("a/slopes.csv");
  EXPECT_LT(slopes.at(0)["flow_gap"], 0.1);
  EXPECT_FALSE(slopes.at(3).numbers.contains("fitted_slope"));
  EXPECT_THAT(read("a/figure.svg"),
              HasSubstr("diverged at step " + runs["sgd-large"].at("steps").dump()));
}

TEST_F(Figure, ThreeLearnsSquaredReluBesideTheQuadraticFlow) {
  succeeds("figure 3 --tier quick --seed 7 --out a");
  const json runs = read_json("a/figure.json").at("runs");
  ASSERT_EQ(runs.size(), 2);
  for (const json& run : runs) {
    EXPECT_EQ(run.at("config").at("activation"), "relu2");
    EXPECT_EQ(run.at("config").at("seed"), 7);
    EXPECT_LT(last_risk(run.at("name")), 0.2);
    // He₂ carries 1/2 of the variance of max(u, 0)², which is 5/4.
    EXPECT_NEAR(curve(run.at("name")).at(0)["flow_risk"], 0.4, 0.02);
  }
  EXPECT_THAT(read("a/figure.svg"), HasSubstr("quadratic model"));

  // The slope in the table is that of the curve in its window.
  const Row fit = table("a/slopes.csv").at(0);
  double n = 0, x = 0, y = 0, xx = 0, xy = 0;
  for (const Row& row : curve(fit.run)) {
    if (row["step"] < fit["first_step"] || row["step"] > fit["last_step"]) continue;
    const double u = std::log(row["compute"]);
    const double v = std::log(row["excess_risk"]);
    n += 1, x += u, y += v, xx += u * u, xy += u * v;
  }
  EXPECT_NEAR(fit["fitted_slope"], (x * y - n * xy) / (n * xx - x * x), 1e-5);
}

TEST_F(Figure, ThePapersSizesAreTheDefaultAndAnInterruptLeavesNoPlot) {
  reports::Process process = start("figure 1 --out a");
  wait_until([] { return std::filesystem::exists("a"); });
  kill(process.id(), SIGINT);
  EXPECT_EQ(process.wait().status, 128 + SIGINT);
  const json record = read_json("a/figure.json");
  EXPECT_EQ(record.at("status"), "interrupted");
  EXPECT_EQ(record.at("runs").at(11).at("config").at("d"), 2048);
  EXPECT_EQ(record.at("runs").at(11).at("config").at("width"), 215);
  EXPECT_FALSE(std::filesystem::exists("a/figure.svg"));
  refuses("figure 1 --out a", {"--out", "nothing is overwritten"});
}

TEST_F(Figure, AMissingGnuplotCostsOnlyThePlot) {
  const Finished result = start("figure 3 --tier quick --out a", {"env", "PATH=none"}).wait();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("figure.svg was not drawn"));
  EXPECT_EQ(table("a/slopes.csv").size(), 2);
}

TEST_F(Figure, BadInputIsNamed) {
  refuses("figure --out out", {"figure", "required"});
  refuses("figure 4 --out out", {"'4'", "1 or 2 or 3"});
  refuses("figure 1", {"--out"});
  refuses("figure 1 --tier full --out out", {"--tier", "paper or quick"});
  refuses("figure 1 --seed -1 --out out", {"--seed"});
}

}  // namespace quadlaw::cli_test
