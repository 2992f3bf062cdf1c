// Algorithm::automatic, and the tree's ration, held to the work that they count.
#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "plane/cells.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

using Pieces = std::vector<std::int64_t>;

double work_of(const Plane& plane) { return detail::PlaneCells::of(plane)->work; }

Plane square_soup(std::size_t side, std::uint64_t seed) {
  Board soup(side, side);
  fill_random(soup, 0.5, seed);
  Plane plane;
  plane.paste(soup);
  return plane;
}

// It is stopped past `most_work`, so that a stall fails and does not hang.
Plane after_pieces(Plane plane, const Pieces& pieces, Options options, double most_work) {
  options.on_progress = [&](double) { return work_of(plane) <= most_work; };
  for (const std::int64_t piece : pieces) {
    if (evolve(plane, piece, options) != piece) break;
  }
  return plane;
}

// The same for tiles, whose work is told only after a call.
double work_on_tiles(Plane plane, const Pieces& pieces, double most_work) {
  for (std::int64_t left : pieces) {
    while (left != 0 && work_of(plane) <= most_work) {
      left -= evolve(plane, std::min(left, 1000 + plane.generation() / 4 * 2),
                     {.algorithm = Algorithm::tiles});
    }
  }
  return work_of(plane);
}

// As likely to be in one decade as in another.
std::int64_t up_to(std::mt19937_64& random, std::uint64_t decades) {
  std::uint64_t most = 1;
  for (std::uint64_t i = random() % decades; i < decades; ++i) most *= 10;
  return static_cast<std::int64_t>(1 + random() % most);
}

// The work that the tree may lose whatever the run: what it has on trust, and the end of a jump.
constexpr double work_of_grace = 25'000;

TEST(Choice, SoupsCutUpAtRandomCostLittleMoreThanOnTheBetterEngine) {
  constexpr double work_of_a_few_milliseconds = 100'000;
  std::mt19937_64 random(1);
  const std::size_t soups = effort(300, 30);
  double logs = 0;
  for (std::size_t i = 0; i < soups; ++i) {
    const Plane start = square_soup(16, i);
    Pieces pieces(static_cast<std::size_t>(up_to(random, 2)));
    const std::uint64_t decades = 2 + random() % 12;
    for (std::int64_t& piece : pieces) piece = up_to(random, decades);

    const Plane tree = after_pieces(start, pieces, {.algorithm = Algorithm::hashlife}, 1e9);
    const double best = std::min(work_of(tree), work_on_tiles(start, pieces, work_of(tree)));
    const double most = 3 * best + work_of_a_few_milliseconds;
    const Plane chosen = after_pieces(start, pieces, {}, most);
    ASSERT_LE(work_of(chosen), most) << i;
    ASSERT_TRUE(chosen == tree && chosen.generation() == tree.generation()) << i;
    logs += std::log(work_of(chosen) / best);
  }
  EXPECT_LT(std::exp(logs / static_cast<double>(soups)), 1.3);
}

TEST(Choice, ChaosCostsANinthMoreThanOnTilesHoweverItIsCut) {
  const Plane start = square_soup(100, 1);
  const Rule rule = Rule::parse("B34/S34");
  for (const std::int64_t piece :
       {1, 3, 50, 300, 9000}) {  // A lone call gives its first turn later.
    const Pieces pieces(static_cast<std::size_t>((4499 + piece) / piece), piece);
    const Plane tiles =
        after_pieces(start, pieces, {.rule = rule, .algorithm = Algorithm::tiles}, 1e9);
    const Plane chosen = after_pieces(start, pieces, {.rule = rule}, 1e9);
    EXPECT_GT(work_of(chosen), work_of(tiles)) << piece;  // The tree is not starved.
    EXPECT_LE(work_of(chosen), work_of(tiles) * 10 / 9 + work_of_grace) << piece;
    EXPECT_TRUE(chosen == tiles) << piece;
  }
}

