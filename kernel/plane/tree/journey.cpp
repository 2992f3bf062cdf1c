// A run on a tree, cut into jumps.
//
// Each jump is a power of two and starts at a multiple of itself, so that it meets the squares that
// the last ones met. The rest of the run is one jump more.
#include <chrono>
#include <exception>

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
      length_ = odd ? 1 : std::min(tree_.stride_, progress_.left());
      const double before = jump_.work;
      try {
        if (!leap(odd ? 1 : 0)) continue;
      } catch (const Jump::Stopped&) {
        if (error_) std::rethrow_exception(error_);
        return !progress_.running();
      }
      generation += length_;
      done_ += length_;
      if (length_ == tree_.stride_) lengthen(jump_.work - before);
      progress_.advance(length_);
      if (referee_ && !referee_({jump_.work, done_}, true)) return false;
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
    tree_.stride_ =
        static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(length_ - 1)));
    return false;
  }

  // A slow jump is at most a quarter of the run so far, which bounds what a stop throws away and
  // how long progress stands still.
  void lengthen(double work) {
    constexpr double work_of_a_quick_jump = 4e6;
    std::int64_t& stride = tree_.stride_;
    strides_ += stride;
    if (stride == Jump::longest || near_the_end_ || jump_.collections > 1) return;
    if ((strides_ & stride) == 0 && (work < work_of_a_quick_jump || strides_ / 8 >= stride))
      stride *= 2;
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
    return progress_.running() && (!referee_ || referee_({jump_.work, done_ + length_}, false));
  }

  Tree& tree_;
  Progress& progress_;
  const Referee& referee_;
  Jump jump_;
  std::int64_t done_ = 0;
  std::int64_t strides_ = 0;  // The generations in jumps of a whole stride.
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
    stride_ = first_stride;
  }
  if (memory() > limit) shed();
  if (memory() > limit) throw Full{};
  return Journey(*this, setup, limit, progress, referee).run(generation);
}

}  // namespace simdlife::detail
