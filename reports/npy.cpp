#include "reports/npy.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include "reports/files.hpp"

namespace quadlaw::reports {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr char kNativeOrder = std::endian::native == std::endian::little ? '<' : '>';
constexpr Index kChunkItems = Index{1} << 19;
constexpr Index kLongestHeader = Index{1} << 20;

Index rows_per_chunk(Index cols) { return std::max<Index>(1, kChunkItems / cols); }

/// What follows the key in the header's Python dictionary, or nothing.
std::string header_entry(std::string header, const std::string& key) {
  std::erase(header, ' ');
  std::ranges::replace(header, '"', '\'');
  const std::size_t start = header.find("'" + key + "':");
  return start == std::string::npos ? "" : header.substr(start + key.size() + 3);
}

template <class T>
void write_rows(AtomicFile& file, const Matrix<double>& matrix) {
  const Index chunk = rows_per_chunk(matrix.cols());
  for (Index first = 0; first < matrix.rows(); first += chunk) {
    const Matrix<T> rows =
        matrix.middleRows(first, std::min(chunk, matrix.rows() - first)).transpose().cast<T>();
    file.write({reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(T)});
  }
}

}  // namespace

NpyReader::NpyReader(std::filesystem::path path)
    : path_(std::move(path)), file_(open_input(path_)) {
  parse_header(read_header());
  const Index data_bytes = static_cast<Index>(file_size(path_)) - data_offset_;
  if (data_bytes / item_bytes_ / cols_ < rows_) {
    refuse(fmt::format("is truncated: {} bytes of data are too few for its shape, {} × {}",
                       data_bytes, rows_, cols_));
  }
}

void NpyReader::refuse(const std::string& fault) const {
  throw std::invalid_argument(path_.string() + " " + fault);
}

std::string NpyReader::read_header() {
  std::array<char, 12> start{};
  std::fread(start.data(), 1, start.size(), file_.get());
  const int version = static_cast<unsigned char>(start[6]);
  if (std::string_view(start.data(), 6) != kNpyMagic || version < 1 || version > 3) {
    refuse("is not a .npy file of version 1, 2 or 3; write it with numpy.save");
  }
  const Index header_offset = version == 1 ? 10 : 12;
  Index length = 0;  // little-endian, from byte 8
  for (Index i = header_offset - 1; i >= 8; --i) {
    length = 256 * length + static_cast<unsigned char>(start.at(i));
  }
  if (length > kLongestHeader) refuse("has a damaged header");
  std::string header(length, ' ');
  read_bytes(header_offset, length, header.data());
  data_offset_ = header_offset + length;
  return header;
}

void NpyReader::parse_header(const std::string& header) {
  const std::string descr = header_entry(header, "descr");
  const std::string order = header_entry(header, "fortran_order");
  const std::string shape = header_entry(header, "shape");
  fortran_order_ = order.starts_with("True");
  if (descr.empty() || shape.empty() || !(fortran_order_ || order.starts_with("False"))) {
    refuse("has a damaged header");
  }

  const std::string type = descr.substr(0, descr.find_first_of(",}"));
  if (type != "'<f4'" && type != "'<f8'" && type != "'>f4'" && type != "'>f8'") {
    refuse(fmt::format("holds values of type {}; save it as float64 or float32", type));
  }
  swap_bytes_ = type[1] != kNativeOrder;
  item_bytes_ = type[3] - '0';

  const std::string tuple = shape.substr(0, shape.find(')') + 1);
  Index third = 0;
  if (std::sscanf(tuple.c_str(), "(%18td,%18td,%18td", &rows_, &cols_, &third) != 2 || rows_ < 1 ||
      cols_ < 1) {
    refuse(fmt::format("has shape {}; it needs two dimensions, neither of them 0", tuple));
  }
}

void NpyReader::read_bytes(Index offset, Index count, char* bytes) const {
  while (count > 0) {
    const Index got = pread(fileno(file_.get()), bytes, count, offset);
    require_success(got >= 0, "read", path_);
    if (got == 0) refuse("is truncated");
    bytes += got;
    offset += got;
    count -= got;
  }
}

template <class T>
Matrix<double> NpyReader::read_as(const Steps& range) const {
  const auto read_items = [&](Index first, Index count, T* items) {
    char* bytes = reinterpret_cast<char*>(items);
    read_bytes(data_offset_ + first * item_bytes_, count * item_bytes_, bytes);
    for (Index i = 0; swap_bytes_ && i < count; ++i, bytes += item_bytes_) {
      std::reverse(bytes, bytes + item_bytes_);
    }
  };
  if (fortran_order_) {
    Matrix<T> block(range.count, cols_);
    for (Index j = 0; j < cols_; ++j)
      read_items(j * rows_ + range.first, range.count, &block(0, j));
    return block.transpose().template cast<double>();
  }
  Matrix<T> block(cols_, range.count);
  read_items(range.first * cols_, block.size(), block.data());
  return block.template cast<double>();
}

Matrix<double> NpyReader::read_chunk(Index first, Index least) const {
  const Steps range{first, std::min(std::max(least, rows_per_chunk(cols_)), rows_ - first)};
  Matrix<double> chunk = item_bytes_ == 4 ? read_as<float>(range) : read_as<double>(range);
  const double* values = chunk.data();
  for (Index i = 0; i < chunk.size(); ++i) {
    if (!std::isfinite(values[i])) {
      refuse(fmt::format("holds {} at [{}, {}]; every value must be finite", values[i],
                         first + i / cols_, i % cols_));
    }
  }
  return chunk;
}

Matrix<double> NpyReader::matrix() const {
  Matrix<double> whole(rows_, cols_);
  for (Index first = 0; first < rows_; first += rows_per_chunk(cols_)) {
    const Matrix<double> chunk = read_chunk(first);
    whole.middleRows(first, chunk.cols()) = chunk.transpose();
  }
  return whole;
}

void NpyReader::require_finite() const {
  for (Index first = 0; first < rows_; first += rows_per_chunk(cols_)) read_chunk(first);
}

Replay NpyReader::replay() const {
  // Reads ahead, since in Fortran order every read costs a system call for each column.
  return {rows_,
          [reader = *this, first = Index{0},
           chunk = Matrix<double>()](const Steps& steps) mutable -> Matrix<double> {
            if (steps.first < first || steps.first + steps.count > first + chunk.cols()) {
              first = steps.first;
              chunk = reader.read_chunk(first, steps.count);
            }
            return chunk.middleCols(steps.first - first, steps.count);
          }};
}

void write_npy(const std::filesystem::path& path, const Matrix<double>& matrix,
               Precision precision) {
  const bool single = precision == Precision::float32;
  const std::string header =
      fmt::format("{{'descr': '{}f{}', 'fortran_order': False, 'shape': ({}, {}), }}", kNativeOrder,
                  single ? 4 : 8, matrix.rows(), matrix.cols());
  constexpr char kHeaderLength = 118;  // so that the data starts at byte 128
  AtomicFile file(path);
  file.write(kNpyMagic);
  file.write(std::string{1, 0, kHeaderLength, 0});
  file.write(fmt::format("{:{}}\n", header, kHeaderLength - 1));
  single ? write_rows<float>(file, matrix) : write_rows<double>(file, matrix);
  file.commit();
}

}  // namespace quadlaw::reports
