#include "populations.hpp"

namespace simdlife::cli {

Populations::Populations(const std::string& path, Results& results)
    : file_(path == "-" ? nullptr : &results.open(path)) {}

void Populations::add(const io::Universe& universe) {
  text_ +=
      std::to_string(universe.generation()) + ',' + to_string(universe.exact_population()) + '\n';
  if (text_.size() >= 1 << 16) flush();
}

void Populations::flush() {
  file_ != nullptr ? file_->write(text_) : print(text_);
  text_.clear();
}

}  // namespace simdlife::cli
