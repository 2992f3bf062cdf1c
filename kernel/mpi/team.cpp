#include <simdlife/mpi/team.hpp>

#include <array>
#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

namespace simdlife::mpi {
namespace {

// An exception on its way to the other ranks. It allocates nothing, as memory may be what ran out.
struct Failure {
  enum class Kind { argument, memory, other } kind = Kind::other;
  std::array<char, 4096> text{};

  Failure() = default;
  Failure(Kind its_kind, std::string_view what) : kind(its_kind) {
    what.copy(text.data(), text.size() - 1);
  }
};

Failure describe(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::invalid_argument& cause) {
    return {Failure::Kind::argument, cause.what()};
  } catch (const std::bad_alloc&) {
    return {Failure::Kind::memory, ""};
  } catch (const std::exception& cause) {
    return {Failure::Kind::other, cause.what()};
  } catch (...) {
    return {Failure::Kind::other, "an unknown exception"};
  }
}

}  // namespace

Team::Team(MPI_Comm communicator) {
  int started = 0;
  int ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  if (started == 0 || ended != 0) {
    throw std::invalid_argument("MPI is not running: call this between MPI_Init and MPI_Finalize");
  }
  if (communicator == MPI_COMM_NULL) throw std::invalid_argument("the communicator is null");
  int between_groups = 0;
  MPI_Comm_test_inter(communicator, &between_groups);
  if (between_groups != 0) throw std::invalid_argument("an intercommunicator cannot hold a board");
  if (MPI_Comm_dup(communicator, &communicator_) != MPI_SUCCESS) MPI_Abort(communicator, 1);
  // Ranks that cannot talk cannot agree to throw. This is why no later call's result is checked.
  MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_ARE_FATAL);
  MPI_Comm_rank(communicator_, &rank_);
  MPI_Comm_size(communicator_, &size_);
}

Team::~Team() { MPI_Comm_free(&communicator_); }

bool Team::any(bool mine) const {
  int found = mine ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, &found, 1, MPI_INT, MPI_MAX, communicator_);
  return found != 0;
}

void Team::share(const std::exception_ptr& error) const {
  int first = error ? rank_ : size_;
  MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, communicator_);
  if (first == size_) return;

  Failure failure = first == rank_ ? describe(error) : Failure();
  broadcast(failure, first);
  if (first == rank_) std::rethrow_exception(error);
  if (failure.kind == Failure::Kind::memory) throw std::bad_alloc();
  const std::string text = "rank " + std::to_string(first) + ": " + failure.text.data();
  if (failure.kind == Failure::Kind::argument) throw std::invalid_argument(text);
  throw std::runtime_error(text);
}

}  // namespace simdlife::mpi