TEST(Choice, ChaosFromASmallStartLosesItsCredit) {
  Plane lidka;
  lidka.paste(drawn({".O.", "O.O", ".O."}));
  lidka.paste(drawn({"....O", "..O.O", ".OO.O", ".....", "OOO.."}), {4, 10});
  const Plane chosen = after_pieces(lidka, {30'000}, {}, 1e9);
  EXPECT_EQ(population(chosen), 1623U);
  EXPECT_LT(work_of(chosen), 1.15 * work_on_tiles(lidka, {30'000}, 1e9));
  const Plane burning = after_pieces(lidka, {20'000}, {}, 1e9);
  const detail::Ledger& ledger = detail::PlaneCells::of(burning)->ledger;
  EXPECT_EQ(ledger.kind, detail::Ledger::Kind::chaos);
  EXPECT_LT(ledger.generations_in_tree, 10'000);
}

// Pentadecathlons, in all phases and places.
Plane steady_machine() {
  std::mt19937_64 random(1);
  Plane machine;
  for (std::int64_t i = 0; i < 400; ++i) {
    machine.paste(drawn({"OOOOOOOOOO"}), {i % 20 * 41, i / 20 * 37 + up_to(random, 1)});
    evolve(machine, 1, {.algorithm = Algorithm::tiles});
  }
  return machine;
}

TEST(Choice, AMachineInOneCallGoesToTheTreeAtOnce) {
  const Plane machine = steady_machine();
  const Plane tree = after_pieces(machine, {3000}, {.algorithm = Algorithm::hashlife}, 1e9);
  EXPECT_LT(work_of(after_pieces(machine, {3000}, {}, 1e9)), 1.3 * work_of(tree));
}

TEST(Choice, ALoneCallThatIsTooShortForATreeStaysOnTiles) {
  const Plane machine = steady_machine();
  const Plane tiles = after_pieces(machine, {900}, {.algorithm = Algorithm::tiles}, 1e9);
  EXPECT_EQ(work_of(after_pieces(machine, {900}, {}, 1e9)), work_of(tiles));
}

TEST(Choice, ADenseStartIsChaosOnlyIfItsRowsDiffer) {
  Plane blocks = steady_machine();
  for (std::int64_t i = 0; i < 90'000; ++i)
    blocks.paste(drawn({"OO", "OO"}), {-20 - i % 300 * 3, i / 300 * 3});
  const auto is_chaos = [](const Plane& start) {
    const Plane after = after_pieces(start, {10}, {}, 1e9);
    return detail::PlaneCells::of(after)->ledger.kind == detail::Ledger::Kind::chaos;
  };
  EXPECT_FALSE(is_chaos(blocks));
  EXPECT_TRUE(is_chaos(square_soup(200, 1)));
}

TEST(Choice, ASoupThatGrowsRegularlyReachesTheTree) {
  const Options replicator{.rule = Rule::parse("B1357/S1357")};
  EXPECT_EQ(after_pieces(square_soup(128, 1), {3000}, replicator, 6e5).generation(), 3000);
}

TEST(Choice, AReplicatorThatStartsDenseSoonReachesTheTree) {
  Options options{.rule = Rule::parse("B1357/S1357"), .algorithm = Algorithm::tiles};
  Plane plane;
  plane.paste(drawn({".OO", "OO.", ".O."}));
  evolve(plane, 254, options);
  Plane start;
  start.paste(plane.window({-300, -300, 600, 600}));
  options.algorithm = Algorithm::automatic;
  EXPECT_LT(work_of(after_pieces(start, Pieces(10, 1000), options, 1e9)), 3e5);
}

TEST(Choice, ChaosThatHasSettledGoesToTheTree) {
  Plane acorn;
  acorn.paste(drawn({".O.....", "...O...", "OO..OOO"}));
  for (const Plane& start : {acorn, square_soup(16, 6), square_soup(32, 1)}) {
    EXPECT_LT(work_of(after_pieces(start, {30'000}, {}, 1e9)),
              0.6 * work_on_tiles(start, {30'000}, 1e9));
  }
}

// Under this rule a cell grows into a square of still cells, the same all along each side.
TEST(Choice, GrowthThatLeavesStillCellsDoesNotStarveTheTree) {
  const Rule rule = Rule::parse("B12345678/S012345678");
  Plane square;
  square.paste(drawn({"O"}));
  evolve(square, 256, {.rule = rule, .algorithm = Algorithm::tiles});
  EXPECT_LT(work_of(after_pieces(square, Pieces(64, 64), {.rule = rule}, 1e9)), 3e5);
}

TEST(Choice, ChaosGetsItsCreditBackAsAsh) {
  double chosen = 0;
  double tree = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const Plane soup = square_soup(256, seed);
    chosen += work_of(after_pieces(soup, {30'000}, {}, 1e9));
    tree += work_of(after_pieces(soup, {30'000}, {.algorithm = Algorithm::hashlife}, 1e9));
  }
  EXPECT_LT(chosen, tree);
}

TEST(Choice, ASteadyMachineInPiecesSoonGoesToTheTree) {
  const Plane machine = steady_machine();
  const Pieces pieces(150, 200);
  const Plane tree = after_pieces(machine, pieces, {.algorithm = Algorithm::hashlife}, 1e9);
  const Plane chosen = after_pieces(machine, pieces, {}, 1e9);
  EXPECT_TRUE(chosen == tree);
  EXPECT_LT(work_of(chosen), 4 * work_of(tree));  // A ninth alone would take 7.
}

TEST(Choice, TurnsThatWereLostDoNotStallALongRun) {
  Plane acorn;
  acorn.paste(drawn({".O.....", "...O...", "OO..OOO"}));
  constexpr std::int64_t far = 1'000'000'000'000;
  EXPECT_EQ(after_pieces(acorn, {3000, 10'000, far}, {}, 1e6).generation(), far + 13'000);
  EXPECT_EQ(after_pieces(square_soup(16, 89), {far}, {}, 1e6).generation(), far);
}

TEST(Choice, FuturesLastThroughCallsAndQueries) {
  Plane plane;
  plane.paste(drawn({"OOOOOOOOOO"}));  // It becomes a pentadecathlon.
  for (int call = 0; call < 50; ++call) evolve(plane, 15'000);
  const double before = work_of(plane);
  for (int call = 0; call < 100; ++call) {
    evolve(plane, 15'000);
    ASSERT_TRUE(population(plane) != 0 && bounding_box(plane));
  }
  EXPECT_LT(work_of(plane) - before, 100 * 100);
}

TEST(Choice, ATreeThatRestsGivesWayToTiles) {
  Plane plane = square_soup(100, 1);
  Options options{.rule = Rule::parse("B34/S34")};
  while (!detail::PlaneCells::of(plane)->resting || plane.generation() < 2000) {
    ASSERT_LT(plane.generation(), 4000);
    evolve(plane, 10, options);
  }
  const std::size_t with_tree = plane.memory();
  options.memory_limit = 2 * Plane(plane).memory();
  ASSERT_GT(with_tree, options.memory_limit);
  EXPECT_EQ(evolve(plane, 10, options), 10);
  EXPECT_LE(plane.memory(), options.memory_limit);
}

// Fills a forest to its ration with nodes that no root holds, numbered from `first`.
void fill_ration(detail::Forest& forest, const detail::Ration& ration, std::uint32_t first) {
  for (std::uint32_t i = first; !ration.is_used_up(forest, SIZE_MAX); ++i) {
    detail::Leaf leaf{};
    leaf.rows[0] = i;
    forest.square_of(detail::Quarters{forest.square_of(leaf), 0, 0, 0});
  }
}

TEST(Ration, GrowsWithNoCollectionWhileOldFuturesComeIntoUse) {
  detail::Square root = 0;
  for (const bool old : {false, true}) {
    detail::Forest forest;
    detail::Ration ration;
    fill_ration(forest, ration, 1);
    const std::size_t nodes = forest.nodes.size();
    for (std::size_t i = 0; i < nodes / 10; ++i) ration.note_first_reuse(old ? nodes - 1 : 1000);
    ration.renew(forest, root, {}, SIZE_MAX);
    EXPECT_EQ(forest.nodes.size(), old ? nodes : 1U);
    EXPECT_FALSE(ration.is_used_up(forest, SIZE_MAX));
  }
}

TEST(Ration, OtherwiseGrowsOnlyWhenSquaresAreMadeAgain) {
  detail::Forest forest;
  detail::Ration ration;
  detail::Square root = 0;
  for (const std::uint32_t first : {1U, 1'000'000U, 2'000'000U}) {
    fill_ration(forest, ration, first);
    ration.renew(forest, root, {}, SIZE_MAX);
    ASSERT_EQ(forest.nodes.size(), 1U) << first;
  }
  fill_ration(forest, ration, 1);
  const std::size_t used = forest.used();
  ration.renew(forest, root, {}, SIZE_MAX);
  EXPECT_EQ(forest.used(), used);
  EXPECT_FALSE(ration.is_used_up(forest, SIZE_MAX));
}

}  // namespace
}  // namespace simdlife::test
