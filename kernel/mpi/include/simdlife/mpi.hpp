// One board across the ranks of an MPI communicator. Link simdlife::mpi; docs/mpi.md has more.
#pragma once

#include <mpi.h>

#include <cstdint>

#include <simdlife/simdlife.hpp>

namespace simdlife::mpi {

/// Advances, in place, the board that the ranks' bands make when stacked in rank order. Returns the
/// generations completed, the same on every rank. The cells are those of `simdlife::evolve`.
///
/// Every rank of the intracommunicator must call it, with the same generations, rule and edge. A
/// band may have any number of rows; all that have some must be equally wide. The other options are
/// each rank's own. Threads need MPI_THREAD_FUNNELED. If `on_progress` returns false on any rank,
/// all stop at the same generation. Beyond what `simdlife::evolve` takes, a rank holds at most 768
/// more rows.
///
/// An exception on one rank is thrown on all: the others get std::invalid_argument or
/// std::bad_alloc if it is one of those, and otherwise std::runtime_error. Bad arguments throw
/// std::invalid_argument with every band untouched, and an exception from `on_progress` leaves a
/// whole generation. If memory runs out in mid-run the cells are unspecified. A failure of MPI
/// itself aborts the job.
std::int64_t evolve(PackedBoard& band, std::int64_t generations, MPI_Comm communicator,
                    const Options& options = {});

}  // namespace simdlife::mpi
