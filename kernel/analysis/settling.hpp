// Running a plane until a survey proves it ash, and going back for the generation when it became
// so.
#pragma once

#include <functional>

#include "analysis/survey.hpp"

namespace simdlife::detail {

class Settler {
 public:
  /// A pattern of more than `many_cells` is not surveyed while it grows.
  explicit Settler(const Options& options, double many_cells = 50'000);
  Settler(const Settler&) = delete;
  Settler& operator=(const Settler&) = delete;

  /// From now on the search asks this often, and throws SearchStopped if it returns false.
  void watch(std::function<bool()> goes_on);

  /// Takes the plane so many generations on. False stops the search.
  using Advance = std::function<bool(Plane&, std::int64_t)>;

  /// Runs until the plane is known to be ash, which may be some way past `most`. Returns false if
  /// it is not ash by `most`.
  bool find_ash(Plane& plane, std::int64_t most, const Advance& advance);

  /// After that, takes the plane from the same start to the first generation of the ash.
  void go_to_first_ash(Plane& plane);

  /// `evolve`, under that watch.
  void run(Plane& plane, std::int64_t generations);

  bool survey(const Plane& plane, std::int64_t longest, bool as_one);

  /// Are the cells those of the last survey's clusters, run forwards or backwards to that
  /// generation?
  [[nodiscard]] bool is_as_surveyed(const Plane& plane);

  /// The population of the plane that `find_ash` gives to `advance`.
  [[nodiscard]] double cells() const { return cells_; }

  /// Of the ash that was found.
  [[nodiscard]] const Surveyor& surveyor() const { return surveyor_; }
  [[nodiscard]] std::int64_t surveyed_at() const { return surveyed_at_; }

  [[nodiscard]] const Options& quiet() const { return quiet_; }
  [[nodiscard]] Pulse& pulse() { return pulse_; }

 private:
  Options quiet_;  // With no `on_progress`.
  Options watched_;
  Pulse pulse_;
  Surveyor surveyor_;
  double many_cells_;
  double cells_ = 0;
  std::int64_t surveyed_at_ = 0;
};

}  // namespace simdlife::detail
