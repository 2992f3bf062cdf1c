// What `simdlife census` prints. Neither form depends on the threads, the back end or the time.
#pragma once

#include <string>

#include <simdlife/ash.hpp>

#include "arguments.hpp"

namespace simdlife::cli {

std::string census_text(const Census& census, const CensusArguments& request);
std::string census_json(const Census& census, const CensusArguments& request);  // one line

}  // namespace simdlife::cli
