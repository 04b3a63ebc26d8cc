// The .npy files here are made and read byte by byte, apart from the program's reader and writer.
#include <fmt/format.h>

#include <algorithm>

#include "quadlaw/random.hpp"
#include "quadlaw/risk.hpp"
#include "quadlaw/sgd.hpp"
#include "quadlaw/stiefel.hpp"
#include "reports/files.hpp"
#include "tests/cli/program.hpp"

namespace quadlaw::cli_test {
namespace {

using Dense = Matrix<double>;

struct Layout {
  std::string type = "<f8";
  bool fortran = false;
  char version = 1;
};

std::string npy_header(const std::string& shape, const Layout& layout = {}) {
  const std::string dictionary =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}}}\n", layout.type,
                  layout.fortran ? "True" : "False", shape);
  std::string start = std::string("\x93NUMPY") + layout.version + '\0';
  start += static_cast<char>(dictionary.size());
  return start + std::string(layout.version == 1 ? 1 : 3, '\0') + dictionary;
}

std::string npy_bytes(const Dense& matrix, const Layout& layout = {}) {
  std::string bytes = npy_header(fmt::format("({}, {})", matrix.rows(), matrix.cols()), layout);
  const Dense ordered = layout.fortran ? matrix : Dense(matrix.transpose());
  for (Index i = 0; i < ordered.size(); ++i) {
    const double wide = ordered(i);
    const auto narrow = static_cast<float>(wide);
    std::string item = layout.type[2] == '8'
                           ? std::string(reinterpret_cast<const char*>(&wide), 8)
                           : std::string(reinterpret_cast<const char*>(&narrow), 4);
    if (layout.type[0] == '>') std::ranges::reverse(item);
    bytes += item;
  }
  return bytes;
}

}  // namespace

class Replay : public Program {
 protected:
  void SetUp() override {
    Program::SetUp();
    save();
  }

  void save(const Layout& layout = {}) const {
    reports::write_file("w.npy", npy_bytes(start_, layout));
    reports::write_file("s.npy", npy_bytes(samples_.transpose(), layout));
  }

  /// The 7 × 3 weights after a replay with these flags too.
  static Dense replayed(const std::string& flags) {
    std::filesystem::remove_all("a");
    succeeds("run --initial-weights w.npy --samples s.npy --eta 0.01 --out a " + flags);
    const std::string bytes = read("a/weights.npy");
    EXPECT_THAT(bytes, HasSubstr("{'descr': '<f8', 'fortran_order': False, 'shape': (7, 3), }"));
    Dense transposed(3, 7);
    EXPECT_EQ(bytes.size(), 128 + 21 * sizeof(double));
    bytes.copy(reinterpret_cast<char*>(transposed.data()), 21 * sizeof(double), 128);
    return transposed.transpose();
  }

  Student<Dense> literal_sgd(Index steps) const {
    Student<Dense> student{start_, 0, 3};
    for (Index t = 0; t < steps; ++t) {
      student = sgd_step(student, sample_at(samples_, t), {0.01, 0.05});
    }
    return student;
  }

  Spectrum<double> spectrum_ = power_law_spectrum({0.35, 0.35, 7, 7});
  Dense start_ = haar_weights(7, 3, 5);
  Dense samples_ = draw_samples(spectrum_, 0.1, 6, {0, 101});
};

TEST_F(Replay, SgdFollowsTheLiteralStepWithSizesFromTheFiles) {
  const Student<Dense> student = literal_sgd(101);
  ASSERT_GT((student.weights - start_).norm(), 0.1);
  EXPECT_LT((replayed("--delta 0.05") - student.weights).norm(), 1e-12);
  const json run = read_json("a/run.json");
  EXPECT_EQ(run.at("steps"), 101);
  EXPECT_NEAR(run.at("bias"), student.bias, 1e-12);
  EXPECT_NEAR(run.at("excess_risk"), excess_risk(spectrum_.teacher(), student), 1e-12);
  EXPECT_LT((replayed("--delta 0.05 --steps 33") - literal_sgd(33).weights).norm(), 1e-12);
}

