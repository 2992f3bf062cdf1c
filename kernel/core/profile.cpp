// Profiles as text, and the one that the process uses.
#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <simdlife/output_file.hpp>
#include <simdlife/tuning.hpp>

#include "core/backends.hpp"
#include "core/machine.hpp"
#include "core/settings.hpp"
#include "shared/escape_bytes.hpp"
#include "shared/squeezed.hpp"

namespace simdlife {
namespace {

using detail::Setting;
using detail::settings;

constexpr std::string_view signature = "simdlife tuning ";
constexpr std::size_t version = 1;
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

// Its lines come without comments or white space. Every setting must be there, and the back end's
// name is written last, so a file that was cut short anywhere is refused.
class ProfileReader {
 public:
  void read(std::string_view line) {
    if (!begun_) return read_signature(line);
    const std::size_t equals = line.find('=');
    if (equals == line.npos) throw std::invalid_argument("expected 'name = value'");
    const std::string name(line.substr(0, equals));
    const std::string_view value = line.substr(equals + 1);
    const auto* setting = std::ranges::find(settings, name, &Setting::name);
    if (setting == settings.end() && name != "backend") {
      throw std::invalid_argument("unknown setting '" + detail::escape_bytes(name.substr(0, 40)) +
                                  "'");
    }
    if (std::exchange(seen_[static_cast<std::size_t>(setting - settings.begin())], true)) {
      throw std::invalid_argument(name + " is set twice");
    }
    setting == settings.end() ? read_backend(value) : read_number(*setting, value);
  }

  [[nodiscard]] detail::Knobs finish() const {
    if (!begun_) throw std::invalid_argument("the profile is empty");
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      if (seen_[i]) continue;
      throw std::invalid_argument(std::string(i < settings.size() ? settings[i].name : "backend") +
                                  " is missing; the profile may be cut short");
    }
    return knobs_;
  }

 private:
  void read_signature(std::string_view line) {
    const std::string start = detail::squeezed(signature);
    const std::size_t found =
        line.starts_with(start) ? to_number(line.substr(start.size())).value_or(0) : 0;
    if (found == 0) {
      throw std::invalid_argument("not a tuning profile: one begins 'simdlife tuning 1'");
    }
    if (found > version) {
      throw std::invalid_argument("the profile is of version " + std::to_string(found) +
                                  ", newer than this library's " + std::to_string(version) +
                                  "; tune again, or upgrade");
    }
    begun_ = true;
  }

  void read_backend(std::string_view value) {
    knobs_.backend = parse_backend(value);
    if (knobs_.backend != Backend::automatic) detail::backend_entry(knobs_.backend);
  }

  void read_number(const Setting& setting, std::string_view value) {
    const auto number = to_number(value);
    if (!number || !setting.allows(*number)) {
      constexpr std::array kinds{"a number", "an even number", "a power of two"};
      throw std::invalid_argument(
          std::string(setting.name) + " must be " + kinds[static_cast<std::size_t>(setting.steps)] +
          " from " + std::to_string(setting.least) + " to " + std::to_string(setting.most) +
          ", not '" + detail::escape_bytes(value.substr(0, 40)) + "'");
    }
    knobs_.*setting.knob = *number;
  }

  detail::Knobs knobs_;
  bool begun_ = false;
  std::array<bool, settings.size() + 1> seen_{};
};

Tuning parse_named(std::string_view text, const std::string& name) {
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
    return Tuning(reader.finish());
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(name + ", line " + std::to_string(number) + ": " + error.what());
  }
}

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

Tuning find_active() {
  if (const char* path = std::getenv("SIMDLIFE_TUNING"); path != nullptr && *path != '\0') {
    try {
      return Tuning::load(path);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(std::string("SIMDLIFE_TUNING: ") + error.what());
    }
  }
  return built_in_profile.empty() ? Tuning()
                                  : parse_named(built_in_profile, "the built-in profile");
}

}  // namespace

Tuning::Tuning() {
  const auto kib = [](std::size_t bytes, std::size_t least, std::size_t most) {
    return std::bit_floor(std::clamp(bytes >> 10, least, most));
  };
  const detail::Caches caches = detail::cache_sizes();
  knobs_.strip_kib = kib(caches.level1 / 2, 4, 64);
  knobs_.wave_from_kib = kib(caches.level2, 128, 8192);
  knobs_.tile_kib = kib(4 * caches.level2, 1024, 2048);
}

const Tuning& Tuning::active() {
  static const Tuning tuning = find_active();
  return tuning;
}

const detail::Knobs& detail::knobs_of(const Tuning* tuning) {
  return (tuning != nullptr ? *tuning : Tuning::active()).knobs_;
}

Tuning Tuning::parse(std::string_view text) { return parse_named(text, "tuning profile"); }

Tuning Tuning::load(const std::filesystem::path& path) {
  const std::unique_ptr<std::FILE, CloseFile> file(std::fopen(path.c_str(), "rb"));
  std::string text(longest_profile, '\0');
  if (file) text.resize(std::fread(text.data(), 1, text.size(), file.get()));
  if (!file || std::ferror(file.get()) != 0) {
    const std::string cause = std::generic_category().message(errno);
    throw std::invalid_argument("cannot read " + path.string() + ": " + cause);
  }
  if (text.size() == longest_profile) {
    throw std::invalid_argument(path.string() + " is too long to be a tuning profile");
  }
  return parse_named(text, path.string());
}

std::string Tuning::to_string() const {
  std::string text = std::string(signature) + std::to_string(version) + "\n";
  for (const Setting& setting : settings) {
    std::string line = std::string(setting.name) + " = " + std::to_string(knobs_.*setting.knob);
    line.resize(26, ' ');
    text.append(line).append("# ").append(setting.meaning).append("\n");
  }
  return text + "backend = " + simdlife::to_string(knobs_.backend) + "\n";
}

void Tuning::save(const std::filesystem::path& path) const {
  OutputFile file(path);
  file.write(to_string());
  file.commit();
}

}  // namespace simdlife
