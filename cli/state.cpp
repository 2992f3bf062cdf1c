#include "state.hpp"

#include <new>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells.hpp"
#include "limits.hpp"

namespace simdlife::cli {
namespace {

class PlaneState final : public State {
 public:
  explicit PlaneState(Plane plane) : plane_(std::move(plane)) {}

  std::int64_t evolve(std::int64_t generations, const Options& options) override {
    return grow([&] { return simdlife::evolve(plane_, generations, options); });
  }
  RepeatSearch evolve_until_repeat(std::int64_t most, const Options& options) override {
    return grow([&] { return simdlife::evolve_until_repeat(plane_, most, options); });
  }
  [[nodiscard]] std::uint64_t population() const override { return simdlife::population(plane_); }
  [[nodiscard]] std::optional<Rect> bounding_box() const override {
    return simdlife::bounding_box(plane_);
  }
  [[nodiscard]] std::optional<Rect> area() const override { return std::nullopt; }
  [[nodiscard]] io::detail::Canvas draw(const io::detail::Frame& frame) const override {
    return {frame, plane_};
  }
  [[nodiscard]] std::unique_ptr<State> clone() const override {
    return std::make_unique<PlaneState>(plane_);
  }
  void move_into(io::Pattern& pattern) override {
    pattern.cells = io::to_runs(std::exchange(plane_, {}));
  }

 private:
  // Growth that fails says how far it came.
  template <class Work>
  auto grow(Work work) -> decltype(work()) {
    const auto stopped = [&](const std::string& cause) {
      const std::int64_t generation = std::exchange(plane_, {}).generation();
      return std::runtime_error("stopped at generation " + std::to_string(generation) + ": " +
                                cause);
    };
    try {
      return work();
    } catch (const std::length_error& error) {
      throw stopped(std::string(error.what()) + " (see --memory)");
    } catch (const std::out_of_range& error) {
      throw stopped(error.what());
    } catch (const std::bad_alloc&) {
      throw stopped("out of memory");
    }
  }

  Plane plane_;
};

std::optional<Rect> moved(std::optional<Rect> box, Point by) {
  if (box) {
    box->x += by.x;
    box->y += by.y;
  }
  return box;
}

Rect area_at(Point origin, std::size_t rows, std::size_t cols) {
  return {origin.x, origin.y, static_cast<std::int64_t>(cols), static_cast<std::int64_t>(rows)};
}

class BoardState final : public State {
 public:
  BoardState(PackedBoard board, Point origin) : board_(std::move(board)), origin_(origin) {}

  std::int64_t evolve(std::int64_t generations, const Options& options) override {
    return simdlife::evolve(board_, generations, options);
  }
  RepeatSearch evolve_until_repeat(std::int64_t most, const Options& options) override {
    return simdlife::evolve_until_repeat(board_, most, options);
  }
  [[nodiscard]] std::uint64_t population() const override { return simdlife::population(board_); }
  [[nodiscard]] std::optional<Rect> bounding_box() const override {
    return moved(simdlife::bounding_box(board_), origin_);
  }
  [[nodiscard]] std::optional<Rect> area() const override {
    return area_at(origin_, board_.rows(), board_.cols());
  }
  [[nodiscard]] io::detail::Canvas draw(const io::detail::Frame& frame) const override {
    return {frame, board_};
  }
  [[nodiscard]] std::unique_ptr<State> clone() const override {
    return std::make_unique<BoardState>(board_, origin_);
  }
  void move_into(io::Pattern& pattern) override { pattern.cells = std::move(board_); }

 private:
  PackedBoard board_;
  Point origin_;
};

// A board at one byte a cell, stepped by the plain scalar algorithm.
class ReferenceState final : public State {
 public:
  ReferenceState(const PackedBoard& board, Point origin, std::size_t memory_limit)
      : bytes_(io::detail::make_byte_board(
            {static_cast<std::int64_t>(board.cols()), static_cast<std::int64_t>(board.rows())},
            memory_limit)),
        origin_(origin) {
    board.copy_to(bytes_);
  }

  std::int64_t evolve(std::int64_t generations, const Options& options) override {
    for (std::int64_t done = 0; done < generations; ++done) {
      reference::step(bytes_, options);
      if (options.on_progress &&
          !options.on_progress(static_cast<double>(done + 1) / static_cast<double>(generations))) {
        return done + 1;
      }
    }
    return generations;
  }
  // The search runs on a packed copy; the cells still come from the reference.
  RepeatSearch evolve_until_repeat(std::int64_t most, const Options& options) override {
    PackedBoard copy(bytes_);
    const RepeatSearch search = simdlife::evolve_until_repeat(copy, most, options);
    Options silent = options;
    silent.on_progress = nullptr;
    evolve(search.generations, silent);
    return search;
  }
  [[nodiscard]] std::uint64_t population() const override { return simdlife::population(bytes_); }
  [[nodiscard]] std::optional<Rect> bounding_box() const override {
    return moved(simdlife::bounding_box(PackedBoard(bytes_)), origin_);
  }
  [[nodiscard]] std::optional<Rect> area() const override {
    return area_at(origin_, bytes_.rows(), bytes_.cols());
  }
  [[nodiscard]] io::detail::Canvas draw(const io::detail::Frame& frame) const override {
    return {frame, PackedBoard(bytes_)};
  }
  [[nodiscard]] std::unique_ptr<State> clone() const override {
    return std::make_unique<BoardState>(PackedBoard(bytes_), origin_);
  }
  void move_into(io::Pattern& pattern) override { pattern.cells = PackedBoard(bytes_); }

 private:
  Board bytes_;
  Point origin_;
};

std::unique_ptr<State> make_plane(const io::Pattern& pattern, const RunArguments& run) {
  if (run.reference) {
    throw std::invalid_argument(
        "--backend reference runs only boards, not the infinite plane: give --size WxH");
  }
  if ((pattern.rule.birth() & 1) != 0) {
    throw std::invalid_argument(pattern.rule.to_string() +
                                " cannot run on the infinite plane, as B0 gives birth to all of its"
                                " empty cells: give --size WxH");
  }
  return std::make_unique<PlaneState>(io::to_plane(pattern, run.read.memory_limit));
}

std::unique_ptr<State> make_board(io::Pattern& pattern, const RunArguments& run) {
  const Point origin = io::detail::board_origin(pattern);
  auto* held = std::get_if<PackedBoard>(&pattern.cells);
  PackedBoard board =
      held != nullptr ? std::move(*held) : io::to_board(pattern, run.read.memory_limit);
  if (run.reference) {
    return std::make_unique<ReferenceState>(board, origin, run.read.memory_limit);
  }
  return std::make_unique<BoardState>(std::move(board), origin);
}

}  // namespace

std::unique_ptr<State> make_state(io::Pattern& pattern, const RunArguments& run) {
  auto state = pattern.bounds ? make_board(pattern, run) : make_plane(pattern, run);
  pattern.cells = io::Runs();
  return state;
}

}  // namespace simdlife::cli
