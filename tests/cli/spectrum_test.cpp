#include <fmt/format.h>

#include <cmath>

#include "reports/files.hpp"
#include "reports/table.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {

class SpectrumFile : public Program {
 protected:
  /// σ_i = scale · i^−0.25 and λ_i = 7 i^−0.5, with d = 12 and r = 9.
  static void write_power_law(double scale, bool reversed = false) {
    std::string csv = "sigma,lambda\n";
    for (int row = 1; row <= 12; ++row) {
      const int i = reversed ? 13 - row : row;
      csv += fmt::format("{},{}\n", scale * std::pow(i, -0.25), i <= 9 ? 7 / std::sqrt(i) : 0);
    }
    reports::write_file("s.csv", csv);
  }

  static double setting(const std::string& folder, const char* key) {
    return read_json(folder + "/run.json").at("config").at(key);
  }

  static void refuses_table(const std::string& csv, const std::vector<std::string>& pieces) {
    reports::write_file("s.csv", csv);
    refuses("run --spectrum s.csv --out out", pieces);
  }
};

TEST_F(SpectrumFile, APowerLawInAFileGivesTheRunOfThatPowerLaw) {
  write_power_law(1);
  for (const std::string algorithm : {"sgd", "stiefel"}) {
    const std::string run = "run --width 4 --noise 3 --algorithm " + algorithm;
    succeeds(run + " --spectrum s.csv --out file");
    succeeds(run + " --alpha 0.5 --beta 0.25 --d 12 --r 9 --out law");
    for (const char* key : {"d", "r", "eta", "steps"}) {
      EXPECT_NEAR(setting("file", key) / setting("law", key), 1, 1e-12) << key;
    }
    EXPECT_NEAR(read_curve("file").back()[2], read_curve("law").back()[2], 1e-9);
    EXPECT_TRUE(read_json("file/run.json").at("config").at("alpha").is_null());
    for (const char* folder : {"file", "law"}) std::filesystem::remove_all(folder);
  }
}

TEST_F(SpectrumFile, TheDefaultsLearnAtAnyScaleAndInAnyOrder) {
  for (const double scale : {1e-4, 1.0, 100.0}) {
    write_power_law(scale, true);
    const Finished result = quadlaw("run --spectrum s.csv --width 8 --beta 1 --out a");
    EXPECT_EQ(result.status, 0);
    expect_in_order(result.err, {"order", "--beta has no effect"});
    EXPECT_LT(read_curve("a").back()[2], 0.4) << scale;
    std::filesystem::remove_all("a");
  }
}

TEST_F(SpectrumFile, EverySpellingOfATableGivesTheSameNumbers) {
  for (const char* csv : {
           "sigma,lambda\n1.125,2\n0.5,-3",
           "\uFEFFSigma;LAMBDA\r\n1,125;2\r\n;\r\n\r\n0,5;−3\r\n",
           "My spectrum, 2024\n\nnote\tlambda\tsigma\n\"a\tb\"\t2\t1.125\n\t-3\t5e-1\n",
           "\"sigma\",\"lambda\",note\r\"1,125\", +2 ,\"two\n\"\"lines\"\"\"\r\"0,5\",-3\r",
           "# sigma lambda\n1.125e+00   2\n# a comment\n  .5 -3\n",
       }) {
    reports::write_file("s.csv", csv);
    for (const auto& table :
         {reports::Table("s.csv", {"sigma", "lambda"}), reports::Table("s.csv")}) {
      EXPECT_THAT(table.numbers("sigma"), testing::ElementsAre(1.125, 0.5)) << csv;
      EXPECT_THAT(table.numbers("lambda"), testing::ElementsAre(2, -3)) << csv;
    }
  }
}

TEST_F(SpectrumFile, AnAmbiguousOrFaultyTableIsRefusedWithItsLine) {
  refuses_table("sigma;lambda\n1;1\n1,234;1\n", {"s.csv line 3", "1,234", "thousands"});
  refuses_table("sigma;lambda\n1.234;0,5\n", {"line 2", "1.234", "thousands"});
  refuses_table("sigma,lambda\n1,1\n\n0,5,0,25\n", {"line 4", "4 cells", "point"});
  refuses_table("sigma,lambda,Sigma\n1,1,1\n", {"line 1", "2 columns", "sigma"});
  refuses_table("sigma,lambda\n1,1\n1,\"1\n", {"line 3", "quote"});
  refuses_table("sigma,lambda\n1,1\n1\n", {"line 3", "lambda", "finite"});
  refuses_table("sigma,lambda\nm²,none\n1,1\n", {"line 2", "m²", "finite"});
  refuses_table("sigma,lambda\n1,nan\n", {"line 2", "nan", "finite"});
  refuses_table("sigma,lambda\n0,1\n", {"line 2", "sigma", "variance"});
  refuses_table("sigma,lambda\n1,-1\n", {"line 2", "lambda", "0 or more"});
  refuses_table("sigma,lambda\n1,0\n", {"s.csv", "no lambda above 0"});
  for (const char* csv : {"", "1,1\n", "sigma,lambda\n"}) {
    refuses_table(csv, {"s.csv", "header", "sigma,lambda"});
  }
  refuses_table("sigma,lamda\n1,1\n", {"line 1", "'lambda'", "lamda"});
  refuses_table(std::string("s\0i\0", 4), {"UTF-8"});
  write_power_law(1);
  refuses("run --spectrum s.csv --d 13 --out out", {"--d", "s.csv", "12"});
  refuses("run --spectrum none.csv --out out", {"none.csv", "does not exist"});
}

}  // namespace quadlaw::cli_test