TEST_F(Replay, StiefelSgdFollowsTheLiteralStep) {
  Dense weights = start_;
  for (Index t = 0; t < 101; ++t) weights = stiefel_step(weights, sample_at(samples_, t), 0.01);
  ASSERT_GT((weights - start_).norm(), 0.1);
  EXPECT_LT((replayed("--algorithm stiefel") - weights).norm(), 1e-12);
}

TEST_F(Replay, EveryLayoutOfTheFilesGivesTheSameRun) {
  const Dense expected = literal_sgd(101).weights;
  for (const Layout& layout : {Layout{"<f8", true, 2}, Layout{">f8", false, 3},
                               Layout{"<f4", false, 1}, Layout{">f4", true, 1}}) {
    save(layout);
    EXPECT_LT((replayed("--delta 0.05") - expected).norm(), layout.type[2] == '8' ? 1e-12 : 1e-5);
  }
}

TEST_F(Replay, AFileOfManyChunksRepeatsTheRunThatDrewItsSamples) {
  const Dense drawn = draw_samples(power_law_spectrum({0.35, 0.35, 999, 999}), 0, 1, {0, 1200});
  const std::string run = "run --d 999 --width 2 --steps 1200 --eta 1e-3 ";
  succeeds(run + "--out drawn");
  for (const bool fortran : {false, true}) {
    reports::write_file("s.npy", npy_bytes(drawn.transpose(), {.fortran = fortran}));
    succeeds(run + "--samples s.npy --out given");
    EXPECT_NEAR(read_curve("given").back()[2], read_curve("drawn").back()[2], 1e-10);
    std::filesystem::remove_all("given");
  }
}

TEST_F(Replay, SizesThatDisagreeAreNamed) {
  refuses("run --out out --initial-weights w.npy --d 8", {"--d", "8", "w.npy", "7"});
  refuses("run --out out --initial-weights w.npy --width 4", {"--width", "4", "w.npy", "3"});
  refuses("run --out out --samples s.npy --steps 102", {"--steps", "s.npy", "101 rows"});
  refuses("run --out out --initial-weights w.npy --samples w.npy", {"d of w.npy", "7", "is 2"});
}

TEST_F(Replay, StiefelSgdRefusesWeightsThatAreNotOrthonormal) {
  start_ *= 2;
  save();
  refuses("run --out out --algorithm stiefel --initial-weights w.npy", {"w.npy", "orthonormal"});
}

TEST_F(Replay, ADamagedFileIsRefusedByNameBeforeAnyTraining) {
  const auto refuses_bytes = [](const std::string& bytes, const std::string& fault) {
    reports::write_file("bad.npy", bytes);
    refuses("run --out out --samples bad.npy", {"bad.npy", fault});
  };
  const std::string good = read("s.npy");
  refuses_bytes(good.substr(0, good.size() - 1), "truncated");
  refuses_bytes(good.substr(0, 20), "truncated");
  refuses_bytes(npy_header("(999999999999999999, 999999999999999999)"), "truncated");
  refuses_bytes("", "not a .npy file");
  refuses_bytes("1,2,3\n4,5,6\n", "not a .npy file");
  refuses_bytes(good.substr(0, 12) + "xxxxx" + good.substr(17), "damaged header");
  refuses_bytes(npy_header("(2, 2)", {"<i8"}), "<i8");
  for (const char* shape : {"(5,)", "(2,2,2)", "(0,3)", "()"}) {
    refuses_bytes(npy_header(shape), shape);
  }
  refuses_bytes(npy_bytes(Dense::Ones(3, 1)), "x and then y");
  samples_(2, 100) = std::nan("");
  refuses_bytes(npy_bytes(samples_.transpose()), "nan at [100, 2]");
  refuses("run --out out --samples none.npy", {"none.npy", "does not exist"});
}

}  // namespace quadlaw::cli_test
