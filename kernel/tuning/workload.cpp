#include "tuning/workload.hpp"

#include <memory>

#include <simdlife/evolve.hpp>
#include <simdlife/tuning.hpp>

#include "evolve/plan.hpp"
#include "evolve/row_engine.hpp"

namespace simdlife::detail {

Method Workload::method_under(const Tuning& tuning) const {
  if (method != Method::automatic) return method;
  const Setup setup(options(tuning));
  return is_step() ? best_for_steps(setup, load) : best_method(setup, load, generations);
}

std::vector<std::size_t> Workload::way_under(const Tuning& tuning) const {
  const Setup setup(options(tuning));
  const Knobs& knobs = setup.knobs;
  const Method taken = method_under(tuning);
  std::vector way{static_cast<std::size_t>(setup.backend.backend), static_cast<std::size_t>(taken)};
  const std::size_t bytes = load.board_bytes();
  if (taken == Method::bands) way.push_back(knobs.band_rows);
  if (taken == Method::bands || taken == Method::decks) {
    way.push_back(setup.threads_for(cells(), static_cast<double>(knobs.thread_cells)));
  } else if (taken == Method::rows) {
    const RowPlan plan(setup, load.rows, load.cols, load.cells, generations);
    way.insert(way.end(), {plan.threads, plan.depth, bytes > knobs.wave_from_kib << 9 ? 1U : 0U});
  } else if (taken == Method::panels || taken == Method::folded) {
    const Plan plan(setup, load.rows, load.cols, generations, bytes, taken);
    way.insert(way.end(), {plan.threads, plan.most_panel_rows(), plan.most_panel_cols()});
    if (plan.most_panel_rows() * plan.most_panel_cols() / 8 > knobs.wave_from_kib << 10) {
      way.insert(way.end(), {knobs.wave_depth, knobs.strip_kib});
    }
  }
  return way;
}

double Workload::cells() const {
  return static_cast<double>(load.boards * load.rows * load.cols) *
         static_cast<double>(generations);
}

std::string Workload::name() const {
  std::string text = is_step() ? "step " : "evolve ";
  if (load.boards > 1) text += std::to_string(load.boards) + " of ";
  if (load.cells == Cells::bits) text += "packed ";
  text += std::to_string(load.cols) + "x" + std::to_string(load.rows);
  if (generations > 1) text += ", " + std::to_string(generations) + " generations";
  if (rule != Rule()) text += ", " + rule.to_string();
  if (edge == Edge::wrap) text += ", torus";
  return text + (threads == 1 ? "" : ", all cores");
}

std::vector<Workload> assorted_workloads() {
  constexpr std::array<std::pair<std::size_t, std::size_t>, 13> sizes{{{12, 12},
                                                                       {30, 30},
                                                                       {60, 60},
                                                                       {90, 110},
                                                                       {180, 140},
                                                                       {240, 240},
                                                                       {400, 450},
                                                                       {900, 1100},
                                                                       {2500, 2500},
                                                                       {4500, 4500},
                                                                       {9000, 40},
                                                                       {30, 9000},
                                                                       {100, 2000}}};
  constexpr double most_updates = 2.1e8;
  constexpr std::size_t batch_cells = 1 << 20;
  const std::array others{Rule::parse("B35/S236"), Rule::parse("B3/S2-i34q")};
  std::vector<Workload> all;
  const auto add = [&](Workload work) {
    if (work.cells() > most_updates) return;
    if (all.size() % 3 == 2) work.edge = Edge::wrap;
    if (all.size() % 4 == 3) work.rule = others[all.size() % 12 / 8];
    all.push_back(work);
  };
  for (const auto& [rows, cols] : sizes) {
    for (const std::int64_t generations : {1, 3, 10, 60}) {
      add({{rows, cols, Cells::bytes}, generations});
      add({{rows, cols, Cells::bits}, generations});
      if (rows <= 90 && cols <= 110) {
        add({{.rows = rows, .cols = cols, .boards = batch_cells / (rows * cols)}, generations});
      }
    }
  }
  return all;
}

std::function<void()> Runner::contender(const std::vector<Workload>& workloads,
                                        const Knobs& knobs) {
  struct Call {
    Workload work;
    Tuning tuning;
    Options options;
    PackedBoard bits;
  };
  const auto calls = std::make_shared<std::vector<Call>>();
  calls->reserve(workloads.size());
  for (const Workload& work : workloads) {
    const Load& load = work.load;
    Knobs forced = knobs;
    forced.method = work.method_under(Tuning(knobs));
    Call& call = calls->emplace_back(Call{work, Tuning(forced), {}, {}});
    call.options = work.options(call.tuning);
    const std::size_t cells = load.boards * load.rows * load.cols;
    if (load.cells == Cells::bits) {
      call.bits = PackedBoard(load.rows, load.cols);
    } else if (bytes_.cols() < cells) {
      bytes_ = Board(1, cells);
    }
  }
  return [this, calls] {
    for (auto& [work, tuning, options, bits] : *calls) {
      const Load& load = work.load;
      if (load.cells == Cells::bits) {
        evolve(bits, work.generations, options);
      } else if (load.boards == 1) {
        evolve(BoardView(bytes_.row(0), load.rows, load.cols), work.generations, options);
      } else {
        const auto cells = bytes_.row(0).first(load.boards * load.rows * load.cols);
        evolve_batch({cells, load.boards, load.rows, load.cols}, work.generations, options);
      }
    }
  };
}

}  // namespace simdlife::detail
