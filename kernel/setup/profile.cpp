// Profiles as text, and the one that the process uses.
#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <simdlife/tuning.hpp>

#include "base/text.hpp"
#include "setup/backends.hpp"
#include "system/machine.hpp"

namespace simdlife {
namespace {

using detail::Knobs;
using detail::prices;
using detail::Setting;
using detail::settings;

constexpr std::string_view signature = "simdlife tuning ";
constexpr std::size_t version = 2;
constexpr std::size_t longest_profile = 1 << 16;

constexpr std::string_view built_in_profile =
#include "built_in_profile.inc"
    ;

std::optional<std::size_t> to_number(std::string_view text) {
  std::size_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

Knobs default_knobs() {
  const auto kib = [](std::size_t bytes, std::size_t least, std::size_t most) {
    return std::bit_floor(std::clamp(bytes >> 10, least, most));
  };
  const detail::Caches caches = detail::cache_sizes();
  return {.tile_kib = kib(4 * caches.level2, 1024, 2048),
          .wave_from_kib = kib(caches.level2, 128, 8192),
          .strip_kib = kib(caches.level1 / 2, 4, 64)};
}

// Its lines come without comments or white space.
class ProfileReader {
 public:
  void read(std::string_view line) {
    if (version_ == 0) return read_signature(line);
    const std::size_t equals = line.find('=');
    if (equals == line.npos) throw std::invalid_argument("expected 'name = value'");
    const std::string name(line.substr(0, equals));
    const std::string_view value = line.substr(equals + 1);
    if (!seen_.insert(name).second) throw std::invalid_argument(name + " is set twice");
    if (name == "backend") return read_backend(value);
    if (name == "method") return read_method(value);
    if (name == "bits_from" && version_ == 1) return read_bits_from(value);
    for (const Setting& setting : settings) {
      if (name != setting.name) continue;
      knobs_.*setting.knob = number_for(setting, value);
      return;
    }
    for (std::size_t i = 0; i < prices.size(); ++i) {
      if (name != prices[i].name) continue;
      knobs_.picoseconds[i] = number_for({name, {}, 1, detail::highest_price, {}, {}}, value);
      return;
    }
    throw std::invalid_argument("unknown setting '" + detail::escape_bytes(name.substr(0, 40)) +
                                "'");
  }

  [[nodiscard]] Knobs finish() const {
    if (version_ == 0) throw std::invalid_argument("the profile is empty");
    return knobs_;
  }

 private:
  void read_signature(std::string_view line) {
    const std::string start = detail::squeezed(signature);
    const std::size_t found =
        line.starts_with(start) ? to_number(line.substr(start.size())).value_or(0) : 0;
    if (found == 0) {
      throw std::invalid_argument("not a tuning profile: one begins 'simdlife tuning 2'");
    }
    if (found > version) {
      throw std::invalid_argument("the profile is of version " + std::to_string(found) +
                                  ", newer than this library's " + std::to_string(version) +
                                  "; tune again, or upgrade");
    }
    version_ = found;
  }

  void read_backend(std::string_view value) {
    knobs_.backend = parse_backend(value);
    if (knobs_.backend != Backend::automatic) detail::backend_entry(knobs_.backend);
  }

  void read_method(std::string_view value) {
    std::string choices;
    for (std::size_t i = 0; i < detail::method_names.size(); ++i) {
      knobs_.method = static_cast<detail::Method>(i);
      if (value == detail::method_names[i]) return;
      choices.append(" ").append(detail::method_names[i]);
    }
    throw std::invalid_argument("unknown method '" + detail::escape_bytes(value.substr(0, 40)) +
                                "' (the names are:" + choices + ")");
  }

  // Version 1 has the cost of turning bytes into bits in quarters of the usual.
  void read_bits_from(std::string_view value) {
    using enum detail::Work;
    const std::size_t quarters = number_for({"bits_from", {}, 0, 64, {}, {}}, value);
    for (const detail::Work work : {pack_row, pack_vector, slice_vector}) {
      std::size_t& price = knobs_.picoseconds[static_cast<std::size_t>(work)];
      price = std::clamp<std::size_t>(price / 4 * quarters + price % 4 * quarters / 4, 1,
                                      detail::highest_price);
    }
  }

  static std::size_t number_for(const Setting& setting, std::string_view value) {
    const auto number = to_number(value);
    if (!number || !setting.allows(*number)) {
      constexpr std::array kinds{"a number", "an even number", "a power of two"};
      throw std::invalid_argument(
          std::string(setting.name) + " must be " + kinds[static_cast<std::size_t>(setting.steps)] +
          " from " + std::to_string(setting.least) + " to " + std::to_string(setting.most) +
          ", not '" + detail::escape_bytes(value.substr(0, 40)) + "'");
    }
    return *number;
  }

  Knobs knobs_ = default_knobs();
  std::size_t version_ = 0;
  std::set<std::string> seen_;
};

Knobs parse_named(std::string_view text, const std::string& name) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  ProfileReader reader;
  std::size_t number = 0;
  try {
    do {
      ++number;
      const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
      text.remove_prefix(line.size());
      text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
      const std::string content = detail::squeezed(line.substr(0, line.find('#')));
      if (!content.empty()) reader.read(content);
    } while (!text.empty());
    return reader.finish();
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(name + ", line " + std::to_string(number) + ": " + error.what());
  }
}

// Not `string()`, which on Windows may have no spelling for it.
std::string name_of(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

Knobs read_file(const std::filesystem::path& path) {
  std::string text(longest_profile, '\0');
  errno = 0;
  std::ifstream file(path, std::ios::binary);
  file.read(text.data(), longest_profile);
  if (file) throw std::invalid_argument(name_of(path) + " is too long to be a tuning profile");
  if (!file.eof()) {
    const std::string cause = std::generic_category().message(errno);
    throw std::invalid_argument("cannot read " + name_of(path) + ": " + cause);
  }
  text.resize(static_cast<std::size_t>(file.gcount()));
  return parse_named(text, name_of(path));
}

Knobs find_active() {
  if (const auto path = detail::path_in_environment("SIMDLIFE_TUNING"); !path.empty()) {
    try {
      return read_file(path);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(std::string("SIMDLIFE_TUNING: ") + error.what());
    }
  }
  return built_in_profile.empty() ? default_knobs()
                                  : parse_named(built_in_profile, "the built-in profile");
}

}  // namespace

const detail::Profile& detail::knobs_of(const Tuning* tuning) {
  if (tuning != nullptr) return *tuning->profile_;
  static const Profile active{find_active(), 0};  // Not a Tuning, as `step` takes no memory.
  return active;
}

Tuning::Tuning() : Tuning(default_knobs()) {}

Tuning::Tuning(const Knobs& knobs) {
  static constinit std::atomic<std::size_t> made = 0;
  profile_ = std::make_shared<const detail::Profile>(detail::Profile{knobs, ++made});
}

bool Tuning::operator==(const Tuning& other) const { return *profile_ == *other.profile_; }

const Tuning& Tuning::active() {
  static const Tuning tuning(detail::knobs_of(nullptr));
  return tuning;
}

Tuning Tuning::parse(std::string_view text) { return Tuning(parse_named(text, "tuning profile")); }
Tuning Tuning::load(const std::filesystem::path& path) { return Tuning(read_file(path)); }

std::string Tuning::to_string() const {
  std::string text = std::string(signature) + std::to_string(version) + "\n";
  const auto add = [&](std::string_view name, const std::string& value, std::string_view meaning) {
    std::string line = std::string(name) + " = " + value + " ";
    line.resize(std::max<std::size_t>(line.size(), 28), ' ');
    text.append(line).append("# ").append(meaning).append("\n");
  };
  for (const Setting& setting : settings) {
    add(setting.name, std::to_string((*profile_).*setting.knob), setting.meaning);
  }
  for (std::size_t i = 0; i < prices.size(); ++i) {
    add(prices[i].name, std::to_string(profile_->picoseconds[i]), prices[i].unit);
  }
  text.append("method = ").append(detail::method_names[static_cast<std::size_t>(profile_->method)]);
  return text + "\nbackend = " + simdlife::to_string(profile_->backend) + "\n";
}

void Tuning::save(const std::filesystem::path& path) const {
  namespace fs = std::filesystem;
  const bool replaced = !fs::exists(path) || fs::is_regular_file(path);  // Not a device or a pipe.
  const fs::path target = replaced ? fs::weakly_canonical(path) : path;
  fs::path written = target;
  if (replaced) written += "." + std::to_string(std::random_device()()) + ".tmp";
  std::ofstream file(written, std::ios::binary);
  file << to_string();
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (file && replaced) fs::rename(written, target, error);
  if (file && !error) return;
  if (std::error_code ignored; replaced) fs::remove(written, ignored);
  throw std::system_error(error, "cannot write " + name_of(path));
}

}  // namespace simdlife
