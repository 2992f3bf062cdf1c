#include <simdlife/mpi.hpp>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "board/bit_rows.hpp"
#include "layout.hpp"

#include <simdlife/mpi/team.hpp>

namespace simdlife::mpi {
namespace {

using detail::Layout;
using detail::Piece;
using detail::Window;
using simdlife::detail::BitRows;
using simdlife::detail::bits_of;

// One rank's arguments.
struct Call {
  std::size_t rows;
  std::size_t cols;
  std::int64_t generations;
  Rule rule;
  Edges edge;
};

// The bands' heights, if the calls agree. A board with no columns counts as having no rows.
std::vector<std::size_t> checked_heights(const std::vector<Call>& calls) {
  std::vector<std::size_t> heights;
  std::optional<std::size_t> cols;
  for (const Call& call : calls) {
    const auto require = [&](bool same, const char* what) {
      if (same) return;
      throw std::invalid_argument("rank " + std::to_string(heights.size()) +
                                  " differs from the ranks before it in " + what);
    };
    require(call.generations == calls[0].generations, "its number of generations");
    require(call.rule == calls[0].rule, "its rule");
    require(call.edge == calls[0].edge, "its edge");
    if (call.rows != 0 && !cols) cols = call.cols;
    require(call.rows == 0 || cols == call.cols, "the width of its band");
    heights.push_back(call.cols == 0 ? 0 : call.rows);
  }
  return heights;
}

// A rank's part in a run: its band, its windows, and the messages that fill everyone's windows.
class Stepper {
 public:
  Stepper(PackedBoard& band, const Layout& layout, const Team& team)
      : band_(band),
        first_row_(layout.band(team.rank()).begin),
        windows_(layout.windows(team.rank())) {
    boards_.reserve(windows_.size());
    for (const Window& window : windows_) {
      const BitRows bits = bits_of(boards_.emplace_back(window.held.size(), band.cols()));
      for (const Piece& piece : layout.pieces(window)) {
        add(receives_, piece.owner, bits.row(piece.window_row), piece.rows * bits.stride);
      }
    }
    // Both sides list the messages between them in the same order, which MPI keeps.
    const BitRows bits = bits_of(band);
    for (std::size_t rank = 0; rank < team.size(); ++rank) {
      for (const Window& window : layout.windows(rank)) {
        for (const Piece& piece : layout.pieces(window)) {
          if (piece.owner != team.rank()) continue;
          add(sends_, rank, bits.row(piece.band_row), piece.rows * bits.stride);
        }
      }
    }
    requests_.resize(receives_.size() + sends_.size());
  }

  void fill_windows(MPI_Comm communicator) noexcept {
    MPI_Request* request = requests_.data();
    for (const Message& in : receives_) {
      MPI_Irecv(in.data, in.bytes, MPI_BYTE, in.peer, 0, communicator, request++);
    }
    for (const Message& out : sends_) {
      MPI_Isend(out.data, out.bytes, MPI_BYTE, out.peer, 0, communicator, request++);
    }
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
  }

  void advance(std::int64_t generations, const Options& options) {
    const bool thin = !windows_.empty() && windows_[0].kept.size() == band_.rows();
    if (!thin) simdlife::evolve(band_, generations, options);
    for (std::size_t i = 0; i < windows_.size(); ++i) {
      simdlife::evolve(boards_[i], generations, options);
      const auto [held, kept] = windows_[i];
      const BitRows from = bits_of(boards_[i]);
      std::copy_n(from.row(static_cast<std::size_t>(kept.begin - held.begin)),
                  kept.size() * from.stride,
                  bits_of(band_).row(static_cast<std::size_t>(kept.begin - first_row_)));
    }
  }

 private:
  struct Message {
    int peer;
    std::uint8_t* data;
    int bytes;
  };

  static void add(std::vector<Message>& messages, std::size_t peer, std::uint8_t* data,
                  std::size_t bytes) {
    constexpr std::size_t longest = std::size_t{1} << 30;  // MPI counts in an int
    for (std::size_t at = 0; at < bytes; at += longest) {
      messages.push_back(
          {static_cast<int>(peer), data + at, static_cast<int>(std::min(longest, bytes - at))});
    }
  }

  PackedBoard& band_;
  std::int64_t first_row_;
  std::vector<Window> windows_;
  std::vector<PackedBoard> boards_;  // one for each window
  std::vector<Message> receives_;
  std::vector<Message> sends_;
  std::vector<MPI_Request> requests_;
};

}  // namespace

std::int64_t evolve(PackedBoard& band, std::int64_t generations, MPI_Comm communicator,
                    const Options& options) {
  const Team team(communicator);
  const std::vector<Call> calls =
      team.gather(Call{band.rows(), band.cols(), generations, options.rule, options.edge});

  Options unwatched;  // A pass must not stop short on one rank.
  std::int64_t depth = 0;
  std::optional<Stepper> stepper;
  team.together([&] {
    unwatched = options;
    unwatched.on_progress = nullptr;
    PackedBoard nothing;
    simdlife::evolve(nothing, generations, unwatched);  // checks the count and the options
    if (options.edge.is_twisted()) {
      throw std::invalid_argument("a twisted or shifted grid does not work across ranks");
    }
    const Layout layout(checked_heights(calls), options.edge.top_bottom, generations);
    depth = layout.depth();
    stepper.emplace(band, layout, team);
  });

  if (!team.any(!band.empty())) return generations;

  std::int64_t done = 0;
  for (bool stop = false; done < generations && !stop; stop = team.any(stop)) {
    const std::int64_t pass = std::min(depth, generations - done);
    done += pass;
    stepper->fill_windows(team.communicator());
    team.together([&] {
      stepper->advance(pass, unwatched);
      stop = options.on_progress &&
             !options.on_progress(static_cast<double>(done) / static_cast<double>(generations));
    });
  }
  return done;
}

}  // namespace simdlife::mpi
