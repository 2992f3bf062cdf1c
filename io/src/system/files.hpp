// What io asks of the system's files. A call that fails returns false or -1, and sets errno.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace simdlife::io::detail::files {

using Path = std::filesystem::path;

// Descriptors, none of which a child process inherits.
int open_to_read(const Path& path);
int open_scratch(const Path& folder);  // It vanishes when it is closed.
int duplicate(int descriptor);
bool close(int descriptor);

// Each returns the bytes done, which may be fewer. Any number of threads may read at once.
std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> bytes);
std::int64_t write_at(int descriptor, std::uint64_t offset, std::span<const std::uint8_t> bytes);
std::int64_t append(int descriptor, std::string_view bytes);

// A stream is a device, a pipe or an open descriptor, and is written directly.
bool is_stream(const Path& path);
bool may_write_stream(const Path& path);
int open_stream(const Path& path);

// The steps by which a new file takes the place of `target`, which need not exist, in their order.
Path follow_links(const Path& path);
bool may_replace(const Path& target);
int create_unnamed(const Path& target);            // It vanishes with the process, unless named.
int create(const Path& target, const Path& name);  // Fails with EEXIST if the name is taken.
bool take_rights(const Path& target, int descriptor);
bool make_whole(const Path& target, int descriptor);
bool give_name(int descriptor, const Path& name);  // Fails as `create` does.
bool replace(const Path& target, const Path& name);

}  // namespace simdlife::io::detail::files
