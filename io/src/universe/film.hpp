#pragma once

#include <functional>
#include <optional>

#include <simdlife/io.hpp>

#include "streams/sink.hpp"

namespace simdlife::io {

// A run that is written frame by frame. Each function returns the generations completed.
class Universe::Film {
 public:
  Film(Universe& universe, std::int64_t generations, const RunOptions& options)
      : universe_(universe), generations_(generations), options_(options), rest_(options) {}

  std::int64_t write_gif(const Destination& to, const WriteOptions& how);
  std::int64_t write_npy(const Destination& to);

 private:
  Universe run_ahead(std::int64_t every, const std::function<void(const Universe&)>& visit);
  std::optional<Rect> find_area(std::int64_t every,
                                const std::function<void(const Rect&)>& on_growth);
  std::optional<Rect> find_action(std::int64_t every);
  bool put_batch(std::size_t frames, std::int64_t every, Options how, detail::Sink& sink);

  Universe& universe_;
  std::int64_t generations_;
  const RunOptions& options_;
  RunOptions rest_;  // for the work that is left, once some is done
};

}  // namespace simdlife::io
