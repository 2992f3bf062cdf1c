// --populations: a line of CSV for each frame of a run.
#pragma once

#include <string>

#include <simdlife/io.hpp>

#include "output.hpp"

namespace simdlife::cli {

class Populations {
 public:
  Populations(const std::string& path, Results& results);  // "-" is standard output

  void add(const io::Universe& universe);
  void flush();

 private:
  io::OutputFile* file_;
  std::string text_ = "generation,population\n";
};

}  // namespace simdlife::cli
