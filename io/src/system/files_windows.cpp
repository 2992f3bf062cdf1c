// Files are opened through Win32, as the C library cannot let one be renamed or removed while it is
// open, and are handed on as the C library's descriptors.
#include <windows.h>

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string>
#include <system_error>
#include <vector>

#include "system/files.hpp"

namespace simdlife::io::detail::files {
namespace {

constexpr DWORD read_and_write = GENERIC_READ | GENERIC_WRITE;

bool fails_with(int error) {
  errno = error;
  return false;
}

// For the result of a Win32 call.
bool succeeded(BOOL result) {
  if (result != 0) return true;
  const auto code = static_cast<int>(GetLastError());
  if (code == ERROR_NO_DATA) return fails_with(EPIPE);
  const std::error_condition cause = std::system_category().default_error_condition(code);
  return fails_with(cause.category() == std::generic_category() ? cause.value() : EIO);
}

HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(performance-no-int-to-ptr)
}

int descriptor_of(HANDLE file) {
  if (!succeeded(file != INVALID_HANDLE_VALUE)) return -1;  // NOLINT(performance-no-int-to-ptr)
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(file), _O_NOINHERIT);
  if (descriptor < 0) CloseHandle(file);
  return descriptor;
}

int open_file(const Path& path, DWORD access, DWORD disposition, DWORD flags = 0,
              SECURITY_ATTRIBUTES* security = nullptr) {
  constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return descriptor_of(
      CreateFileW(path.c_str(), access, shared, security, disposition, flags, nullptr));
}

DWORD piece_of(std::size_t bytes) {
  return static_cast<DWORD>(std::min<std::size_t>(bytes, 1 << 24));
}

OVERLAPPED place_at(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

std::int64_t write_piece(int descriptor, const void* bytes, std::size_t size, OVERLAPPED* place) {
  DWORD done = 0;
  if (!succeeded(WriteFile(handle_of(descriptor), bytes, piece_of(size), &done, place))) return -1;
  return done;
}

// `fill(buffer, size)` is a call that returns the size it needs, or else the length it wrote.
template <class Fill>
std::wstring text_from(Fill fill) {
  std::wstring text(fill(nullptr, 0), L'\0');
  text.resize(std::min<std::size_t>(text.size(), fill(text.data(), piece_of(text.size()))));
  return text;
}

bool has_attribute(const Path& path, DWORD attribute) {
  const DWORD all = GetFileAttributesW(path.c_str());
  return all != INVALID_FILE_ATTRIBUTES && (all & attribute) != 0;
}

}  // namespace

int open_to_read(const Path& path) { return open_file(path, GENERIC_READ, OPEN_EXISTING); }

int open_scratch(const Path& folder) {
  std::array<wchar_t, MAX_PATH> name{};
  if (!succeeded(GetTempFileNameW(folder.c_str(), L"lif", 0, name.data()) != 0)) return -1;
  return open_file(name.data(), read_and_write, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
}

int duplicate(int descriptor) {
  HANDLE copy = nullptr;
  HANDLE self = GetCurrentProcess();
  return succeeded(DuplicateHandle(self, handle_of(descriptor), self, &copy, 0, FALSE,
                                   DUPLICATE_SAME_ACCESS))
             ? descriptor_of(copy)
             : -1;
}

bool close(int descriptor) { return _close(descriptor) == 0; }

std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> bytes) {
  OVERLAPPED place = place_at(offset);
  DWORD done = 0;
  const BOOL read =
      ReadFile(handle_of(descriptor), bytes.data(), piece_of(bytes.size()), &done, &place);
  return succeeded(read != 0 || GetLastError() == ERROR_HANDLE_EOF) ? std::int64_t{done} : -1;
}

std::int64_t write_at(int descriptor, std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  OVERLAPPED place = place_at(offset);
  return write_piece(descriptor, bytes.data(), bytes.size(), &place);
}

std::int64_t append(int descriptor, std::string_view bytes) {
  return write_piece(descriptor, bytes.data(), bytes.size(), nullptr);
}

// In full, NUL is \\.\NUL, and a pipe is \\.\pipe\NAME. \\.\C:\NAME is a file.
bool is_stream(const Path& path) {
  const std::wstring full = text_from([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(path.c_str(), size, text, nullptr);
  });
  return full.starts_with(LR"(\\.\)") && full.find(L':') == std::wstring::npos;
}

bool may_write_stream(const Path& /*path*/) {
  return true;
}  // Opening a pipe to see would use it up.

int open_stream(const Path& path) { return open_file(path, GENERIC_WRITE, OPEN_EXISTING); }

// A link to a file that does not exist is not followed, and so is replaced.
Path follow_links(const Path& path) {
  if (!has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) return path;
  const int file = open_file(path, 0, OPEN_EXISTING);
  if (file < 0) return path;
  const std::wstring target = text_from([&](wchar_t* text, DWORD size) {
    return GetFinalPathNameByHandleW(handle_of(file), text, size, 0);
  });
  close(file);
  return target.empty() ? path : Path(target);
}

bool may_replace(const Path& target) {
  if (has_attribute(target, FILE_ATTRIBUTE_DIRECTORY)) return fails_with(EISDIR);
  const int old = open_file(target, GENERIC_WRITE | DELETE, OPEN_EXISTING);
  return old >= 0 ? close(old) : errno == ENOENT && !target.empty();
}

int create_unnamed(const Path& /*target*/) { return -1; }

// With the old file's list of who may use it, if the file system has such lists.
int create(const Path& target, const Path& name) {
  DWORD size = 0;
  GetFileSecurityW(target.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::uint8_t> rights(size);
  SECURITY_ATTRIBUTES security{sizeof security, size != 0 ? rights.data() : nullptr, FALSE};
  if (size != 0 && !succeeded(GetFileSecurityW(target.c_str(), DACL_SECURITY_INFORMATION,
                                               rights.data(), size, &size))) {
    return -1;
  }
  return open_file(name, read_and_write, CREATE_NEW, 0, &security);
}

bool take_rights(const Path& /*target*/, int /*descriptor*/) { return true; }

// An old file gives way only to one that is on the disk. A new one need not wait for that.
bool make_whole(const Path& target, int descriptor) {
  return !has_attribute(target, ~DWORD{0}) || succeeded(FlushFileBuffers(handle_of(descriptor)));
}

bool give_name(int /*descriptor*/, const Path& /*name*/) { return fails_with(ENOTSUP); }

bool replace(const Path& target, const Path& name) {
  return succeeded(MoveFileExW(name.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING));
}

}  // namespace simdlife::io::detail::files
