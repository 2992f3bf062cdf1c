// The choices that differ between CPUs. They change the speed, and never a cell.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <simdlife/backend.hpp>

namespace simdlife {

class Tuning;

namespace detail {
struct Knobs;
struct Profile;
const Profile& knobs_of(const Tuning* tuning);
}  // namespace detail

/// A profile. A call uses `Options::tuning` if that is set, and otherwise `Tuning::active()`.
/// The profile's back end applies where the options say `automatic` and SIMDLIFE_BACKEND is unset.
class Tuning {
 public:
  /// One workload, in cells a second.
  struct Comparison {
    std::string workload;
    double default_speed = 0;
    double tuned_speed = 0;
    bool beyond_noise = false;  ///< Never, if the two profiles run it in the same way.
  };

  /// The defaults, which follow from this CPU's cache sizes.
  Tuning();
  Tuning(const Tuning&) = default;  // And no moves, which would leave one empty.
  Tuning& operator=(const Tuning&) = default;

  /// The process's profile, fixed at first use: from the file that the environment variable
  /// SIMDLIFE_TUNING names, or else the one built in by SIMDLIFE_TUNING_FILE, or else the defaults.
  /// If it is bad, this and every call that needs it throw std::invalid_argument.
  [[nodiscard]] static const Tuning& active();

  /// Times this machine for about `seconds`: the costs by which a method is chosen, and the other
  /// settings, which leave a default only for a value that wins twice. If `on_progress` returns
  /// false, what is not yet measured keeps its default.
  [[nodiscard]] static Tuning measure(double seconds = 20,
                                      const std::function<bool(double)>& on_progress = {});

  /// A fresh measurement of this profile against the defaults. It may end early in the same way.
  [[nodiscard]] std::vector<Comparison> compare_with_defaults(
      double seconds = 8, const std::function<bool(double)>& on_progress = {}) const;

  /// What a profile leaves out has its default. Both throw std::invalid_argument, naming the line,
  /// for one that is damaged, is of a newer version or names a back end that cannot run here;
  /// `load` also if it cannot read it.
  [[nodiscard]] static Tuning parse(std::string_view text);
  [[nodiscard]] static Tuning load(const std::filesystem::path& path);

  /// The text that `parse` reads and `save` writes.
  [[nodiscard]] std::string to_string() const;

  /// The file appears whole or not at all. Throws std::system_error if it cannot be written.
  void save(const std::filesystem::path& path) const;

  bool operator==(const Tuning& other) const;

  /// Not part of the interface.
  explicit Tuning(const detail::Knobs& knobs);

 private:
  friend const detail::Profile& detail::knobs_of(const Tuning* tuning);

  std::shared_ptr<const detail::Profile> profile_;
};

}  // namespace simdlife
