// Runs the real program in a scratch folder.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "reports/process.hpp"

namespace quadlaw::cli_test {

using nlohmann::json;
using reports::Finished;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> split(const std::string& text, char separator);

/// Expects each piece in the text, in this order.
void expect_in_order(const std::string& text, const std::vector<std::string>& pieces);

void expect_fits_the_terminal(const std::string& text);

/// Polls until the condition holds, and fails the test if it never does.
void wait_until(const std::function<bool()>& condition);

/// Each test works in a new folder of its own.
class Program : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// The arguments are separated by spaces. `launcher` is a command that runs the program.
  static reports::Process start(const std::string& arguments,
                                std::vector<std::string> launcher = {});
  static Finished quadlaw(const std::string& arguments) { return start(arguments).wait(); }

  /// Expects exit 0, and returns standard output.
  static std::string succeeds(const std::string& arguments);

  /// Expects exit 2, a message with these pieces in order, and no folder named `out`.
  static void refuses(const std::string& arguments, const std::vector<std::string>& pieces);

  static std::string read(const std::filesystem::path& path);
  static json read_json(const std::filesystem::path& path) { return json::parse(read(path)); }

  /// The rows under the header of `folder`/trajectory.csv.
  static std::vector<std::vector<double>> read_curve(const std::filesystem::path& folder);

 private:
  std::filesystem::path home_ = std::filesystem::current_path();
  std::string scratch_ = std::filesystem::temp_directory_path() / "quadlaw-test-XXXXXX";
};

}  // namespace quadlaw::cli_test
