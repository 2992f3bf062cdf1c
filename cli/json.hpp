// What the command's reports in JSON share.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <simdlife/ash.hpp>

namespace simdlife::cli {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

// A member for each kind of object. They are appended, as a search for each key would be quadratic.
template <class ValueOf>
Json by_code(const std::vector<Census::Entry>& entries, ValueOf value_of) {
  Json::object_t members;
  members.reserve(entries.size());
  for (const Census::Entry& entry : entries)
    members.emplace_back(entry.object.code, value_of(entry));
  return members;
}

inline Json counts_json(const std::vector<Census::Entry>& entries) {
  return by_code(entries, [](const Census::Entry& entry) { return entry.count; });
}

// With a space after each colon and comma.
inline std::string json_line(const Json& json) {
  std::string text = json.dump(0);
  for (std::size_t at = 0; (at = text.find(",\n", at)) != std::string::npos;) text[++at] = ' ';
  std::erase(text, '\n');
  return text + '\n';
}

}  // namespace simdlife::cli
