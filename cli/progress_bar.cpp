#include "progress_bar.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <utility>

#include "terminal.hpp"

namespace simdlife::cli {
namespace {

constexpr std::size_t bar_width = 24;
constexpr terminal::Mode one_line{"", "\r\033[K"};

// Such as "12.3k".
std::string rate_text(double rate) {
  constexpr std::array prefixes{"", "k", "M", "G", "T", "P", "E"};
  std::size_t power = 0;
  for (; rate >= 999.5 && power + 1 < prefixes.size(); ++power) {
    rate /= 1000;
  }
  std::ostringstream text;
  text << std::setprecision(3) << rate << prefixes[power];
  return text.str();
}

std::string time_text(double seconds) {
  constexpr std::int64_t minute = 60;
  constexpr std::int64_t hour = 60 * minute;
  constexpr std::int64_t day = 24 * hour;
  if (seconds > 365 * day) {
    return "over a year";
  }
  const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
  const auto count = [](std::int64_t n, const char* unit) { return std::to_string(n) + unit; };
  if (whole >= day) {
    return count(whole / day, " d ") + count(whole % day / hour, " h");
  }
  if (whole >= hour) {
    return count(whole / hour, " h ") + count(whole % hour / minute, " min");
  }
  return (whole >= minute ? count(whole / minute, " min ") : "") + count(whole % minute, " s");
}

}  // namespace

ProgressBar::ProgressBar(std::string label, std::int64_t count, const char* unit)
    : label_(std::move(label)),
      count_(count),
      unit_(unit),
      on_terminal_(!label_.empty() && terminal::present()) {}

ProgressBar::~ProgressBar() { terminal::restore(); }

void ProgressBar::show(double fraction) {
  if (!on_terminal_ || fraction <= 0 || Clock::now() < next_drawing_) {
    return;
  }
  fraction = std::min(fraction, 1.0);
  const double seconds = std::chrono::duration<double>(Clock::now() - start_).count();
  const auto percent = static_cast<std::size_t>(100 * fraction);
  std::string bar(percent * bar_width / 100, '#');
  bar.resize(bar_width, '.');
  std::string line = label_ + " [" + bar + "] " + std::to_string(percent) + "%, ";
  if (count_ != 0) {
    line += rate_text(fraction * static_cast<double>(count_) / seconds) + " " + unit_ + "/s, ";
  }
  line += time_text(seconds * (1 - fraction) / fraction) + " left";
  // A line that wrapped could not be erased.
  line.resize(std::min(line.size(), static_cast<std::size_t>(terminal::size().width - 1)));
  terminal::draw(one_line, "\r" + line + "\033[K");
  next_drawing_ = Clock::now() + std::chrono::milliseconds(100);
}

}  // namespace simdlife::cli
