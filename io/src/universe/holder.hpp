// The ways in which a Universe holds its cells.
#pragma once

#include <memory>

#include <simdlife/io.hpp>

#include "cells/cells.hpp"
#include "pictures/canvas.hpp"
#include "streams/sink.hpp"

namespace simdlife::io::detail {

// One run, as an engine sees it.
struct Job {
  Options options;  // on_progress is set or not, and never throws
  bool reference = false;
  std::uint64_t most_cells = 0;
  bool searches = false;  // for a repeat, perhaps to skip periods
};

// Cells as they were read. That serves to look at them and to convert them; each subclass can run.
class Holder {
 public:
  Holder(Pattern own, std::size_t limit) : pattern(std::move(own)), memory_limit(limit) {}
  Holder& operator=(const Holder&) = delete;
  virtual ~Holder() = default;

  [[nodiscard]] virtual std::unique_ptr<Holder> clone() const;

  // The same cells in a form that can run this job, or null if they are in one.
  [[nodiscard]] virtual std::unique_ptr<Holder> ready_for(const Job& job);

  // These leave `pattern.generation` at that of the cells, whatever they throw. `evolve` may end
  // early, if `ready_for` then has another form.
  virtual void evolve(std::int64_t generations, const Job& job);
  virtual std::optional<Repeat> evolve_until_repeat(std::int64_t most, const Job& job);
  virtual bool evolve_until_settled(std::int64_t most, const Job& job);

  // For cells on the disk: `evolve`, with an empty file for the result, as a PBM or an npy.
  virtual void evolve_into(std::int64_t generations, const Job& job, int descriptor,
                           const std::string& name, Format format);

  // During `on_progress`: are all the cells at one generation?
  [[nodiscard]] virtual bool is_whole() const { return true; }
  // And which, if that is known better than from the fraction?
  [[nodiscard]] virtual std::optional<std::int64_t> reached() const { return std::nullopt; }

  [[nodiscard]] virtual std::optional<Algorithm> algorithm() const { return std::nullopt; }
  [[nodiscard]] virtual bool is_on_disk() const { return false; }

  // Null unless the cells are on a plane that is ready.
  [[nodiscard]] virtual const Plane* plane() const { return nullptr; }

  // For a cell within any bounds. `set` is for cells that are ready.
  [[nodiscard]] virtual std::uint8_t get(Point cell) const;
  virtual void set(Point cell, std::uint8_t state);

  [[nodiscard]] virtual Count population() const;
  [[nodiscard]] virtual std::optional<Rect> bounding_box() const;
  [[nodiscard]] virtual Pattern to_pattern() const { return pattern; }
  [[nodiscard]] virtual Canvas draw(const Frame& frame) const;

  // For a board or a plane that is ready: the cells from `top_left` on, which is a board's own.
  // A board's are literal.
  virtual void copy_to(BoardView cells, Point top_left) const;

  // Throws std::invalid_argument unless the format can hold these cells.
  virtual void check_format(Format format) const;
  // For a format that has passed that, and is no picture.
  virtual void write(Format format, Sink& sink) const;

  // All but the cells, and those too unless a subclass keeps them.
  Pattern pattern;
  std::size_t memory_limit;
  std::int64_t skipped = 0;  // generations

 protected:
  Holder(const Holder&) = default;

  [[nodiscard]] std::size_t row_of(Point cell) const {
    return static_cast<std::size_t>(cell.y - board_origin(pattern).y);
  }
  [[nodiscard]] std::size_t col_of(Point cell) const {
    return static_cast<std::size_t>(cell.x - board_origin(pattern).x);
  }

  // The pattern with other cells.
  [[nodiscard]] Pattern with(decltype(Pattern::cells) cells) const;
  void write_pattern(const Pattern& own, Format format, Sink& sink) const;
};

template <class Self>
class Running : public Holder {
 public:
  explicit Running(Holder& from) : Holder(std::move(from.pattern), from.memory_limit) {
    skipped = from.skipped;
  }

  [[nodiscard]] std::unique_ptr<Holder> clone() const override {
    return std::make_unique<Self>(static_cast<const Self&>(*this));
  }
  [[nodiscard]] std::unique_ptr<Holder> ready_for(const Job& /*job*/) override { return nullptr; }
};

// Each takes the cells out of `from`, once it cannot fail.
std::unique_ptr<Holder> on_board(Holder& from, const Job& job);
std::unique_ptr<Holder> on_bytes(Holder& from, const Job& job);
std::unique_ptr<Holder> in_batch(Holder& from);
std::unique_ptr<Holder> on_plane(Holder& from, const Job& job);

// Should a bounded grid hold only its live cells, on a plane?
bool starts_sparse(const Pattern& pattern, const Job& job);

// For a `head` that has all but the cells.
std::unique_ptr<Holder> on_plane(Pattern head, Plane cells, std::size_t memory_limit);

// Null unless the file is a grid that exceeds the memory limit, and can run from the disk.
std::unique_ptr<Holder> on_disk(const std::filesystem::path& path, const ReadOptions& options);

// The generations that an engine's `fraction` of `total` stands for.
std::int64_t part_of(std::int64_t total, double fraction);

}  // namespace simdlife::io::detail
