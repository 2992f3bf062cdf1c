// What each command does. Bad arguments or input throw std::invalid_argument or io::ParseError.
#pragma once

#include "arguments.hpp"

namespace simdlife::cli {

void execute(const RunArguments& run);
void execute(const SoupArguments& soup);
void execute(const CensusArguments& request);
void execute(const InfoArguments& info);
void execute(const BenchArguments& bench);
void execute(const TuneArguments& tune);
void execute(const Message& message);

}  // namespace simdlife::cli
