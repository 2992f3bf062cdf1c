// The calls that tuning times.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <simdlife/packed_board.hpp>

#include "choice/costs.hpp"

namespace simdlife::detail {

/// No kernel that is tuned depends on the cells for its speed, so they stay dead.
struct Workload {
  Load load;
  std::int64_t generations = 1;
  Method method = Method::automatic;  ///< Otherwise the one that a first call would take.
  Rule rule{};
  Edge edge = Edge::dead;
  int threads = 1;

  [[nodiscard]] Options options(const Tuning& tuning) const {
    return {.rule = rule,
            .edge = edge,
            .threads = threads,
            .tuning = &tuning,
            .algorithm = Algorithm::dense};
  }
  [[nodiscard]] bool is_step() const {
    return generations == 1 && load.cells == Cells::bytes && load.boards == 1;
  }
  [[nodiscard]] Method method_under(const Tuning& tuning) const;

  /// What a profile decides for this call. Two with the same way differ only by noise.
  [[nodiscard]] std::vector<std::size_t> way_under(const Tuning& tuning) const;

  [[nodiscard]] double cells() const;
  [[nodiscard]] std::string name() const;
};

inline Workload square(std::size_t side, std::int64_t generations,
                       Method method = Method::automatic) {
  return {{side, side}, generations, method};
}

/// Calls of many kinds and sizes, each of at most a few milliseconds.
std::vector<Workload> assorted_workloads();

/// Owns the boards, and must outlive its contenders.
class Runner {
 public:
  /// One call runs each of the workloads once.
  std::function<void()> contender(const std::vector<Workload>& workloads, const Knobs& knobs);

 private:
  Board bytes_;
};

}  // namespace simdlife::detail
