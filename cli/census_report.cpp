#include "census_report.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "json.hpp"
#include "summary.hpp"

namespace simdlife::cli {
namespace {

constexpr std::uint64_t soups_to_a_rare_object = 1000;

// No rule's spelling needs quotes in a shell.
std::string command_for(std::uint64_t seed, const CensusArguments& request) {
  const Rule& rule = request.options.rule;
  const std::string& symmetry = request.search.symmetry;
  return "simdlife soup " + (symmetry == "C1" ? "--size 16x16" : "--symmetry " + symmetry) +
         " --seed " + std::to_string(seed) + " | simdlife run - --edge infinite --until-settled" +
         (rule == Rule() ? "" : " --rule " + rule.to_string());
}

// It stops where the census did, as the rule may explode.
std::string command_as_far_as(const Census::Soup& soup, const CensusArguments& request) {
  return command_for(soup.seed, request) + " -g " + std::to_string(soup.lifespan) + " --stats";
}

void put_objects(std::ostream& text, const Census& census, std::uint64_t total) {
  constexpr int number = 12;
  constexpr int code = 24;
  text << '\n'
       << std::setw(number) << "count" << std::setw(number) << "share"
       << "  period  " << std::left << std::setw(code) << "apgcode"
       << "  name and speed\n";
  for (const auto& [object, count, seed] : census.objects) {
    const std::string speed = object.speed();
    const std::string known =
        object.name + (object.name.empty() || speed.empty() ? "" : ", ") + speed;
    text << std::right << std::setw(number) << count << std::setw(number - 1) << std::fixed
         << std::setprecision(5) << 100 * static_cast<double>(count) / static_cast<double>(total)
         << '%' << std::setw(8) << object.period << "  " << std::left
         << std::setw(known.empty() ? 0 : code) << object.code << (known.empty() ? "" : "  ")
         << known << '\n';
  }
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace

std::string census_text(const Census& census, const CensusArguments& request) {
  const Rule& rule = request.options.rule;
  std::uint64_t total = 0;
  for (const Census::Entry& entry : census.objects) total += entry.count;
  std::ostringstream text;
  text << "Census of " << counted(census.soups, "soup") << " under " << rule.to_string()
       << ", seed " << request.seed << ": " << counted(total, "object") << " of "
       << counted(census.objects.size(), "kind") << ", " << counted(census.unsettled, "soup")
       << " unsettled\n";
  if (total != 0) put_objects(text, census, total);

  const std::uint64_t rare = std::max<std::uint64_t>(census.soups / soups_to_a_rare_object, 1);
  const char* heading = "\nRare objects, and a soup that makes each:\n";
  for (const auto& [object, count, seed] : census.objects) {
    if (count > rare) continue;
    text << heading << "  " << object.code << (object.name.empty() ? "" : " (" + object.name + ")")
         << ": " << command_for(seed, request) << '\n';
    heading = "";
  }
  if (!census.longest.empty()) text << "\nThe longest-lived soups, in generations:\n";
  for (const auto& [seed, lifespan] : census.longest) {
    text << "  " << lifespan << ": " << command_for(seed, request) << '\n';
  }
  if (census.unsettled != 0) {
    text << "\nSoups that were not ash by generation " << request.search.most_generations
         << ", or passed " << request.search.most_cells << " cells (" << census.given_up.size()
         << " of " << census.unsettled << "); their objects are not counted:\n";
  }
  for (const Census::Soup& soup : census.given_up) {
    text << "  " << command_as_far_as(soup, request) << '\n';
  }
  return text.str();
}

std::string census_json(const Census& census, const CensusArguments& request) {
  const Rule& rule = request.options.rule;
  const auto details = [&](const Census::Entry& entry) -> Json {
    return {{"name", text_or_null(entry.object.name)},
            {"period", entry.object.period},
            {"speed", text_or_null(entry.object.speed())},
            {"seed", entry.seed},
            {"command", command_for(entry.seed, request)}};
  };
  Json longest = Json::array();
  for (const auto& [seed, lifespan] : census.longest) {
    longest.push_back(
        {{"lifespan", lifespan}, {"seed", seed}, {"command", command_for(seed, request)}});
  }
  Json given_up = Json::array();
  for (const Census::Soup& soup : census.given_up) {
    given_up.push_back({{"seed", soup.seed}, {"command", command_as_far_as(soup, request)}});
  }
  return json_line({{"soups", census.soups},
                    {"seed", request.seed},
                    {"rule", rule.to_string()},
                    {"symmetry", request.search.symmetry},
                    {"objects", counts_json(census.objects)},
                    {"details", by_code(census.objects, details)},
                    {"longest", longest},
                    {"unsettled", census.unsettled},
                    {"unsettled_soups", given_up}});
}

}  // namespace simdlife::cli
