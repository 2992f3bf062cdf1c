// A few copies of a run's states, from which any of its generations can be had again.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <initializer_list>
#include <utility>
#include <vector>

#include "analysis/repeat_states.hpp"

namespace simdlife::detail {

template <class State>
using Advance = std::function<void(State&, std::int64_t)>;

template <class State>
class History {
 public:
  struct Moment {
    std::int64_t generation;
    State cells;
  };

  History(const State& start, const Advance<State>& advance)
      : start_{0, start}, advance_(advance) {}

  [[nodiscard]] const State& start() const { return start_.cells; }

  /// Runs a copy of the last moment before it, of those saved and those given.
  [[nodiscard]] Moment at(std::int64_t generation,
                          std::initializer_list<const Moment*> at_hand = {}) const {
    const Moment* best = &start_;
    const auto consider = [&](const Moment& other) {
      if (other.generation <= generation && other.generation > best->generation) best = &other;
    };
    for (const Moment& saved : saved_) consider(saved);
    for (const Moment* given : at_hand) consider(*given);
    Moment moment{generation, best->cells};
    if (generation != best->generation) advance_(moment.cells, generation - best->generation);
    return moment;
  }

  /// Saves the latest generation, giving up older ones to hold no more than `room` bytes.
  void save(std::int64_t generation, const State& cells, std::size_t room) {
    const std::size_t size = bytes_held(cells);
    room = std::min(room, std::max(usual_bytes, fewest_copies * size));
    const auto fits = [&] { return saved_.size() < most_copies && held() + size <= room; };
    while (!saved_.empty() && !fits()) {
      Moment spare = give_up_one(generation);
      if (!fits()) continue;
      overwrite(spare.cells, cells);
      saved_.push_back({generation, std::move(spare.cells)});
      return;
    }
    if (fits()) saved_.push_back({generation, cells});
  }

  void keep_only_the_start() { saved_.clear(); }

 private:
  static constexpr std::size_t fewest_copies = 4;
  static constexpr std::size_t most_copies = 16;
  static constexpr std::size_t usual_bytes = std::size_t{64} << 20;

  [[nodiscard]] std::size_t held() const {
    std::size_t bytes = 0;
    for (const Moment& saved : saved_) bytes += bytes_held(saved.cells);
    return bytes;
  }

  // The one that leaves the smallest gap for its age, as most periods are short.
  Moment give_up_one(std::int64_t now) {
    const auto loss = [&](std::size_t i) {
      const std::int64_t before = i == 0 ? 0 : saved_[i - 1].generation;
      const std::int64_t after = i + 1 == saved_.size() ? now : saved_[i + 1].generation;
      return static_cast<double>(after - before) /
             std::sqrt(static_cast<double>(now - saved_[i].generation));
    };
    std::size_t least = 0;
    for (std::size_t i = 1; i < saved_.size(); ++i) {
      if (loss(i) < loss(least)) least = i;
    }
    Moment moment = std::move(saved_[least]);
    saved_.erase(saved_.begin() + static_cast<std::ptrdiff_t>(least));
    return moment;
  }

  Moment start_;
  std::vector<Moment> saved_;  // In order.
  const Advance<State>& advance_;
};

}  // namespace simdlife::detail
