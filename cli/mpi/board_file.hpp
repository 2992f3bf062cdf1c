// A binary PBM, of which each rank reads and writes its own rows. The functions are collective.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <simdlife/mpi/team.hpp>

#include "arguments.hpp"
#include "file.hpp"
#include "output.hpp"

namespace simdlife::cli {

using mpi::Team;

struct Band {
  io::Size board;  // the whole one
  std::int64_t first_row = 0;
  PackedBoard cells;
};

// Bad input throws std::invalid_argument.
Band read_band(const Team& team, const RunArguments& run);

// Every rank's access to a new file, which is among the results of rank 0.
std::unique_ptr<RankFile> open_shared(const Team& team, const std::string& path, Results& results);

void write_band(const Team& team, const Band& band, const std::string& path, Results& results);

}  // namespace simdlife::cli
