// --watch: the run on the terminal's alternate screen, two samples to a character.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include <simdlife/io.hpp>

namespace simdlife::cli {

class Watch {
 public:
  Watch() = default;
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch();  // restores the terminal

  // Draws, and then waits so that at most 20 frames pass a second.
  void show(const io::Universe& universe);

 private:
  [[nodiscard]] Rect area_for(const io::Universe& universe, io::Size samples);

  std::optional<Rect> view_;  // on the plane
  std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

}  // namespace simdlife::cli
