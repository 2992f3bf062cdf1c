// A universe's cells in a grid file. A run writes a new file, so copies can share the old one.
#include <mutex>
#include <stdexcept>
#include <utility>

#include "cells/background.hpp"
#include "cells/limits.hpp"
#include "cells/states.hpp"
#include "formats/formats.hpp"
#include "grids/grid_file.hpp"
#include "universe/holder.hpp"

namespace simdlife::io::detail {
namespace {

[[noreturn]] void refuse(const std::string& what) {
  throw OptionError(OptionError::memory_limit,
                    "the board exceeds the memory limit, so it runs from the disk, and " + what +
                        " cannot go with that");
}

// A file as one run sees it. Other runs may be reading it, with other back ends.
class FileInRun final : public RowStore {
 public:
  FileInRun(GridFile& file, const Job& job)
      : RowStore(file.rows(), file.cols(), file.layout()),
        file_(file),
        backend_(chosen_backend(job.options)) {}

  void read(std::size_t first_row, std::span<std::uint8_t> data) override {
    file_.read(first_row, data, backend_);
  }
  void write(std::size_t first_row, std::span<const std::uint8_t> data) override {
    file_.write(first_row, data, backend_);
  }

 private:
  GridFile& file_;
  Backend backend_;
};

class OnDisk final : public Holder {
 public:
  OnDisk(Pattern head, std::size_t limit, std::unique_ptr<GridFile> file)
      : Holder(std::move(head), limit), saved_(std::make_shared<Saved>(std::move(file))) {}

  [[nodiscard]] std::unique_ptr<Holder> clone() const override {
    return std::make_unique<OnDisk>(*this);
  }

  [[nodiscard]] std::unique_ptr<Holder> ready_for(const Job& job) override {
    if (job.reference) refuse("the reference loop");
    return nullptr;
  }

  void evolve(std::int64_t generations, const Job& job) override {
    run_into(GridFile::scratch(saved_->file->size()), generations, job);
  }

  void evolve_into(std::int64_t generations, const Job& job, int descriptor,
                   const std::string& name, Format format) override {
    run_into(GridFile::create(descriptor, name, format, saved_->file->size()), generations, job);
  }

  [[nodiscard]] bool is_whole() const override { return next_->written_to_the_end(); }
  [[nodiscard]] bool is_on_disk() const override { return true; }
  [[nodiscard]] Count population() const override { return census().population; }
  [[nodiscard]] std::optional<Rect> bounding_box() const override { return census().box; }
  [[nodiscard]] Pattern to_pattern() const override { refuse("a copy in memory"); }
  [[nodiscard]] Canvas draw(const Frame& /*frame*/) const override { refuse("a picture"); }

  void check_format(Format format) const override {
    if (codec_of(format).write_blocks == nullptr) {
      refuse("an output format other than pbm, npy, csv, json, rle and mc");
    }
    Holder::check_format(format);
  }

  void write(Format format, Sink& sink) const override {
    const Blocks own = blocks_of(*saved_->file);
    const Blocks inverted{own.size, [&](const Blocks::Visit& visit) {
                            own.for_each([&](PackedBoard block, std::size_t first_row) {
                              invert(block);
                              visit(block, first_row);
                            });
                          }};
    codec_of(format).write_blocks(
        pattern, needs_inverting(pattern, !is_grid(format)) ? inverted : own, sink);
  }

 private:
  struct Saved {
    explicit Saved(std::unique_ptr<GridFile> own) : file(std::move(own)) {}

    std::unique_ptr<GridFile> file;
    std::mutex mutex;
    std::optional<Census> census;
  };

  [[nodiscard]] Census census() const {
    const std::lock_guard lock(saved_->mutex);
    if (!saved_->census) saved_->census = take_census(blocks_of(*saved_->file));
    return *saved_->census;
  }

  void run_into(std::unique_ptr<GridFile> file, std::int64_t generations, const Job& job) {
    auto result = std::make_shared<Saved>(std::move(file));
    next_ = result->file.get();
    FileInRun source(*saved_->file, job);
    FileInRun destination(*next_, job);
    try {
      pattern.generation += simdlife::evolve(source, destination, generations, job.options);
    } catch (const RowStoreError& error) {
      std::rethrow_if_nested(error);  // The half-written file is dropped, so only the cause counts.
      throw;
    }
    saved_ = std::move(result);
  }

  std::shared_ptr<Saved> saved_;
  GridFile* next_ = nullptr;  // during a run
};

}  // namespace

std::unique_ptr<Holder> on_disk(const std::filesystem::path& path, const ReadOptions& options) {
  const std::size_t limit = memory_limit_or_default(options.memory_limit);
  if (asks_for_states(options)) return nullptr;
  std::optional<GridLayout> layout = locate_grid(path, options.format);
  if (!layout || fits_memory(layout->size, limit)) return nullptr;
  const Size size = layout->size;
  if (options.rule && !options.rule->is_classic()) refuse("Generations or Larger than Life");
  if (options.edge && options.edge->is_twisted()) refuse("a twisted or shifted grid");
  if (options.infinite || options.strip) refuse("the infinite plane");
  if (options.size && (options.size->width != size.width || options.size->height != size.height)) {
    refuse("another size");
  }
  Pattern head{.bounds = Bounds{{0, 0, size.width, size.height}, options.edge.value_or(Edge::dead)},
               .rule = options.rule.value_or(Rule()),
               .format = layout->npy ? Format::npy : Format::pbm,
               .warnings = std::move(layout->warnings)};
  return std::make_unique<OnDisk>(std::move(head), limit, GridFile::open(path, *layout));
}

}  // namespace simdlife::io::detail
