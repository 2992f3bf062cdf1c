#include "core/setup.hpp"

#include <stdexcept>
#include <string>

namespace simdlife::detail {

Setup::Setup(const Options& options)
    : backend(backend_entry(options.backend)),
      rule{options.rule.birth(), options.rule.survival()},
      wrap(options.edge == Edge::wrap) {
  if (options.threads < 0) {
    throw std::invalid_argument("the number of threads must be 0 (every core) or more, not " +
                                std::to_string(options.threads));
  }
}

}  // namespace simdlife::detail
