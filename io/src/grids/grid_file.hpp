// A binary PBM or an npy file as a RowStore of packed rows, for boards that are never loaded.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <simdlife/io.hpp>

#include "grids/layout.hpp"

namespace simdlife::io::detail {

// Failures to read and write throw std::system_error.
class GridFile : public RowStore {
 public:
  // Only for reading, which any number of threads may do at once. An npy is read through first, so
  // that an item which is no cell is a ParseError now, and not when half a result has been written.
  static std::unique_ptr<GridFile> open(const std::filesystem::path& path,
                                        const GridLayout& layout);

  // Starts a PBM or npy in an empty file that is open for reading and writing.
  static std::unique_ptr<GridFile> create(int descriptor, const std::string& name, Format format,
                                          Size size);

  // A PBM with no name, in the folder for temporary files.
  static std::unique_ptr<GridFile> scratch(Size size);

  GridFile(const GridFile&) = delete;
  GridFile& operator=(const GridFile&) = delete;
  ~GridFile() override;

  [[nodiscard]] Size size() const {
    return {static_cast<std::int64_t>(cols()), static_cast<std::int64_t>(rows())};
  }

  // Did the latest write reach the last row?
  [[nodiscard]] bool written_to_the_end() const { return written_to_the_end_; }

  void read(std::size_t first_row, std::span<std::uint8_t> data) override {
    read(first_row, data, Backend::automatic);
  }
  void write(std::size_t first_row, std::span<const std::uint8_t> data) override {
    write(first_row, data, Backend::automatic);
  }

  // `backend` converts between the file's cells and packed rows.
  void read(std::size_t first_row, std::span<std::uint8_t> data, Backend backend);
  void write(std::size_t first_row, std::span<const std::uint8_t> data, Backend backend);

 private:
  // Takes the descriptor over.
  GridFile(int descriptor, std::string name, Size size, std::uint64_t start,
           std::optional<NpyHeader> npy);

  void check_items() const;
  void read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const;
  void write_at(std::uint64_t offset, std::span<const std::uint8_t> bytes) const;

  template <class Visit>
  void for_each_piece(std::size_t first_row, std::size_t bytes, Visit visit);

  int descriptor_;
  std::string name_;
  std::uint64_t start_;  // of the cells
  std::optional<NpyHeader> npy_;
  std::vector<std::uint8_t> buffer_;  // for writing
  bool written_to_the_end_ = false;
};

}  // namespace simdlife::io::detail
