#include "tests/cli/program.hpp"

#include <chrono>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

#include "reports/text.hpp"

namespace quadlaw::cli_test {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

void expect_in_order(const std::string& text, const std::vector<std::string>& pieces) {
  std::size_t from = 0;
  for (const std::string& piece : pieces) {
    from = text.find(piece, from);
    ASSERT_NE(from, std::string::npos) << "'" << piece << "' is missing or early in:\n"
                                       << text.substr(0, 4000);
    from += piece.size();
  }
}

void expect_fits_the_terminal(const std::string& text) {
  for (const std::string& line : split(text, '\n')) EXPECT_LE(reports::columns(line), 100) << line;
}

void wait_until(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 12000; ++tries) {
    if (condition()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  ADD_FAILURE() << "what the test waits for never came";
}

void Program::SetUp() {
  ASSERT_NE(mkdtemp(scratch_.data()), nullptr);
  std::filesystem::current_path(scratch_);
}

void Program::TearDown() {
  std::filesystem::current_path(home_);
  std::filesystem::remove_all(scratch_);
}

reports::Process Program::start(const std::string& arguments, std::vector<std::string> launcher) {
  launcher.emplace_back(QUADLAW_PROGRAM);
  for (const std::string& word : split(arguments, ' ')) launcher.push_back(word);
  return reports::Process(launcher);
}

std::string Program::succeeds(const std::string& arguments) {
  const Finished result = quadlaw(arguments);
  EXPECT_EQ(result.status, 0) << arguments << '\n' << result.out << result.err;
  return result.out;
}

void Program::refuses(const std::string& arguments, const std::vector<std::string>& pieces) {
  SCOPED_TRACE(arguments);
  const Finished result = quadlaw(arguments);
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out, "");
  expect_in_order(result.err, pieces);
  EXPECT_FALSE(std::filesystem::exists("out"));
}

std::string Program::read(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  EXPECT_TRUE(file.is_open()) << path;
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::vector<std::vector<double>> Program::read_curve(const std::filesystem::path& folder) {
  const std::vector<std::string> lines = split(read(folder / "trajectory.csv"), '\n');
  EXPECT_THAT(lines.at(0), testing::StartsWith("step,time,excess_risk"));
  std::vector<std::vector<double>> rows(lines.size() - 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const std::string& cell : split(lines[i + 1], ',')) rows[i].push_back(std::stod(cell));
  }
  return rows;
}

}  // namespace quadlaw::cli_test
