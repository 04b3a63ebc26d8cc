// NumPy's .npy files, for two-dimensional arrays of float32 or float64. They are read and written
// a few megabytes at a time, so a file may be larger than memory.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "quadlaw/matrix.hpp"
#include "quadlaw/trainer.hpp"

namespace quadlaw::reports {

/// Reads versions 1 to 3, in C or Fortran order and either byte order. A file that cannot be used
/// throws std::invalid_argument, which names it and the fault.
class NpyReader {
 public:
  explicit NpyReader(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  Index rows() const { return rows_; }
  Index cols() const { return cols_; }

  /// The whole array, which must be finite.
  Matrix<double> matrix() const;

  /// Reads the file through, so that a bad value is found before any work depends on it.
  void require_finite() const;

  /// The rows as a Trainer's samples.
  Replay replay() const;

 private:
  [[noreturn]] void refuse(const std::string& fault) const;
  std::string read_header();
  void parse_header(const std::string& header);
  void read_bytes(Index offset, Index count, char* bytes) const;
  template <class T>
  Matrix<double> read_as(const Steps& range) const;

  /// A column for each of at least `least` rows from `first` on, and more if they are small.
  Matrix<double> read_chunk(Index first, Index least = 1) const;

  std::filesystem::path path_;
  std::shared_ptr<std::FILE> file_;
  Index data_offset_ = 0;
  Index rows_ = 0;
  Index cols_ = 0;
  Index item_bytes_ = 0;
  bool fortran_order_ = false;
  bool swap_bytes_ = false;
};

/// Version 1, in C order.
void write_npy(const std::filesystem::path& path, const Matrix<double>& matrix,
               Precision precision);

}  // namespace quadlaw::reports
