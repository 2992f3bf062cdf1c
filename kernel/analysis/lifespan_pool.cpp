#include "analysis/lifespan_pool.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include <simdlife/evolve.hpp>

#include "analysis/board_settling.hpp"

namespace simdlife::detail {
namespace {

bool same_lane(const Board& a, const Board& b, std::size_t lane) {
  return std::memcmp(a.row(lane).data(), b.row(lane).data(), a.cols()) == 0;
}

void copy_lane(const Board& from, std::size_t from_lane, Board& to, std::size_t to_lane) {
  std::ranges::copy(from.row(from_lane), to.row(to_lane).begin());
}

}  // namespace

LifespanPool::LifespanPool(ConstBatchView boards, std::size_t lanes, std::int64_t most,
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
  load(board, now_, lane);
}

void LifespanPool::run_round() {
  close_gaps();
  std::swap(before_, last_);
  std::swap(last_, now_);
  std::copy_n(last_.data(), running_.size() * last_.cols(), now_.data());
  evolve_batch(batch_of(now_, running_.size()), round, quiet_);
  for (std::size_t lane = 0; lane < running_.size(); ++lane) {
    if (leaves(lane)) free_.push_back(lane);
    running_[lane].generation += round;
  }
}

bool LifespanPool::leaves(std::size_t lane) {
  // Most boards settle a little past the limit, which shows far more cheaply than a search does.
  constexpr std::int64_t grace = 2048;
  const auto [board, began] = running_[lane];
  const auto anchored =
      static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(began)));
  const std::int64_t lag = began + round - anchored;
  const bool met_anchor = began != 0 && same_lane(now_, anchor_, lane);
  if (same_lane(now_, last_, lane)) {
    if (began == 0 || began - round >= most_) {
      outcomes_.found(board, began);
    } else {
      copy_lane(before_, lane, early_, waiting_.size());
      copy_lane(last_, lane, late_, waiting_.size());
      wait({board, began - round, round, 0});
    }
  } else if (met_anchor && lag <= longest_period(most_)) {
    load(board, early_, waiting_.size());
    load(board, late_, waiting_.size());
    wait({board, 0, anchored, lag});
  } else if (met_anchor || began - grace >= most_) {
    outcomes_.search_alone(board);
  } else {
    if (began == 0 || lag == anchored) copy_lane(now_, lane, anchor_, lane);
    return false;
  }
  return true;
}

void LifespanPool::wait(const Waiting& board) {
  waiting_.push_back(board);
  if (waiting_.size() == lanes_) bisect();
}

// A generation is on the cycle just if it is the same as that of some periods later.
void LifespanPool::bisect() {
  const std::size_t count = waiting_.size();
  std::vector<std::int64_t> steps(count);
  std::ranges::transform(waiting_, steps.begin(), &Waiting::behind);
  evolve_batch(batch_of(late_, count), steps, quiet_);
  std::int64_t widest = 0;
  for (std::size_t lane = 0; lane < count; ++lane) {
    if (same_lane(early_, late_, lane)) waiting_[lane].span = 0;
    widest = std::max(widest, waiting_[lane].span);
  }
  for (std::int64_t half = widest / 2; half != 0; half /= 2) {
    for (std::size_t lane = 0; lane < count; ++lane) {
      steps[lane] = waiting_[lane].span > half ? half : 0;
      if (steps[lane] == 0) continue;
      copy_lane(early_, lane, early_trial_, lane);
      copy_lane(late_, lane, late_trial_, lane);
    }
    evolve_batch(batch_of(early_trial_, count), steps, quiet_);
    evolve_batch(batch_of(late_trial_, count), steps, quiet_);
    for (std::size_t lane = 0; lane < count; ++lane) {
      if (steps[lane] == 0) continue;
      waiting_[lane].span = half;
      if (same_lane(early_trial_, late_trial_, lane)) continue;
      waiting_[lane].first += half;
      copy_lane(early_trial_, lane, early_, lane);
      copy_lane(late_trial_, lane, late_, lane);
    }
  }
  for (const Waiting& each : waiting_) outcomes_.found(each.board, each.first + each.span);
  waiting_.clear();
}

void LifespanPool::load(std::size_t board, Board& cells, std::size_t lane) const {
  const std::uint8_t* from = boards_[board].data();
  std::transform(from, from + cells.cols(), cells.row(lane).data(),
                 [](std::uint8_t cell) { return static_cast<std::uint8_t>(cell & 1); });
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

BatchView LifespanPool::batch_of(Board& cells, std::size_t count) const {
  return {{cells.data(), count * cells.cols()}, count, boards_.rows(), boards_.cols()};
}

}  // namespace simdlife::detail
