// Values of one kind, each held once and known by a number.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include <simdlife/detail/buffer.hpp>

#include "base/arithmetic.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {

/// Numbers have no gaps, so a new item is next to the last and a collection can close up. Item 0 is
/// all zeros, and is not in the index. `hash_of(item)` and `same_key(a, b)` must be declared.
template <class Item>
class Pool {
 public:
  /// Leaves the top bit of a number free, and some of an entry for its tag.
  static constexpr std::size_t most_items = std::size_t{1} << 29;

  Pool() {
    add_arena(chunk_bytes);
    resize_index(2 * chunk_items);
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] std::size_t room() const { return room_ - size_; }
  [[nodiscard]] std::size_t used() const { return size_ * (sizeof(Item) + 2 * sizeof(Entry)); }
  [[nodiscard]] std::size_t memory() const {
    return chunks_.size() * (chunk_bytes + 2 * sizeof(void*)) + index_.cols();
  }

  Item& operator[](std::uint32_t number) const {
    return chunks_[number / chunk_items][number % chunk_items];
  }

  void prefetch_entry(std::uint64_t hash) const {
    prefetch_line(&entries()[static_cast<std::size_t>(hash) & mask_]);
  }

  /// There must be room.
  SIMDLIFE_ALWAYS_INLINE std::uint32_t intern(const Item& item, std::uint64_t hash) {
    Entry* const all = entries().data();
    const Entry tag = tag_of(hash);
    std::size_t at = static_cast<std::size_t>(hash) & mask_;
    for (; all[at] != 0; at = (at + 1) & mask_) {
      const Entry number = all[at] ^ tag;
      if (number <= mask_ && same_key((*this)[number], item)) return number;
    }
    all[at] = tag | size_;
    (*this)[size_] = item;
    return size_++;
  }

  /// Makes room for `count` more, unless that takes more than `spare` bytes. What may not be needed
  /// takes at most a quarter of them, as the other pool has to grow too.
  bool reserve(std::size_t count, std::size_t spare) {
    const std::size_t wanted = size_ + count;
    if (wanted > most_items) return false;
    if (wanted > entries().size() / 2) {
      std::size_t slots = std::bit_ceil(2 * wanted);
      if (slots * sizeof(Entry) > spare) return false;
      if (slots < roomy_index && 8 * slots * sizeof(Entry) <= spare) slots *= 2;
      spare -= slots * sizeof(Entry) - index_.cols();
      resize_index(slots);
    }
    if (wanted > chunks_.size() * chunk_items) {
      const std::size_t least = (divide_up(wanted, chunk_items) - chunks_.size()) * chunk_bytes;
      if (least + least / 256 > spare) return false;
      const std::size_t held = chunks_.size() * chunk_bytes;
      const std::size_t ample =
          held < huge_arena ? round_up(held / 2, chunk_bytes) : round_up(held / 8, huge_arena);
      add_arena(std::max(least, std::min(ample, spare / 4 / chunk_bytes * chunk_bytes)));
    }
    return true;
  }

  // A collection, which allocates nothing: the index holds the marks, and then the new numbers.

  void clear_marks() { std::fill_n(entries().begin(), size_, 0); }
  /// Returns whether it is new.
  bool mark(std::uint32_t number) { return std::exchange(entries()[number], 1) == 0; }

  void number_marked() {
    std::uint32_t next = 0;
    entries()[0] = 0;
    for (Entry& entry : entries().first(size_)) entry = entry != 0 ? ++next : 0;
  }
  /// 0 if it is not kept.
  [[nodiscard]] std::uint32_t new_number(std::uint32_t number) const { return entries()[number]; }

  void close_up() {
    std::uint32_t next = 1;
    for (std::uint32_t number = 1; number < size_; ++number) {
      if (entries()[number] != 0) (*this)[next++] = (*this)[number];
    }
    size_ = next;
    std::ranges::fill(entries(), 0);
    fill_index();
  }

  void free_spare_arenas() {
    while ((chunks_.size() - arenas_.back().rows()) * chunk_items >= size_) {
      chunks_.resize(chunks_.size() - arenas_.back().rows());
      arenas_.pop_back();
    }
    note_room();
  }

  /// If this throws, nothing has changed.
  void free_spare_index() {
    const std::size_t slots = std::bit_ceil(2 * std::max<std::size_t>(size_, chunk_items));
    if (slots < entries().size()) resize_index(slots);
  }

 private:
  /// 0 for none, or else a number, with more of the hash in the bits that it cannot reach. So only
  /// the item that is sought has to be read. At most half are in use.
  using Entry = std::uint32_t;

  static constexpr std::size_t chunk_bytes = 8192;
  static constexpr std::uint32_t chunk_items = chunk_bytes / sizeof(Item);
  static constexpr std::size_t huge_arena = std::size_t{4} << 20;  // A Buffer gets huge pages.
  static constexpr std::size_t roomy_index = std::size_t{1} << 23;

  [[nodiscard]] std::span<Entry> entries() const {
    return {reinterpret_cast<Entry*>(index_.data()), std::size_t{mask_} + 1};
  }
  [[nodiscard]] Entry tag_of(std::uint64_t hash) const {
    return static_cast<Entry>(hash >> 32) & ~mask_;
  }

  void note_room() { room_ = std::min(chunks_.size() * chunk_items, entries().size() / 2); }

  void add_arena(std::size_t bytes) {
    const std::size_t count = bytes / chunk_bytes;
    if (chunks_.size() + count > chunks_.capacity()) chunks_.reserve(2 * chunks_.size() + count);
    const Buffer& arena = arenas_.emplace_back(count, chunk_bytes);
    for (std::size_t i = 0; i < count; ++i)
      chunks_.push_back(reinterpret_cast<Item*>(arena.row(i).data()));
    note_room();
  }

  void resize_index(std::size_t slots) {
    index_ = Buffer(1, slots * sizeof(Entry));
    mask_ = static_cast<Entry>(slots - 1);
    fill_index();
    note_room();
  }

  void fill_index() {
    constexpr std::uint32_t ahead = 16;
    std::uint64_t hashes[ahead];
    Entry* const all = entries().data();
    for (std::uint32_t next = 1; next < size_ + ahead; ++next) {
      std::uint64_t& hash = hashes[next % ahead];
      if (next > ahead) {
        std::size_t at = static_cast<std::size_t>(hash) & mask_;
        while (all[at] != 0) at = (at + 1) & mask_;
        all[at] = tag_of(hash) | (next - ahead);
      }
      if (next < size_) prefetch_entry(hash = hash_of((*this)[next]));
    }
  }

  std::vector<Buffer> arenas_;
  std::vector<Item*> chunks_;
  Buffer index_;
  Entry mask_ = 0;
  std::uint32_t size_ = 1;
  std::size_t room_ = 0;
};

}  // namespace simdlife::detail
