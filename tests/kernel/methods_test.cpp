// Each way to run a board, and each kind of plan for it, against the reference.
#include "methods.hpp"

namespace simdlife::test {
namespace {

using detail::Plan;
using detail::RowPlan;
using Random = std::mt19937_64;

SIMDLIFE_FOR_EACH_BACKEND(EachMethod);
SIMDLIFE_FOR_EACH_BACKEND(Small);
SIMDLIFE_FOR_EACH_BACKEND(Rows);
SIMDLIFE_FOR_EACH_BACKEND(Panels);

testing::AssertionResult right_under_all_laws(Method method, std::size_t rows, std::size_t cols,
                                              Backend backend) {
  Random random(rows << 20 | cols);
  for (std::size_t variant = 0; variant < 4; ++variant) {
    Trial trial(rows, cols, backend, random());
    set_laws(trial.options, variant, random);
    const auto result = evolves_right_by(method, trial, static_cast<int>(1 + random() % 4));
    if (!result) return result;
  }
  return testing::AssertionSuccess();
}

/// Patches from nearly dead to nearly full, so that both states meet every number of neighbours.
void fill_patches(BoardView board) {
  Random random(0);
  for (std::size_t r = 0; r < board.rows(); ++r) {
    for (std::size_t c = 0; c < board.cols(); ++c) {
      board(r, c) = random() % 8 < 1 + (r / 6 + c / 6) % 4 * 2 ? 1 : 0;
    }
  }
}

TEST_P(EachMethod, MatchesAtEveryWidthAndHeight) {
  for (std::size_t side = 1; side <= 260; side += effort(1, 13)) {
    const std::size_t other = 1 + side * 7 % 23;
    for (const auto& [rows, cols] : {std::pair(side, other), {other, side}}) {
      for (const Method method : all_methods) {
        ASSERT_TRUE(right_under_all_laws(method, rows, cols, GetParam()));
      }
    }
  }
}

// SwitchedRule has four switches of 32 cases, which these rules take in every way that a rule can.
// It needs columns of four vectors, which these sizes give on every back end.
TEST_P(EachMethod, TakesEveryCaseOfTheSwitchedRule) {
  for (const auto& [method, rows, cols] : {std::tuple(Method::rows, 8U, 1100U),
                                           {Method::small, 128U, 31U},
                                           {Method::small, 32U, 100U},
                                           {Method::panels, 256U, 70U}}) {
    Random random(1);
    Trial trial(rows, cols, GetParam(), 0);
    fill_patches(trial.cells);
    for (std::size_t i = 0; i < 256; ++i) {
      trial.options.rule = random_rule(random);
      trial.options.edge = i % 2 == 0 ? Edge::dead : Edge::wrap;
      ASSERT_TRUE(
          gives_by(method, Cells::bits, trial, 1, reference_result(trial.cells, 1, trial.options)));
    }
  }
}

TEST_P(EachMethod, RunsTheNamedRulesRight) {
  for (const char* name : {"Life", "HighLife", "DayAndNight", "Seeds", "B0/S", "B0/S8"}) {
    for (const Edge edge : {Edge::dead, Edge::wrap}) {
      Trial trial(270, 90, GetParam(), 0);
      fill_patches(trial.cells);
      trial.options.rule = Rule::parse(name);
      trial.options.edge = edge;
      for (const Method method : all_methods) ASSERT_TRUE(evolves_right_by(method, trial, 2));
    }
  }
}

// From fewer rows than lanes, through the boards that stay in registers, to several turns of four.
TEST_P(Small, MatchesAtEveryHeight) {
  for (const std::size_t cols : {1U, 2U, 25U, 32U, 33U, 64U, 65U, 128U, 129U, 193U, 256U}) {
    for (std::size_t rows = 1; rows <= (cols <= 32 ? 165 : 85); rows += effort(1, 11)) {
      ASSERT_TRUE(right_under_all_laws(Method::small, rows, cols, GetParam()));
    }
  }
}

TEST_P(Small, MatchesOnTheTallestBoardsThatItTakes) {
  for (const std::size_t cols : {1U, 32U, 33U, 64U, 127U, 192U, 256U}) {
    std::size_t rows = 1;
    while (detail::is_small(rows + 1, cols)) ++rows;
    for (std::size_t fewer = 0; fewer < effort(9, 1); ++fewer) {
      ASSERT_TRUE(right_under_all_laws(Method::small, rows - fewer, cols, GetParam()));
    }
  }
}

// To past three vectors, with the last cell at each end of its word.
TEST_P(Rows, MatchAtEveryNumberOfWords) {
  for (std::size_t words = 1; words <= 26; ++words) {
    for (const std::size_t spare : {0U, 1U, 63U}) {
      for (std::size_t rows = 1 + words % effort(1, 9); rows <= 9; rows += effort(1, 9)) {
        ASSERT_TRUE(right_under_all_laws(Method::rows, rows, 64 * words - spare, GetParam()));
      }
    }
  }
}

// The back end is one whose column kernel counts the rows that it is given.
TEST_P(Rows, OfOneWordGoToTheColumnKernel) {
  static const detail::BitKernels* real = nullptr;
  static std::size_t swept = 0;
  const detail::Kernels& kernels = *detail::backend_entry(GetParam()).kernels;
  real = &kernels.bits();
  detail::BitKernels counting = *real;
  counting.sweep_column = [](const detail::RowSweep& sweep) {
    swept += sweep.count;
    real->sweep_column(sweep);
  };
  const Replaced replaced(detail::bit_kernels.of[kernels.isa], &counting);

  Random random(2);
  for (std::size_t cols = 1; cols <= 64; cols += effort(1, 9)) {
    const std::size_t rows = kernels.vector_bytes / 8 + cols * 7 % 40;
    Trial trial(rows, cols, GetParam(), random());
    set_laws(trial.options, cols, random);
    const detail::Setup setup(trial.options);
    PackedBoard board(trial.cells);
    swept = 0;
    detail::step_flat(setup, detail::bits_of(board));
    ASSERT_EQ(swept, rows) << trial;
    detail::Progress progress(1);
    detail::BoardEngine(setup, {rows, cols, Cells::bits}, Method::rows, 1).run(board, progress);
    ASSERT_EQ(swept, 2 * rows) << trial;
    ASSERT_TRUE(board == PackedBoard(reference_result(trial.cells, 2, trial.options))) << trial;
  }
}

Job row_job(Random& random) {
  const std::size_t cols = 1 + random() % (300U << random() % 5);
  const std::size_t rows = 1 + random() % (400'000 / (cols + 100));
  return {rows, cols, 1 + random() % 24, random() % 4 == 0 ? eager_knobs() : tiny_knobs(random)};
}

TEST_P(Rows, MatchInPassesOfOneGeneration) {
  const auto one_deep = [](Random& random) {
    Job job = row_job(random);
    job.generations = 1 + job.generations % 4;
    job.knobs.time_depth = 1;
    return job;
  };
  EXPECT_TRUE(plans_run_right<RowPlan>(GetParam(), effort(40, 4), one_deep,
                                       [](const RowPlan& plan) { return plan.depth == 1; }));
}

TEST_P(Rows, MatchInDeepPassesOverOneChunk) {
  EXPECT_TRUE(plans_run_right<RowPlan>(GetParam(), effort(40, 4), row_job, [](const RowPlan& plan) {
    return plan.depth > 1 && plan.chunk_rows >= plan.rows;
  }));
}

TEST_P(Rows, MatchWhereAPassIsDeeperThanTheBoardIsTall) {
  const auto flat = [](Random& random) {
    return Job{1 + random() % 12, 1 + random() % 9000, 2 + random() % 35, eager_knobs()};
  };
  EXPECT_TRUE(plans_run_right<RowPlan>(GetParam(), effort(40, 4), flat,
                                       [](const RowPlan& plan) { return plan.depth > plan.rows; }));
}

TEST_P(Rows, MatchInDeepPassesOverSeveralChunks) {
  EXPECT_TRUE(plans_run_right<RowPlan>(GetParam(), effort(60, 4), row_job, [](const RowPlan& plan) {
    return plan.depth > 1 && plan.chunk_rows < plan.rows;
  }));
}

TEST_P(Rows, MatchWhereTheRingOfChunksGoesRound) {
  const auto tall = [](Random& random) {
    Job job = row_job(random);
    job.rows *= 1 + random() % 8;
    return job;
  };
  EXPECT_TRUE(plans_run_right<RowPlan>(GetParam(), effort(20, 4), tall, [](const RowPlan& plan) {
    return plan.depth > 1 && plan.rows > (plan.depth + 2) * plan.chunk_rows;
  }));
}

// Ends a generation before, at or after the end of a pass.
Job panel_job(Random& random) {
  const detail::Knobs knobs = tiny_knobs(random);
  const std::size_t generations = knobs.time_depth * (1 + random() % 2) + random() % 3 - 1;
  const std::size_t rows = 1 + random() % (random() % 3 == 0 ? 66 : 400);
  const std::size_t cols = 1 + random() % (random() % 3 == 0 ? 40 : 700);
  return {rows, cols, std::max<std::size_t>(generations, 1), knobs};
}

TEST_P(Panels, MatchWhenResident) {
  const auto roomy = [](Random& random) {
    return Job{1 + random() % 700, 1 + random() % 700, 1 + random() % 20, eager_knobs()};
  };
  EXPECT_TRUE(plans_run_right<Plan>(GetParam(), effort(60, 4), roomy,
                                    [](const Plan& plan) { return plan.resident; }));
}

// With no spare column, the ghost lines alone make the left and right edges.
TEST_P(Panels, MatchWhereTheColumnsFillTheLanes) {
  const auto full = [](Random& random) {
    return Job{1 + random() % 200, 64 * (1 + random() % 8), 1 + random() % 9, eager_knobs()};
  };
  EXPECT_TRUE(plans_run_right<Plan>(GetParam(), effort(16, 4), full,
                                    [](const Plan& plan) { return plan.resident; }));
}

TEST_P(Panels, MatchAcrossCutsOfRowsOfColumnsAndOfBoth) {
  for (const auto& cuts : {std::pair(true, false), {false, true}, {true, true}}) {
    EXPECT_TRUE(plans_run_right<Plan>(GetParam(), effort(48, 4), panel_job, [&](const Plan& plan) {
      return !plan.resident && !plan.folded &&
             cuts == std::pair(plan.cuts_rows(), plan.cuts_cols());
    }));
  }
}

// Wide enough for waves of several generations, with the last column near a lane's end.
TEST_P(Panels, MatchInWaves) {
  const auto wide = [](Random& random) {
    detail::Knobs knobs = eager_knobs();
    knobs.wave_depth = 2 + random() % 15;
    knobs.strip_kib = 1 + random() % 8;
    const std::size_t rows = random() % 4 == 0 ? 128 : 1 + random() % 180;
    const std::size_t reach = random() % 2 == 0 ? 12 : 70;
    return Job{rows, 2048 + 3 - random() % reach, 1 + random() % 35, knobs};
  };
  EXPECT_TRUE(plans_run_right<Plan>(GetParam(), effort(40, 4), wide,
                                    [](const Plan& plan) { return plan.resident; }));
}

TEST_P(Panels, MatchWhenFoldedWholeAndInParts) {
  const auto flat = [](Random& random) {
    const detail::Knobs knobs = random() % 2 == 0 ? tiny_knobs(random) : eager_knobs();
    return Job{1 + random() % 20, 12000 + random() % 9000, 1 + random() % 70, knobs};
  };
  for (const bool in_parts : {false, true}) {
    EXPECT_TRUE(plans_run_right<Plan>(GetParam(), effort(20, 4), flat, [&](const Plan& plan) {
      return plan.folded && in_parts == (plan.panel_cols < plan.cols);
    }));
  }
}

TEST_P(Panels, MatchOnBoardsLargerThanTheDefaultPanel) {
  if (effort(1, 0) == 0) GTEST_SKIP() << "slow; light effort";
  const auto depth = static_cast<std::int64_t>(detail::knobs_of(nullptr).time_depth);
  std::uint64_t seed = 0;
  for (const auto& [rows, cols] : {std::pair(5003U, 4501U), {9000U, 70U}, {70U, 40001U}}) {
    for (const Edge edge : {Edge::dead, Edge::wrap}) {
      Trial trial(rows, cols, GetParam(), ++seed);
      trial.options.edge = edge;
      ASSERT_FALSE(Plan(detail::Setup(trial.options), rows, cols, depth + 1, 0).resident) << trial;
      ASSERT_TRUE(evolves_right_by(Method::panels, trial, depth + 1));
    }
  }
}

}  // namespace
}  // namespace simdlife::test
