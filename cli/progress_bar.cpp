#include "progress_bar.hpp"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

namespace simdlife::cli {
namespace {

constexpr std::size_t width = 30;
constexpr const char* erase_line = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar(std::string label)
    : label_(std::move(label)), on_terminal_(::isatty(STDERR_FILENO) != 0) {}

ProgressBar::~ProgressBar() {
  if (drawn_) {
    std::cerr << erase_line;
  }
}

void ProgressBar::show(double fraction) {
  if (!on_terminal_ || Clock::now() - last_drawn_ < std::chrono::milliseconds(100)) {
    return;
  }
  const auto percent = static_cast<std::size_t>(100 * std::clamp(fraction, 0.0, 1.0));
  std::string bar(percent * width / 100, '#');
  bar.resize(width, '.');
  std::cerr << erase_line + label_ + " [" + bar + "] " + std::to_string(percent) + "% ";
  drawn_ = true;
  last_drawn_ = Clock::now();
}

}  // namespace simdlife::cli
