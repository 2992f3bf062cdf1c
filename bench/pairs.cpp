// Calls, each beside the one that it should keep up with. Prints a Markdown table.
//
//     simdlife_bench_pairs [--filter REGEX]
//
// The two take turns, each from the same start, and the ratio is the median of the turns'.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <memory>
#include <regex>
#include <string>
#include <string_view>
#include <vector>

#include <simdlife/simdlife.hpp>

namespace {

using namespace simdlife;

/// Gets ready, and returns what is to be timed.
using Contender = std::function<std::function<void()>()>;

struct Pair {
  std::string name;
  Contender own;
  std::string beside;
  Contender other;
};

double seconds_for(const Contender& contender) {
  const std::function<void()> call = contender();
  const auto start = std::chrono::steady_clock::now();
  call();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void print(const Pair& pair) {
  std::vector<double> own;
  std::vector<double> other;
  std::vector<double> ratios;
  for (double spent = 0; own.size() < 3 || (own.size() < 41 && spent < 0.25);) {
    spent += own.emplace_back(seconds_for(pair.own)) + other.emplace_back(seconds_for(pair.other));
    ratios.push_back(other.back() / own.back());
  }
  std::printf("| %s | %.3g | %s | %.3g | %.2f |\n", pair.name.c_str(), 1e3 * median(own),
              pair.beside.c_str(), 1e3 * median(other), median(ratios));
  std::fflush(stdout);
}

template <class Cells>
Cells soup(std::size_t side) {
  Cells cells(side, side);
  fill_random(cells, 0.5, 1);
  return cells;
}

PackedBoard r_pentomino(std::size_t side) {
  PackedBoard board(side, side);
  for (const std::size_t cell : {1U, 2U, 3U, 4U, 7U})
    board.set(side / 2 + cell / 3, side / 2 + cell % 3);
  return board;
}

template <class Cells>
Contender evolving(Cells (*make)(std::size_t), std::size_t side, std::int64_t generations,
                   const Options& options) {
  return [=] { return [=, cells = make(side)]() mutable { evolve(cells, generations, options); }; };
}

Contender stepping(std::size_t side, const Options& options) {
  return [=] {
    return [=, cells = soup<Board>(side)]() mutable {
      for (std::size_t done = 0; done < std::size_t{1} << 25; done += side * side)
        step(cells, options);
    };
  };
}

void add_sparse(std::vector<Pair>& pairs, const std::string& end, Options options) {
  options.edge = Edge::wrap;
  Options dense = options;
  dense.algorithm = Algorithm::dense;
  const auto add = [&](const char* name, auto make, std::size_t side, std::int64_t generations) {
    pairs.push_back(
        {"sparse/" + (name + std::to_string(side)) + "/" + std::to_string(generations) + end,
         evolving(make, side, generations, options), "`dense`",
         evolving(make, side, generations, dense)});
  };
  add("R-pentomino/", r_pentomino, 8000, 1000);
  add("packed soup/", soup<PackedBoard>, 2048, 100'000);
  for (const std::size_t side : {512U, 2048U}) {
    for (const std::int64_t generations : {64, 1000, 10'000})
      add("soup/", soup<Board>, side, generations);
  }
}

void add_edges(std::vector<Pair>& pairs, const std::string& end, Options plain) {
  plain.algorithm = Algorithm::dense;
  const auto with = [&](const Edges& edges) {
    Options options = plain;
    options.edge = edges;
    return options;
  };
  using enum Edges::Join;
  for (const std::size_t side : {512U, 4096U}) {
    const std::string size = "/" + std::to_string(side) + end;
    const auto generations = side == 512 ? 1000 : 256;
    for (const auto& [name, edges] : {std::pair<std::string, Edges>{"alive", Edge::alive},
                                      {"mirror", Edge::mirror},
                                      {"dead,wrap", {Edge::dead, Edge::wrap}},
                                      {"alive,dead", {Edge::alive, Edge::dead}}}) {
      pairs.push_back({"edges/step/" + (name + size), stepping(side, with(edges)), "dead",
                       stepping(side, plain)});
      pairs.push_back({"edges/evolve/" + (name + size),
                       evolving(soup<Board>, side, generations, with(edges)), "dead",
                       evolving(soup<Board>, side, generations, plain)});
    }
    for (const auto& [name, join] : {std::pair<std::string, Edges::Join>{"Klein top", klein_top},
                                     {"Klein side", klein_side},
                                     {"sphere", sphere}}) {
      pairs.push_back({"edges/packed/" + (name + size),
                       evolving(soup<PackedBoard>, side, generations, with(join)), "torus",
                       evolving(soup<PackedBoard>, side, generations, with(torus))});
    }
  }
}

void add_states(std::vector<Pair>& pairs, const std::string& end, Options conway) {
  conway.algorithm = Algorithm::dense;
  conway.edge = Edge::wrap;
  const auto under = [&](const std::string& rule) {
    Options options = conway;
    options.rule = Rule::parse(rule);
    return options;
  };
  const std::string bosco = "R5,C2,S33-57,B34-45";
  for (const std::string& rule : {std::string("345/2/4"), bosco}) {
    pairs.push_back({"states/step/" + (rule + end), stepping(1024, under(rule)), "Conway's",
                     stepping(1024, conway)});
  }
  pairs.push_back({"states/step/range 50" + end,
                   stepping(1024, under("R50,C2,S2800-4800,B2900-3800")), "range 5",
                   stepping(1024, under(bosco))});
  for (const std::string rule : {"/2/3", "345/2/4"}) {
    pairs.push_back({"states/evolve/" + (rule + end),
                     evolving(soup<Board>, 1024, 1000, under(rule)), "Conway's",
                     evolving(soup<Board>, 1024, 1000, conway)});
  }
}

void add_changes(std::vector<Pair>& pairs, const std::string& end, Options options) {
  options.algorithm = Algorithm::dense;
  for (const auto& shape : {std::array<std::size_t, 3>{1000, 25, 25},
                            {1, 128, 128},
                            {1, 512, 512},
                            {1, 1024, 1024},
                            {1, 2048, 2048},
                            {1, 4096, 4096},
                            {1, 1080, 1920},
                            {1, 100, 10'000},
                            {1, 20, 100'000}}) {
    const auto counting = [=](bool differences) -> Contender {
      return [=] {
        const std::size_t boards = shape[0];
        Board stack(boards * shape[1], shape[2]);
        fill_random(stack, 0.5, 1);
        return [=, counts = std::vector<std::uint64_t>(boards * 500)]() mutable {
          const ConstBatchView batch({stack.data(), stack.rows() * stack.cols()}, boards, shape[1],
                                     shape[2]);
          differences ? changes_batch(batch, counts, options)
                      : populations_batch(batch, counts, 1, options);
        };
      };
    };
    pairs.push_back({"changes/" + std::to_string(shape[0]) + "/" + std::to_string(shape[2]) + "x" +
                         std::to_string(shape[1]) + end,
                     counting(true), "`populations`", counting(false)});
  }
}

void add_frames(std::vector<Pair>& pairs) {
  constexpr std::size_t rows = 1080;
  constexpr std::size_t cols = 1920;
  const auto pixels = std::make_shared<std::vector<std::uint32_t>>(rows * cols);
  const Contender filling = [=] { return [=] { std::ranges::fill(*pixels, 0xff10141c); }; };
  const auto add = [&](const std::string& name, const auto& cells, std::size_t colours) {
    const Contender drawing = [=, own = std::make_shared<std::decay_t<decltype(cells)>>(cells)] {
      return [=, palette = std::vector<std::uint32_t>(colours, 0xff10141c)] {
        render(*own, palette, *pixels, cols);
      };
    };
    pairs.push_back({"render/" + name, drawing, "one colour", filling});
  };
  Board board(rows, cols);
  fill_random(board, 0.3, 1);
  add("bits", PackedBoard(board), 2);
  add("bytes", board, 2);
  evolve(board, 20, {.rule = Rule::parse("345/2/8")});
  add("8 states", board, 8);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 1 && (argc != 3 || std::string_view(argv[1]) != "--filter")) {
    std::fputs("usage: simdlife_bench_pairs [--filter REGEX]\n", stderr);
    return 2;
  }
  const std::regex filter(argc == 3 ? argv[2] : "");
  std::vector<Pair> pairs;
  const std::span<const Backend> all = supported_backends();
  for (const Backend backend : all.last(std::min<std::size_t>(2, all.size()))) {
    for (const auto add : {add_sparse, add_edges, add_states, add_changes})
      add(pairs, "/" + to_string(backend), {.backend = backend});
  }
  add_frames(pairs);
  std::puts("| Call | ms | Beside | ms | Speed beside that |\n|---|--:|---|--:|--:|");
  for (const Pair& pair : pairs) {
    if (std::regex_search(pair.name, filter)) print(pair);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
