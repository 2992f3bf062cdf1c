// A run on a tree, cut into jumps.
//
// Each jump is a power of two and starts at a multiple of itself, so that it meets the squares that
// the last ones met. The rest of the run is one jump more.
#include <chrono>
#include <exception>
#include <utility>

#include "plane/tree/jump.hpp"

namespace simdlife::detail {

class Tree::Journey {
 public:
  Journey(Tree& tree, const Setup& setup, std::size_t limit, Progress& progress,
          const Referee& referee)
      : tree_(tree),
        progress_(progress),
        referee_(referee),
        jump_(tree, setup, limit, [this] { return go_on(); }) {}

  bool run(std::int64_t& generation) {
    while (progress_.running()) {
      // The futures at full length are those of an even generation.
      const bool odd = alternates(tree_.rule_) && generation % 2 != 0;
      length_ = odd ? 1 : std::min(tree_.pace_.stride, progress_.left());
      if (ask(0, tree_.pace_.work) <= tree_.pace_.work) return false;
      const double before = jump_.work;
      try {
        if (!leap(odd ? 1 : 0)) continue;
      } catch (const Jump::Stopped&) {
        if (error_) std::rethrow_exception(error_);
        return !progress_.running();
      }
      generation += length_;
      tree_.pace_.work = jump_.work - before;
      tree_.novelty_ =
          static_cast<double>(jump_.new_leaves) / static_cast<double>(jump_.leaves_run + 1);
      const double allowed = ask(length_, 0);
      if (length_ == tree_.pace_.stride) lengthen(allowed);
      progress_.advance(length_);
    }
    return true;
  }

 private:
  using Clock = std::chrono::steady_clock;

  // A jump that fails is halved, so that a run ends at the very generation that cannot be had.
  bool leap(unsigned phase) {
    try {
      jump_.run(length_, phase);
      return true;
    } catch (const Jump::Thrashing&) {  // Shorter jumps need fewer futures at once.
    } catch (const Full&) {
      if (length_ == 1) throw;
    } catch (const std::out_of_range&) {
      if (length_ == 1) throw;
      near_the_end_ = true;
    }
    tree_.pace_.stride =
        static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(length_ - 1)));
    return false;
  }

  // A slow jump is at most a quarter of the run so far, which bounds what a stop throws away and
  // how long progress stands still. Nor is one begun that the referee is likely to cut short.
  void lengthen(double allowed) {
    constexpr double work_of_a_quick_jump = 4e6;
    auto& [stride, strides, work] = tree_.pace_;
    const auto length = static_cast<std::uint64_t>(stride);
    strides += length;
    if (stride == Jump::longest || near_the_end_ || jump_.collections > 1 || 3 * work > allowed)
      return;
    if ((strides & length) == 0 && (work < work_of_a_quick_jump || strides / 8 >= length))
      stride *= 2;
  }

  double ask(std::int64_t generations, double wanted) {
    const double work = jump_.work - std::exchange(work_told_, jump_.work);
    return referee_({work, static_cast<double>(generations)},
                    {wanted, static_cast<double>(length_)});
  }

  // What `on_progress` throws must not be taken for a failure of the jump.
  bool go_on() {
    constexpr std::chrono::milliseconds between_reports{20};
    try {
      if (Clock::now() >= next_report_) {
        progress_.advance(0);
        next_report_ = Clock::now() + between_reports;
      }
    } catch (...) {
      error_ = std::current_exception();
      return false;
    }
    return progress_.running() && ask(0, 0) > 0;
  }

  Tree& tree_;
  Progress& progress_;
  const Referee& referee_;
  Jump jump_;
  double work_told_ = 0;
  std::int64_t length_ = 0;
  bool near_the_end_ = false;
  Clock::time_point next_report_;
  std::exception_ptr error_;
};

bool Tree::evolve(const Setup& setup, std::size_t limit, Progress& progress,
                  std::int64_t& generation, const Referee& referee) {
  if (rule_ != setup.whole_rule()) {
    plane_rule_ = PlaneRule(setup.whole_rule(), 1);
    rule_ = setup.whole_rule();
    forest_.forget_futures();
    pace_ = {};
  }
  if (memory() > limit) shed();
  if (memory() > limit) throw Full{};
  return Journey(*this, setup, limit, progress, referee).run(generation);
}

}  // namespace simdlife::detail
