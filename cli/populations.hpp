// --populations: a line of CSV for each frame of a run.
#pragma once

#include <optional>
#include <string>

#include <simdlife/io.hpp>
#include <simdlife/output_file.hpp>

namespace simdlife::cli {

class Populations {
 public:
  explicit Populations(const std::string& path);  // "-" is standard output

  void add(const io::Universe& universe);
  void finish();

 private:
  void flush();

  std::optional<OutputFile> file_;
  std::string text_ = "generation,population\n";
};

}  // namespace simdlife::cli
