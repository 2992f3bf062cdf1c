// Who may use a file that takes the place of another.
#pragma once

#include <sys/stat.h>

namespace simdlife::io::detail {

// Gives an open file the owner, group, permissions and ACL of the one at `old_path`, whose status
// is `old`. What cannot be kept gives nobody else more rights. Returns false and sets errno if it
// fails.
bool copy_access(const char* old_path, const struct stat& old, int descriptor);

}  // namespace simdlife::io::detail
