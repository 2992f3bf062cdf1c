#include "system/access_posix.hpp"

#include <unistd.h>

#if defined(__linux__)
#include <sys/xattr.h>
#elif defined(__APPLE__)
#include <sys/acl.h>
#endif

#include <cerrno>
#include <cstddef>
#include <vector>

namespace simdlife::io::detail {
namespace {

// In a new group, its members and the old group's trade places with the others. So both classes get
// only what both had.
void copy_mode(mode_t mode, bool same_group, int descriptor) {
  const unsigned common = mode & (mode >> 3U) & 07U;
  const unsigned kept = same_group ? mode & 0777U : (mode & 0700U) | common << 3U | common;
  ::fchmod(descriptor, static_cast<mode_t>(kept));  // some file systems have no modes to set
}

#if defined(__linux__)

// The same in an ACL, where a named group may have had fewer rights too. Its layout is that of
// <linux/posix_acl_xattr.h>, little-endian on every CPU:
//   version:4, then for each entry  tag:2 rights:2 id:4
void narrow_acl(std::vector<unsigned char>& acl) {
  enum Tag { own_group = 0x04, named_group = 0x08, mask = 0x10, others = 0x20 };
  unsigned char common = 07;
  for (std::size_t at = 4; at + 8 <= acl.size(); at += 8) {
    if ((acl[at] & (own_group | named_group | mask | others)) != 0) common &= acl[at + 2];
  }
  for (std::size_t at = 4; at + 8 <= acl.size(); at += 8) {
    if (acl[at] == own_group || acl[at] == others) acl[at + 2] = common;
  }
}

// Under an ACL the mode's group bits are its mask, so the mode is never copied without it.
bool copy_rights(const char* old_path, mode_t mode, bool same_group, int descriptor) {
  constexpr const char* name = "system.posix_acl_access";
  constexpr std::size_t longest_attribute = 1 << 16;
  const auto has_none = [] { return errno == ENODATA || errno == ENOTSUP; };
  std::vector<unsigned char> acl(longest_attribute);
  if (const auto size = ::getxattr(old_path, name, acl.data(), acl.size()); size >= 0) {
    acl.resize(static_cast<std::size_t>(size));
    if (!same_group) narrow_acl(acl);
    return ::fsetxattr(descriptor, name, acl.data(), acl.size(), 0) == 0;  // sets the mode too
  }
  if (!has_none()) return false;
  // The new file may have one from its folder.
  if (::fgetxattr(descriptor, name, nullptr, 0) >= 0 && ::fremovexattr(descriptor, name) != 0) {
    return false;
  }
  copy_mode(mode, same_group, descriptor);
  return true;
}

#else

bool copy_rights([[maybe_unused]] const char* old_path, mode_t mode, bool same_group,
                 int descriptor) {
#if defined(__APPLE__)
  acl_t acl = ::acl_get_file(old_path, ACL_TYPE_EXTENDED);
  const bool has_one = acl != nullptr;
  if (!has_one) acl = ::acl_init(0);  // in place of one from the folder
  const bool set = ::acl_set_fd_np(descriptor, acl, ACL_TYPE_EXTENDED) == 0;
  ::acl_free(acl);
  if (has_one && !set) return false;
#endif
  copy_mode(mode, same_group, descriptor);
  return true;
}

#endif

}  // namespace

bool copy_access(const char* old_path, const struct stat& old, int descriptor) {
  // Any member may set the group. Only a privileged process may give the file away, and it may then
  // be unable to set the rights, so that comes last.
  struct stat now {};
  const bool same_group = ::fchown(descriptor, ::geteuid(), old.st_gid) == 0 ||
                          ::fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0 ||
                          (::fstat(descriptor, &now) == 0 && now.st_gid == old.st_gid);
  if (!copy_rights(old_path, old.st_mode, same_group, descriptor)) return false;
  [[maybe_unused]] const int given = ::fchown(descriptor, old.st_uid, static_cast<gid_t>(-1));
  return true;
}

}  // namespace simdlife::io::detail
