// A board that fits one panel a thread, and so is transposed only once. The panels lie side by
// side, because columns, unlike rows, can be handed from one to the next as they are.
#include <algorithm>
#include <cstring>
#include <vector>

#include "choice/costs.hpp"
#include "evolve/bit_engine.hpp"
#include "evolve/panel.hpp"
#include "evolve/population_log.hpp"

namespace simdlife::detail {
namespace {

class ResidentEngine : public BitEngine {
 public:
  ResidentEngine(const Setup& setup, const Plan& plan)
      : rows_(plan.rows),
        edges_(setup.edges),
        depth_(static_cast<std::int64_t>(plan.depth)),
        generation_cost_(
            cost_of(Method::panels, setup, {plan.rows, plan.cols, Cells::bits}).each_generation) {
    const std::size_t halo = plan.halo_cols();
    const auto boundary = [&](std::size_t i) {
      return std::min(plan.cols, 8 * part_begin(divide_up(plan.cols, 8), plan.threads, i));
    };
    parts_.reserve(plan.threads);
    for (std::size_t i = 0; i < plan.threads; ++i) {
      parts_.push_back({Panel(setup, plan.rows, plan.most_panel_cols(), plan.compares),
                        Buffer(4, halo * Panel::column_bytes(plan.rows)), boundary(i),
                        boundary(i + 1) - boundary(i), setup.wraps_cols() || i > 0 ? halo : 0,
                        setup.wraps_cols() || i + 1 < plan.threads ? halo : 0});
    }
  }

  void run(BitRows board, Progress& progress, Party& party, PopulationLog* log) override {
    party.run([&](std::size_t i) { load(board, parts_[i]); });
    const auto store_all = [&] { party.run([&](std::size_t i) { store(board, parts_[i]); }); };
    try {
      for (std::size_t turn = 0; progress.running(); turn ^= 1) {
        const std::int64_t generations = parts_.size() == 1
                                             ? progress.next_stretch(generation_cost_)
                                             : std::min(progress.left(), depth_);
        party.run([&](std::size_t i) { advance(i, turn, generations, log); });
        progress.advance(generations);
      }
    } catch (...) {
      store_all();
      throw;
    }
    store_all();
  }

 private:
  struct Part {
    Panel panel;
    Buffer edges;  // Its first and last columns, twice: neighbours read one pair as it writes one.
    std::size_t first_col;
    std::size_t cols;
    std::size_t left;  // The halos.
    std::size_t right;
  };

  void load(BitRows board, Part& part) const {
    const PanelShape shape{board.rows, part.left + part.cols + part.right, edges_.top_bottom,
                           Plan::edge_for(edges_.left_right, parts_.size() > 1)};
    part.panel.load(shape, [&](std::size_t row, std::uint8_t* bits) {
      std::memcpy(bits + part.left / 8, board.row(row) + part.first_col / 8,
                  divide_up(part.cols, 8));
    });
    publish(part, 0);
  }

  static void store(BitRows board, Part& part) {
    part.panel.store(0, board.rows, [&](std::size_t row, const std::uint8_t* bits) {
      copy_bits(bits, part.left, board.row(row), part.first_col, part.cols);
    });
  }

  static void publish(Part& part, std::size_t turn) {
    part.panel.get_columns(part.left, part.left, part.edges.row(2 * turn).data());
    part.panel.get_columns(part.left + part.cols - part.right, part.right,
                           part.edges.row(2 * turn + 1).data());
  }

  void advance(std::size_t i, std::size_t turn, std::int64_t generations, PopulationLog* log) {
    Part& part = parts_[i];
    const Part& before = parts_[(i + parts_.size() - 1) % parts_.size()];
    const Part& after = parts_[(i + 1) % parts_.size()];
    part.panel.set_columns(0, part.left, before.edges.row(2 * turn + 1).data());
    part.panel.set_columns(part.left + part.cols, part.right, after.edges.row(2 * turn).data());
    const PanelRegion own{{0, rows_}, {part.left, part.left + part.cols}};
    log != nullptr ? log->advance(part.panel, generations, own) : part.panel.advance(generations);
    publish(part, turn ^ 1);
  }

  std::size_t rows_;
  Edges edges_;
  std::int64_t depth_;
  double generation_cost_;
  std::vector<Part> parts_;
};

}  // namespace

std::unique_ptr<BitEngine> make_resident_engine(const Setup& setup, const Plan& plan) {
  return std::make_unique<ResidentEngine>(setup, plan);
}

}  // namespace simdlife::detail
