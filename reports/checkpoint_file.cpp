#include "reports/checkpoint_file.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "reports/checksum.hpp"
#include "reports/files.hpp"

namespace quadlaw::reports {
namespace {

// The header is CBOR, which unlike JSON keeps every double, and file names that are not UTF-8.
std::string checkpoint_header(const RunConfig& config, const Checkpoint& state,
                              const Trajectory& curve) {
  Json header = settings_json(config);
  header["build"] = build_json();
  header["step"] = state.step;
  header["bias"] = state.bias;
  header["residual_scale"] = state.residual_scale;
  header["probe"] = std::vector<double>(state.probe.begin(), state.probe.end());
  header["stepping_seconds"] = curve.stepping_seconds;
  header["points"] = Json::array();
  for (const Observation& p : curve.points) {
    header["points"].push_back(
        Json::array({p.step, p.excess_risk, p.matrix_error, p.bias_error, p.overlaps}));
  }
  std::string bytes;
  Json::to_cbor(header, bytes);
  return bytes;
}

/// With room for the weights.
SavedRun parse_checkpoint_header(const std::string& bytes) {
  const Json header = Json::from_cbor(bytes);
  const auto size = [&](const char* key) { return header.at("config").at(key).get<Index>(); };
  const auto probe = header.at("probe").get<std::vector<double>>();
  SavedRun run{header,
               {header.at("step").get<Index>(), Matrix<double>(size("d"), size("width")),
                header.at("bias").get<double>(), header.at("residual_scale").get<double>(),
                Eigen::Map<const Vector<double>>(probe.data(), std::ssize(probe))},
               {.stepping_seconds = header.at("stepping_seconds").get<double>()}};
  for (const Json& p : header.at("points")) {
    run.curve.points.push_back({p.at(0).get<Index>(), p.at(1).get<double>(), p.at(2).get<double>(),
                                p.at(3).get<double>(), p.at(4).get<std::vector<double>>()});
  }
  return run;
}

}  // namespace

void write_checkpoint(const std::filesystem::path& folder, const RunConfig& config,
                      const Checkpoint& state, const Trajectory& curve) {
  const std::string header = checkpoint_header(config, state, curve);
  const std::string head =
      fmt::format("quadlaw checkpoint {}\n{}\n{}", kFormatVersion, header.size(), header);
  const std::string_view weights(reinterpret_cast<const char*>(state.weights.data()),
                                 state.weights.size() * sizeof(double));
  AtomicFile file(folder / kCheckpointName);
  file.write(head);
  file.write(weights);
  file.write(checksum({head, weights}));
  file.commit();
}

SavedRun read_checkpoint(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / kCheckpointName;
  const File file = open_input(path);
  const auto require_whole = [&](bool whole) {
    if (whole) return;
    throw std::invalid_argument(path.string() +
                                " is truncated or corrupt; restore it from a copy, or remove the "
                                "folder and start that run again");
  };
  const auto read_into = [&](void* data, std::size_t bytes) {
    require_whole(std::fread(data, 1, bytes, file.get()) == bytes);
  };
  int version = 0;
  require_whole(std::fscanf(file.get(), "quadlaw checkpoint %9d", &version) == 1);
  require_known_version(path, version);
  std::size_t header_bytes = 0;
  require_whole(std::fscanf(file.get(), "%18zu%*c", &header_bytes) == 1);
  const long header_start = std::ftell(file.get());

  std::string stored(kChecksumDigits, '\0');
  require_whole(std::fseek(file.get(), -static_cast<long>(kChecksumDigits), SEEK_END) == 0);
  read_into(stored.data(), stored.size());
  require_whole(stored == file_checksum(path, file_size(path) - kChecksumDigits));

  std::fseek(file.get(), header_start, SEEK_SET);
  std::string header(header_bytes, '\0');
  read_into(header.data(), header.size());
  SavedRun run = parse_checkpoint_header(header);
  read_into(run.state.weights.data(), run.state.weights.size() * sizeof(double));
  return run;
}

}  // namespace quadlaw::reports
