// The simdlife command: turns exceptions into messages and exit statuses.
#include <fcntl.h>
#include <unistd.h>

#include <exception>
#include <iostream>
#include <new>
#include <stdexcept>
#include <string>
#include <system_error>
#include <variant>

#include "arguments.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "signals.hpp"

namespace {

constexpr int failure = 1;
constexpr int bad_input = 2;

int report(const char* cause, int status) {
  simdlife::cli::say(std::string("simdlife: ") + cause);
  return status;
}

// A file would take the number of a closed stream, and get what is printed. The stand-in is open
// the wrong way round, so it fails as the closed one does.
void reserve_standard_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0)
      ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

int main(int argc, char** argv) {
  reserve_standard_streams();
  std::ios::sync_with_stdio(false);
  simdlife::cli::handle_signals();
  try {
    std::visit([](const auto& arguments) { simdlife::cli::execute(arguments); },
               simdlife::cli::parse_arguments(argc, argv));
    return 0;
  } catch (const std::invalid_argument& error) {
    return report(simdlife::cli::explain(error).c_str(), bad_input);
  } catch (const simdlife::io::ParseError& error) {
    return report(error.what(), bad_input);
  } catch (const std::system_error& error) {
    // A closed pipe is how `head` says that it has enough, so it needs no message.
    return error.code() == std::errc::broken_pipe ? failure : report(error.what(), failure);
  } catch (const std::bad_alloc&) {
    return report("out of memory", failure);
  } catch (const std::exception& error) {
    return report(error.what(), failure);
  }
}
