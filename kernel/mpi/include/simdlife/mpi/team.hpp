#pragma once

#include <mpi.h>

#include <cstddef>
#include <exception>
#include <type_traits>
#include <vector>

#include <simdlife/detail/language.hpp>

namespace simdlife::mpi {

/// The ranks of a communicator, on a copy of it so that no message meets one of the caller's.
/// Everything but the accessors is collective.
class Team {
 public:
  explicit Team(MPI_Comm communicator);
  ~Team();
  Team(const Team&) = delete;
  Team& operator=(const Team&) = delete;

  [[nodiscard]] MPI_Comm communicator() const { return communicator_; }
  [[nodiscard]] std::size_t rank() const { return static_cast<std::size_t>(rank_); }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(size_); }

  /// Runs `work`, which must not communicate. If it throws on any rank this throws on all, with the
  /// error of the lowest such rank. Whatever may throw belongs in here, or the others would wait.
  template <class Work>
  void together(const Work& work) const {
    std::exception_ptr error;
    try {
      work();
    } catch (...) {
      error = std::current_exception();
    }
    share(error);
  }

  /// Whether `mine` is true on any rank.
  [[nodiscard]] bool any(bool mine) const;

  /// Every rank's value, in rank order.
  template <class Value>
  [[nodiscard]] std::vector<Value> gather(const Value& mine) const {
    static_assert(std::is_trivially_copyable_v<Value>);
    std::vector<Value> all;
    together([&] { all.resize(size()); });
    MPI_Allgather(&mine, sizeof mine, MPI_BYTE, all.data(), sizeof mine, MPI_BYTE, communicator_);
    return all;
  }

  /// Gives every rank the value of rank `root`.
  template <class Value>
  void broadcast(Value& value, int root = 0) const {
    static_assert(std::is_trivially_copyable_v<Value>);
    MPI_Bcast(&value, sizeof value, MPI_BYTE, root, communicator_);
  }

 private:
  void share(const std::exception_ptr& error) const;

  MPI_Comm communicator_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 0;
};

}  // namespace simdlife::mpi
