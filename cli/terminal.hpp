// Drawing on standard error, in a way that any thread can take back.
#pragma once

#include <string_view>

#include <simdlife/io.hpp>

namespace simdlife::cli::terminal {

// Whether standard error is a terminal.
bool present();

// In characters.
io::Size size();

// Escape sequences that prepare the terminal for a drawing, and that restore it.
struct Mode {
  std::string_view enter;
  std::string_view leave;
};

// `mode` holds until `restore`, and its text must outlive that.
void draw(const Mode& mode, std::string_view text);
void restore();

// Restores the terminal, and holds back all drawing while it lives.
class Pause {
 public:
  Pause();
  Pause(const Pause&) = delete;
  Pause& operator=(const Pause&) = delete;
  ~Pause();
};

}  // namespace simdlife::cli::terminal
