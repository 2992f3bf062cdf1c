// Who may use a file that has been replaced, and when it is replaced.
#include <grp.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#if defined(__linux__)
#include <sys/xattr.h>
#endif

#include <array>
#include <stdexcept>
#include <string>
#include <tuple>

#include <gtest/gtest.h>

#include <simdlife/io.hpp>
#include <simdlife/io/output_file.hpp>

#include "scratch.hpp"

namespace simdlife::test {
namespace {

class Replacing : public testing::Test {
 protected:
  static constexpr unsigned owner = 4001;
  static constexpr unsigned group = 4002;
  static constexpr unsigned stranger = 4003;

  Replacing() { files.put("file", "old"); }

  void replace() const {
    io::OutputFile file(path);
    file.write("new");
    file.commit();
  }

  // As a user whose own group has the same number, and who is also in `member_of`.
  [[nodiscard]] bool replace_as(unsigned user, gid_t member_of) const {
    const pid_t child = ::fork();
    if (child == 0) {
      if (::setgroups(1, &member_of) != 0 || ::setgid(user) != 0 || ::setuid(user) != 0) ::_exit(2);
      try {
        replace();
      } catch (const std::system_error&) {
        ::_exit(1);
      }
      ::_exit(0);
    }
    int status = -1;
    ::waitpid(child, &status, 0);
    return status == 0;
  }

  // False without the privilege.
  [[nodiscard]] bool give_away(mode_t mode) const {
    return ::chown(path.c_str(), owner, group) == 0 && ::chmod(path.c_str(), mode) == 0 &&
           ::chmod(path.parent_path().c_str(), 0777) == 0;
  }

  [[nodiscard]] std::tuple<unsigned, unsigned, unsigned> access() const {
    struct stat status {};
    ::stat(path.c_str(), &status);
    return {status.st_uid, status.st_gid, status.st_mode & 07777U};
  }

  Scratch files;
  std::filesystem::path path = files / "file";
};

TEST_F(Replacing, KeepsTheOwnerAndGroupOrElseWidensNothing) {
  if (!give_away(0664)) GTEST_SKIP() << "only root can give a file away";
  replace();
  EXPECT_EQ(access(), std::tuple(owner, group, 0664U));
  ASSERT_TRUE(replace_as(stranger, group));
  EXPECT_EQ(access(), std::tuple(stranger, group, 0664U));
  for (const mode_t mode : std::array<mode_t, 2>{0664, 0646}) {
    ASSERT_TRUE(give_away(mode));
    ASSERT_TRUE(replace_as(owner, stranger));
    EXPECT_EQ(access(), std::tuple(owner, owner, 0644U));
  }
}

TEST_F(Replacing, TakesTheRightsThatTheFileHasAtTheEnd) {
  io::OutputFile file(path);
  ::chmod(path.c_str(), 0600);
  file.commit();
  EXPECT_EQ(std::get<2>(access()), 0600U);
}

TEST_F(Replacing, LeavesOtherHardLinksAsTheyWere) {
  std::filesystem::create_hard_link(path, files / "link");
  replace();
  EXPECT_EQ(files.get("file"), "new");
  EXPECT_EQ(files.get("link"), "old");
}

TEST_F(Replacing, WaitsForTheLastStep) {
  {
    io::OutputFile first(path);
    io::OutputFile second(files / "second.rle");
    io::Universe(io::Pattern{}).write(second);
    const std::array both{&first, &second};
    EXPECT_THROW(io::OutputFile::commit(both, [] { throw std::range_error("no"); }),
                 std::range_error);
    EXPECT_TRUE(std::filesystem::exists(second.temporary()));
  }
  EXPECT_EQ(files.get("file"), "old");
  EXPECT_EQ(files.file_count(), 1);
}

#if defined(__linux__)

constexpr const char* access_acl = "system.posix_acl_access";

// As Linux stores it. The owner and one more user may read and write.
std::string acl_with(char group_rights, char others_rights) {
  const auto entry = [](char tag, char rights) {
    return std::string{tag, 0, rights, 0} +
           (tag == 2 ? std::string{99, 0, 0, 0} : "\xff\xff\xff\xff");
  };
  return std::string{2, 0, 0, 0} + entry(1, 6) + entry(2, 6) + entry(4, group_rights) +
         entry(0x10, 6) + entry(0x20, others_rights);
}

bool set_acl(const std::filesystem::path& path, const char* name, const std::string& acl) {
  return ::setxattr(path.c_str(), name, acl.data(), acl.size(), 0) == 0;
}

std::string acl_of(const std::filesystem::path& path) {
  std::array<char, 256> bytes{};
  const auto size = ::getxattr(path.c_str(), access_acl, bytes.data(), bytes.size());
  return {bytes.data(), size < 0 ? 0 : static_cast<std::size_t>(size)};
}

TEST_F(Replacing, KeepsTheAclAndTakesNoneFromTheFolder) {
  if (!set_acl(path.parent_path(), "system.posix_acl_default", acl_with(6, 6))) {
    GTEST_SKIP() << "this file system has no ACLs";
  }
  replace();
  EXPECT_EQ(acl_of(path), "");
  ASSERT_TRUE(set_acl(path, access_acl, acl_with(0, 0)));
  replace();
  EXPECT_EQ(acl_of(path), acl_with(0, 0));
}

TEST_F(Replacing, NarrowsTheAclOfAGroupThatIsLost) {
  if (!give_away(0600) || !set_acl(path, access_acl, acl_with(6, 4))) {
    GTEST_SKIP() << "this needs root and ACLs";
  }
  ASSERT_TRUE(replace_as(owner, stranger));
  EXPECT_EQ(acl_of(path), acl_with(4, 4));
}

#endif

}  // namespace
}  // namespace simdlife::test
