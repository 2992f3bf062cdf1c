// The simdlife command: turns exceptions into messages and exit statuses.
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
#include "system.hpp"

namespace {

constexpr int failure = 1;
constexpr int bad_input = 2;

int report(const char* cause, int status) {
  simdlife::cli::say(std::string("simdlife: ") + cause);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  simdlife::cli::os::prepare_streams();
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
