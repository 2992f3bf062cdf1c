// A binary PBM, of which each rank reads and writes its own rows. Both functions are collective.
#pragma once

#include <cstdint>
#include <string>

#include <simdlife/mpi/team.hpp>

#include "arguments.hpp"

namespace simdlife::cli {

using mpi::Team;

struct Band {
  io::Size board;  // the whole one
  std::int64_t first_row = 0;
  PackedBoard cells;
};

// Bad input throws std::invalid_argument.
Band read_band(const Team& team, const RunArguments& run);

// The file appears whole or not at all.
void write_band(const Team& team, const Band& band, const std::string& path);

}  // namespace simdlife::cli
