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

  /// Do a quick survey's periods prove these cells, of that generation, to be ash?
  bool is_ash(std::span<const Run> runs, std::int64_t generation);

  /// After either, takes the plane from an earlier generation to the first generation of the ash.
  void go_to_first_ash(Plane& plane);

  /// `evolve`, under that watch.
  void run(Plane& plane, std::int64_t generations);

  struct Survey {
    std::int64_t generation;
    std::int64_t longest;  ///< The period.
    bool as_one;
  };
  bool survey(const Plane& plane, std::int64_t longest, bool as_one);

  /// Are the cells those of the last survey's clusters, run forwards or backwards to that
  /// generation?
  [[nodiscard]] bool is_as_surveyed(const Plane& plane);

  /// The population of the plane that `find_ash` gives to `advance`.
  [[nodiscard]] double cells() const { return cells_; }

  /// Of the ash that was found.
  [[nodiscard]] Surveyor& surveyor() { return surveyor_; }
  [[nodiscard]] const Survey& last_survey() const { return last_; }

  [[nodiscard]] const Options& quiet() const { return quiet_; }
  [[nodiscard]] Pulse& pulse() { return pulse_; }

 private:
  Options quiet_;  // With no `on_progress`.
  Options watched_;
  Pulse pulse_;
  Surveyor surveyor_;
  double many_cells_;
  double cells_ = 0;
  Survey last_{};
};

}  // namespace simdlife::detail
