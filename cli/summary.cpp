#include "summary.hpp"

#include <iomanip>
#include <sstream>

#include <simdlife/io/names.hpp>

namespace simdlife::cli {

std::string to_json(const Summary& summary) {
  std::ostringstream json;
  json << R"({"generation": )" << summary.generation << R"(, "population": )" << summary.population
       << R"(, "bounding_box": )";
  if (const auto& box = summary.bounding_box) {
    json << R"({"x": )" << box->x << R"(, "y": )" << box->y << R"(, "width": )" << box->width
         << R"(, "height": )" << box->height << '}';
  } else {
    json << "null";
  }
  json << R"(, "rule": ")" << summary.rule.to_string() << R"(", "backend": ")" << summary.backend
       << R"(", "algorithm": )";
  if (summary.algorithm) {
    json << '"' << io::name_of(*summary.algorithm) << '"';
  } else {
    json << "null";
  }
  json << R"(, "seconds": )" << std::fixed << std::setprecision(9) << summary.seconds;
  if (summary.skipped != 0) json << R"(, "skipped": )" << summary.skipped;
  if (summary.search) {
    if (const auto& repeat = summary.search->repeat) {
      json << R"(, "period": )" << repeat->period << R"(, "dx": )" << repeat->dx << R"(, "dy": )"
           << repeat->dy;
    } else {
      json << R"(, "period": null, "dx": null, "dy": null)";
    }
  }
  json << "}\n";
  return json.str();
}

std::string describe(const RepeatSearch& search, std::int64_t generation) {
  const std::string now = "generation " + std::to_string(generation);
  if (!search.repeat) {
    return "no repeat by " + now + "; a larger -g looks further";
  }
  const Repeat& repeat = *search.repeat;
  if (repeat.died_out) {
    return "died out at " + now;
  }
  std::string text = now + " repeats generation " + std::to_string(generation - repeat.period) +
                     ": period " + std::to_string(repeat.period);
  if (repeat.dx != 0 || repeat.dy != 0) {
    text += ", moved by (" + std::to_string(repeat.dx) + ", " + std::to_string(repeat.dy) + ")";
  }
  return text;
}

}  // namespace simdlife::cli
