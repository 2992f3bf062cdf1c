#include "setup/setup.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "rules/reach.hpp"
#include "rules/table_circuit.hpp"
#include "system/machine.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

void check_straight(const Edges& edges) {
  check_edges(edges);
  if (!edges.is_twisted()) return;
  throw std::invalid_argument(
      "this call cannot run a shifted torus, a Klein bottle, a cross-surface or a sphere");
}

[[noreturn]] SIMDLIFE_NOINLINE void refuse_rule(const Rule& rule) {
  throw std::invalid_argument(
      "this call takes two states on the 3x3 block, and cannot run the " +
      std::string(Reach::is_one(rule) ? "Larger than Life" : "Generations") + " rule " +
      rule.to_string());
}

}  // namespace

// Inlined, as a small board's whole step is only some tens of calls long. For the same reason it
// reads the original: loads from the new copy would wait for its stores.
SIMDLIFE_ALWAYS_INLINE void Setup::take_rule(const Rule& original) {
  if (original.is_life_like()) {
    rule = {original.birth(), original.survival()};
  } else {
    if (!original.is_classic()) refuse_rule(original);
    write_lookup(original, lookup_);
    rule = {0, 0, lookup_};
  }
}

SIMDLIFE_ALWAYS_INLINE Setup::Setup(const Options& options, const BackendEntry& entry,
                                    const Profile& tuned)
    : knobs(tuned),
      profile(tuned.serial),
      backend(entry),
      edges(options.edge),
      plain(options.edge.top_bottom == options.edge.left_right && !options.edge.is_twisted() &&
            static_cast<unsigned>(options.edge.top_bottom) <= static_cast<unsigned>(Edge::wrap)),
      threads(options.threads),
      whole_rule_(options.rule) {
  take_rule(options.rule);
  if (!plain) check_straight(edges);
  if (options.threads < 0) {
    throw std::invalid_argument("the number of threads must be 0 (every core) or more, not " +
                                std::to_string(options.threads));
  }
}

Setup::Setup(const Options& options)
    : Setup(options, backend_entry(options.backend, options.tuning), knobs_of(options.tuning)) {}

Setup::Setup(const Options& options, const BackendEntry& entry)
    : Setup(options, entry, knobs_of(options.tuning)) {}

Setup::Setup(const Setup& other, const Knobs& other_knobs)
    : knobs(other_knobs),
      profile(other.profile),
      backend(other.backend),
      edges(other.edges),
      plain(other.plain),
      threads(other.threads),
      whole_rule_(other.whole_rule_),
      circuit_(other.circuit_) {
  take_rule(other.whole_rule_);
}

const std::shared_ptr<const TableCircuit>& Setup::circuit() const {
  if (rule.lookup != nullptr && !circuit_) {
    circuit_ = std::make_shared<const TableCircuit>(circuit_of(whole_rule_));
  }
  return circuit_;
}

void Setup::change_rule(const Rule& other) {
  whole_rule_ = other;
  take_rule(other);
  circuit_.reset();
}

std::size_t Setup::threads_for(double work, double least) const {
  if (!has_threads || threads == 1 || work < 2 * least) return 1;
  const auto most = static_cast<double>(threads == 0 ? usable_cores() : threads);
  return static_cast<std::size_t>(std::min(most, work / least));
}

Setup setup_without_edges(const Options& options) {
  check_edges(options.edge);
  return Setup({.rule = options.rule,
                .backend = options.backend,
                .threads = options.threads,
                .tuning = options.tuning});
}

void check_generations(std::int64_t generations) {
  if (generations < 0) {
    throw std::invalid_argument("the number of generations must not be negative, but is " +
                                std::to_string(generations));
  }
}

}  // namespace simdlife::detail

simdlife::Backend simdlife::chosen_backend(const Options& options) {
  return detail::backend_entry(options.backend, options.tuning).backend;
}
