#include <fmt/format.h>

#include <cmath>

#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

class Fit : public Program {
 protected:
  /// 3t^−0.5 + 0.01 at t = 0, …, 200. In `row`, {0} is t and {1} is the curve.
  static std::string table(const std::string& header, const std::string& row, double unit = 1) {
    std::string text = header;
    for (int t = 0; t <= 200; ++t) {
      text += fmt::format(fmt::runtime(row), t, unit * (t == 0 ? 9 : 3 / std::sqrt(t) + 0.01));
    }
    return text;
  }

  static json fitted(const std::string& text, const std::string& flags = "") {
    reports::write_file("curve.csv", text);
    expect_fits_the_terminal(succeeds("fit curve.csv --json fit.json" + flags));
    return read_json("fit.json");
  }
};

TEST_F(Fit, GivesTheExponentTheFloorAndTheWindowInAnyUnit) {
  for (const double unit : {1.0, 1e-6}) {
    const json fit = fitted(table("step,loss\n", "{},{}\n", unit));
    EXPECT_NEAR(fit.at("exponent"), 0.5, 1e-6);
    EXPECT_LT(fit.at("interval").at(0), 0.5);
    EXPECT_GT(fit.at("interval").at(1), 0.5);
    EXPECT_NEAR(fit.at("floor").get<double>() / unit, 0.01, 1e-6);
    EXPECT_EQ(fit.at("window"), json({1, 200}));
    EXPECT_NEAR(fit.at("local_slope").at(10).at("slope"), 0.49, 0.01);
    EXPECT_TRUE(fit.at("prediction").is_null());
  }
  EXPECT_EQ(fitted(read("curve.csv"), " --from 10 --to 150").at("window"), json({10, 150}));
}

TEST_F(Fit, FindsTheColumnsOfPandasDashboardsAndSpreadsheets) {
  const std::vector<std::pair<std::string, std::string>> layouts{
      {",step,loss\n", "{0},{0},{1}\n"},
      {"loss,params\n", "{1},{0}\n"},
      {"Unnamed: 0,n,error\n", "7,{0},{1}\n"},
      {"Wall time,Step,Value\n", "1700000000.5,{0},{1}\n"},
      {"\"Step\",\"run - mse\",\"run - mse__MIN\",\"run - mse__MAX\"\n",
       "\"{0}\",\"{1}\",\"0\",\"9\"\n"},
      {"epoch,lr,train_loss,step\n", "0,0.1,,{0}\n0,,{1},{0}\n0,,NaN,{0}\n"},
      {"\uFEFFMy run\r\n\r\nLOSS;Iteration\r\n", "{1};{0}\r\n;\r\n"},
      {"# t y\n", "{0}  {1}\n"}};
  for (const auto& [header, row] : layouts) {
    EXPECT_NEAR(fitted(table(header, row)).at("exponent"), 0.5, 1e-6) << header;
  }
  std::string german = table("Schritt;Fehler\n", "{};{}\n");
  std::ranges::replace(german, '.', ',');
  EXPECT_NEAR(fitted(german).at("exponent"), 0.5, 1e-6);
}

TEST_F(Fit, AnUnclearChoiceOrABadCellIsNamed) {
  EXPECT_EQ(fitted(table("step,train_loss,val_loss\n", "{0},1,{1}\n"), " --y VAL_loss").at("x"),
            "step");
  refuses("fit curve.csv", {"curve.csv", "'train_loss', 'val_loss'", "--y"});
  refuses("fit curve.csv --y los", {"line 1", "'los'", "train_loss"});
  refuses("fit curve.csv --y val_loss --from 9 --to 3", {"--to", "--from"});
  refuses("fit curve.csv --y val_loss --json ./curve.csv", {"--json", "an input"});
  reports::write_file("curve.csv", table("a,b,c\n", "{0},{0},{1}\n"));
  refuses("fit curve.csv", {"'a', 'b', 'c'", "--x"});
  reports::write_file("curve.csv", "step,loss\n1,2\n2,two\n");
  refuses("fit curve.csv", {"line 3", "'two'"});
  std::filesystem::resize_file("curve.csv", 600'000'000);
  refuses("fit curve.csv", {"500 MB"});
  refuses("fit none.csv", {"none.csv", "does not exist"});
  refuses("fit", {"FILE"});
}

