#include "populations.hpp"

#include "output.hpp"

namespace simdlife::cli {

Populations::Populations(const std::string& path) {
  if (path != "-") file_.emplace(path);
}

void Populations::add(const io::Universe& universe) {
  text_ +=
      std::to_string(universe.generation()) + ',' + to_string(universe.exact_population()) + '\n';
  if (text_.size() >= 1 << 16) flush();
}

void Populations::finish() {
  flush();
  if (file_) file_->commit();
}

void Populations::flush() {
  file_ ? file_->write(text_) : print(text_);
  text_.clear();
}

}  // namespace simdlife::cli
