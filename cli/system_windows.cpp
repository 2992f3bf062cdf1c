// windows.manifest makes UTF-8 the code page of the arguments and the environment.
#include <windows.h>

#include <fcntl.h>
#include <io.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <system_error>
#include <tuple>

#include <simdlife/io/output_file.hpp>

#include "system.hpp"

namespace simdlife::cli::os {
namespace {

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == standard_output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

// The console outlives the command, so it is left as it was found.
UINT found_code_page = 0;
DWORD found_mode = 0;

void restore_console() {
  SetConsoleOutputCP(found_code_page);
  if (found_mode != 0) SetConsoleMode(handle_of(standard_error), found_mode);
}

std::optional<std::tuple<DWORD, DWORD, DWORD>> identity_of(const std::string& path) {
  BY_HANDLE_FILE_INFORMATION file{};
  HANDLE handle =
      path == "-" ? handle_of(standard_output)
                  : CreateFileW(path_of(path).c_str(), 0, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  const bool known = GetFileInformationByHandle(handle, &file) != 0;
  if (path != "-") CloseHandle(handle);
  if (!known) return std::nullopt;
  return std::tuple(file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow);
}

Answer answer_of_signals = nullptr;

// Each event has a thread of its own. A console that closes gives no time to finish.
BOOL WINAPI on_event(DWORD event) {
  answer_of_signals(event == CTRL_C_EVENT ? SIGINT : SIGBREAK, true);
  return TRUE;
}

}  // namespace

void prepare_streams() {
  for (const int stream : {0, 1, 2}) _setmode(stream, _O_BINARY);
  found_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  if (GetConsoleMode(handle_of(standard_error), &found_mode) != 0)
    SetConsoleMode(handle_of(standard_error), found_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  std::atexit(restore_console);
}

// _isatty would take NUL for one.
bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

io::Size terminal_size() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(standard_error), &screen) == 0) return {0, 0};
  const SMALL_RECT& window = screen.srWindow;
  return {window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

void write_error(std::string_view text) {
  DWORD done = 0;
  WriteFile(handle_of(standard_error), text.data(), static_cast<DWORD>(text.size()), &done,
            nullptr);
}

// Opening a pipe would use it up, so the only stream to be looked at is standard output.
bool are_one_file(const std::string& a, const std::string& b) {
  if (a == b) return true;
  if (io::OutputFile::is_stream(path_of(a)) || io::OutputFile::is_stream(path_of(b))) return false;
  const auto first = identity_of(a);
  return first && first == identity_of(b);
}

// That folder is the user's own.
std::optional<std::string> private_file(const std::string& extension) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error) return std::nullopt;
  const std::u8string name =
      (folder / ("simdlife-" + std::to_string(std::random_device()()) + extension)).u8string();
  return std::string(name.begin(), name.end());
}

void watch_signals(bool /*alone*/, Answer answer) {
  answer_of_signals = answer;
  SetConsoleCtrlHandler(on_event, TRUE);
}

void take_default_action(int /*signal*/) {
  restore_console();
  TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

void hasten_the_end() {}

}  // namespace simdlife::cli::os
