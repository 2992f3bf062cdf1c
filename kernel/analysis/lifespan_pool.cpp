#include "analysis/lifespan_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include <simdlife/evolve.hpp>

namespace simdlife::detail {
namespace {

bool same_lane(const Board& a, const Board& b, std::size_t lane) {
  return std::memcmp(a.row(lane).data(), b.row(lane).data(), a.cols()) == 0;
}

void copy_lane(const Board& from, std::size_t from_lane, Board& to, std::size_t to_lane) {
  std::ranges::copy(from.row(from_lane), to.row(to_lane).begin());
}

void copy_lanes(const Board& from, Board& to, std::size_t count) {
  std::copy_n(from.data(), count * from.cols(), to.data());
}

}  // namespace

LifespanPool::LifespanPool(BatchView boards, std::size_t lanes, std::int64_t most,
                           const Options& quiet, Outcomes outcomes)
    : boards_(boards), lanes_(lanes), most_(most), quiet_(quiet), outcomes_(std::move(outcomes)) {
  for (Board* cells :
       {&now_, &last_, &before_, &anchor_, &early_, &late_, &early_trial_, &late_trial_}) {
    *cells = Board(lanes, boards.rows() * boards.cols());
  }
}

void LifespanPool::add(std::size_t board) {
  std::size_t lane = running_.size();
  if (free_.empty()) {
    running_.emplace_back();
  } else {
    lane = free_.back();
    free_.pop_back();
  }
  running_[lane] = {board, 0};
  const std::uint8_t* from = boards_[board].data();
  std::transform(from, from + now_.cols(), now_.row(lane).data(),
                 [](std::uint8_t cell) { return static_cast<std::uint8_t>(cell & 1); });
}

void LifespanPool::run_round() {
  close_gaps();
  std::swap(before_, last_);
  std::swap(last_, now_);
  copy_lanes(last_, now_, running_.size());
  advance(now_, running_.size(), round);

  for (std::size_t lane = 0; lane < running_.size(); ++lane) {
    const std::size_t board = running_[lane].board;
    const std::int64_t began =
        std::exchange(running_[lane].generation, running_[lane].generation + round);
    if (same_lane(now_, last_, lane)) {
      if (began == 0) {
        outcomes_.found(board, 0);
      } else {
        copy_lane(before_, lane, early_, waiting_.size());
        copy_lane(last_, lane, late_, waiting_.size());
        waiting_.push_back({board, began - round});
        if (waiting_.size() == lanes_) bisect();
      }
    } else if (began >= most_ || (began != 0 && same_lane(now_, anchor_, lane))) {
      outcomes_.search_alone(board);
    } else {
      const auto rounds = static_cast<std::uint64_t>(began / round + 1);
      if (std::has_single_bit(rounds)) copy_lane(now_, lane, anchor_, lane);
      continue;
    }
    free_.push_back(lane);
  }
}

// A generation is on the cycle just if it is the same as that of a round later.
void LifespanPool::bisect() {
  const std::size_t count = waiting_.size();
  for (std::int64_t half = round / 2; half != 0; half /= 2) {
    copy_lanes(early_, early_trial_, count);
    advance(early_trial_, count, half);
    copy_lanes(late_, late_trial_, count);
    advance(late_trial_, count, half);
    for (std::size_t lane = 0; lane < count; ++lane) {
      if (same_lane(early_trial_, late_trial_, lane)) continue;
      waiting_[lane].generation += half;
      copy_lane(early_trial_, lane, early_, lane);
      copy_lane(late_trial_, lane, late_, lane);
    }
  }
  for (const Lane& lane : waiting_) outcomes_.found(lane.board, lane.generation + 1);
  waiting_.clear();
}

// With no boards left to add, the last lanes move into the free ones.
void LifespanPool::close_gaps() {
  for (; !free_.empty(); free_.pop_back(), running_.pop_back()) {
    const std::size_t end = running_.size() - 1;
    if (free_.back() == end) continue;
    running_[free_.back()] = running_[end];
    for (Board* cells : {&now_, &last_, &anchor_}) copy_lane(*cells, end, *cells, free_.back());
  }
}

void LifespanPool::advance(Board& cells, std::size_t count, std::int64_t generations) const {
  const BatchView batch({cells.data(), count * cells.cols()}, count, boards_.rows(),
                        boards_.cols());
  evolve_batch(batch, generations, quiet_);
}

}  // namespace simdlife::detail
