#include "reports/process.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

namespace quadlaw::reports {
namespace {

std::string captured(const File& file) {
  std::fseek(file.get(), 0, SEEK_END);
  std::string text(std::ftell(file.get()), '\0');
  std::rewind(file.get());
  text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  return text;
}

}  // namespace

Process::Process(std::vector<std::string> command, std::string_view input) {
  const File in(std::tmpfile());
  require_success(in && out_ && err_ &&
                      std::fwrite(input.data(), 1, input.size(), in.get()) == input.size() &&
                      std::fseek(in.get(), 0, SEEK_SET) == 0,
                  "make temporary files for", command.front());

  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(out_.get()), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(err_.get()), STDERR_FILENO);
  const int error = posix_spawnp(&id_, words[0], &streams, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  errno = error;
  require_success(error == 0, "start", command.front());
}

Finished Process::wait() {
  int status = 0;
  require_success(waitpid(id_, &status, 0) == id_, "wait for process", std::to_string(id_));
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), captured(out_),
          captured(err_)};
}

std::string output_of(const std::vector<std::string>& command, std::string_view input) {
  Finished finished = Process(command, input).wait();
  if (finished.status != 0) throw std::runtime_error(command.front() + " failed: " + finished.err);
  return std::move(finished.out);
}

}  // namespace quadlaw::reports