TEST_F(Fit, EpochsAndRowNumbersFromZeroAreCountedFromOne) {
  for (std::string text : {"epoch,loss\n", ",loss\n"}) {
    for (int n = 0; n < 30; ++n) text += fmt::format("{},{}\n", n, 3 / std::sqrt(n + 1) + 0.01);
    const json fit = fitted(text + "30,inf\n");
    EXPECT_NEAR(fit.at("exponent"), 0.5, 1e-6);
    EXPECT_EQ(fit.at("window"), json({1, 30}));
  }
}

TEST_F(Fit, CurvesThatShareAColumnAreNeverPooledUnasked) {
  const std::string rows = "{0},loss,{1}\n{0},norm,7\n";
  EXPECT_NEAR(fitted(table("step,tag,value\n", rows), " --where tag=loss").at("exponent"), 0.5,
              1e-6);
  refuses("fit curve.csv", {"'tag'", "2 curves", "--where 'tag=loss'", "--by"});
  refuses("fit curve.csv --where tag=Loss", {"no row has 'Loss'"});
  refuses("fit curve.csv --where tag", {"--where", "COLUMN=VALUE"});

  const std::string twice = "{0},1,{1}\n{0},2,{1}\n";
  EXPECT_EQ(fitted(table("step,Seed,loss\n", twice)).at("curves"), 2);
  EXPECT_EQ(fitted(table("step,run,loss\n", twice), " --by run").at("curves"), 2);
  refuses("fit curve.csv ./curve.csv --by run", {"twice"});

  reports::write_file("a.csv", table("step,loss\n", "{},{}\n") + "900,0.11\n");
  reports::write_file("b.csv", table("step,val_loss\n", "{},{}\n"));
  refuses("fit a.csv b.csv", {"'loss'", "'val_loss'", "same columns"});
  EXPECT_THAT(quadlaw("fit a.csv --from 1e9").err, HasSubstr("ends at 900"));
  reports::write_file("b.csv", table("step,loss\n", "{},{}\n"));
  EXPECT_THAT(quadlaw("fit a.csv b.csv").err, HasSubstr("between 200 and 900"));
}

TEST_F(Fit, ThreePointsOrAFlatLineAreUndecided) {
  for (const std::string& text :
       {std::string("t,y\n1,3\n2,2\n3,1.7\n"), table("t,y\n", "{0},2\n")}) {
    reports::write_file("curve.csv", text);
    const Finished result = quadlaw("fit curve.csv --json fit.json --plot fit.svg");
    EXPECT_EQ(result.status, 3) << result.err;
    EXPECT_THAT(result.out, HasSubstr("Undecided"));
    EXPECT_EQ(read_json("fit.json").at("verdict"), "undecided");
    EXPECT_TRUE(read_json("fit.json").at("exponent").is_null());
  }
}

TEST_F(Fit, AColumnsNameStaysTextInThePlot) {
  fitted(table("\"`touch ran`\",\"<b>\"\"x\"\"</b>\"\n", "{},{}\n"), " --plot fit.svg");
  expect_in_order(read("fit.svg"), {"&lt;b>", "`touch ran`", "p = 0.500"});
  EXPECT_FALSE(std::filesystem::exists("ran"));
}

TEST_F(Fit, OurOwnSeedsAreSetBesideTheirFlows) {
  for (const std::string algorithm : {"sgd", "stiefel"}) {
    const std::string run = "run --d 96 --width 12 --alpha 0.8 --beta 0.2 --algorithm " + algorithm;
    succeeds(fmt::format("{} --seed 1 --out {}1", run, algorithm));
    succeeds(fmt::format("{} --seed 2 --out {}2", run, algorithm));
    const Finished result = quadlaw(
        fmt::format("fit {0}1 {0}2/trajectory.csv --x time --from 5 --json fit.json --plot fit.svg",
                    algorithm));
    expect_in_order(result.out, {"2 curves", "exponent", "its flow", "Theorem 1", "0.8333"});
    const json fit = read_json("fit.json");
    EXPECT_GT(fit.at("prediction").at("flow_exponent"), fit.at("interval").at(0));
    EXPECT_LT(fit.at("prediction").at("flow_exponent"), fit.at("interval").at(1));
  }
  refuses("fit sgd1 stiefel2", {"algorithm", "seeds of one experiment"});
  std::filesystem::copy("sgd1", "copy");
  refuses("fit sgd1 copy", {"each seed once"});
  refuses("fit sgd1 --json sgd1/run.json", {"--json", "an input"});
  refuses("fit sgd1 --plot fit.png", {"--plot", ".svg"});
  EXPECT_THAT(quadlaw("fit sgd1 --y matrix_error --from 5000").out, HasSubstr("nothing, since"));
}

}  // namespace quadlaw::cli_test
