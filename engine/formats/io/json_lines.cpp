#include "engine/formats/io/json_lines.hpp"

#include "engine/formats/io/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <numeric>
#include <set>

namespace marionette::formats {
namespace {

constexpr std::size_t max_quoted_length = 40;

std::string_view trimmed(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t");
    return first == text.npos ? "" : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

/// Whether `position` is in or just after a word that a colon follows.
bool is_in_bare_key(std::string_view line, std::size_t position) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
    const std::size_t end = line.find_first_not_of(letters, position);
    return end != line.npos && end > 0 && line[end] == ':' && letters.find(line[end - 1]) != letters.npos;
}

/// Whether `at` is in digits that follow a digit and a comma.
bool is_after_decimal_comma(std::string_view line, std::size_t at) {
    constexpr std::string_view digits = "0123456789";
    const std::size_t comma = line.find_last_not_of(digits, at);
    return comma != line.npos && comma > 0 && comma < at && line[comma] == ',' &&
           digits.find(line[comma - 1]) != digits.npos;
}

/// The cause of a syntax error found at the 1-based `column`, with a hint for common mistakes.
std::string explain_syntax(std::string_view line, std::size_t column) {
    if (column > line.size()) {
        return std::string(unfinished_line);
    }
    const std::string_view before = trimmed(line.substr(0, column - 1));
    const std::string_view rest = line.substr(column - 1);
    std::string_view hint;
    if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”")) {
        hint = "; use straight double quotes";
    } else if (rest.starts_with("NaN") || rest.starts_with("Inf") ||
               (before.ends_with('n') && rest.starts_with("an"))) {
        hint = "; numbers must be finite";
    } else if (before.ends_with(',') && (rest.starts_with('}') || rest.starts_with(']'))) {
        hint = "; remove the comma before it";
    } else if (is_after_decimal_comma(line, column - 1)) {
        hint = "; write a decimal point, not a comma";
    } else if (before.ends_with('}') && rest.starts_with('{')) {
        hint = "; give each object its own line";
    } else if (is_in_bare_key(line, column - 1)) {
        hint = "; put keys in double quotes";
    }
    return fmt::format("this is not valid JSON at column {}, near {}{}", column,
                       describe(Json(rest.substr(0, max_quoted_length / 2))), hint);
}

/// Case-insensitive Levenshtein distance.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const unsigned char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 0; i < to.size(); ++i) {
            const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(to[i]));
            diagonal = std::exchange(row[i + 1], std::min({row[i] + 1, row[i + 1] + 1, diagonal + (same ? 0 : 1)}));
        }
    }
    return row.back();
}

} // namespace

Result<Json> with_lower_case_keys(const Json& value, int depth) {
    constexpr int deepest = 8; // No format of ours has keys below this.
    if (!value.is_structured() || depth > deepest) {
        return Result<Json>(value.is_structured() ? Json(value.type()) : value);
    }
    Json lowered(value.type());
    for (const auto& field : value.items()) {
        Result<Json> inner = with_lower_case_keys(field.value(), depth + 1);
        if (!inner) {
            return inner;
        }
        if (value.is_array()) {
            lowered.push_back(std::move(*inner));
        } else if (!lowered.emplace(lower_case(field.key()), std::move(*inner)).second) {
            return Error{fmt::format("the key {} is given twice", describe(Json(field.key())))};
        }
    }
    return Result<Json>(std::move(lowered));
}

std::string as_strict_json(std::string_view text) {
    const auto is_digit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
    std::string strict;
    strict.reserve(text.size());
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const char before = at > 0 ? text[at - 1] : ' ';
        if (quoted || letter == '"') {
            strict += text.substr(at, quoted && letter == '\\' ? 2 : 1);
            at += quoted && letter == '\\' ? 1 : 0;
            quoted = quoted != (letter == '"');
        } else if (letter == '.' && (is_digit(at + 1) || is_digit(at - 1))) {
            strict.append(is_digit(at - 1) ? "." : "0.").append(is_digit(at + 1) ? "" : "0");
        } else if ((letter == 'T' || letter == 'F') &&
                   (lower_case(text.substr(at, 4)) == "true" || lower_case(text.substr(at, 5)) == "false")) {
            strict += letter == 'T' ? "true" : "false";
            at += letter == 'T' ? 3 : 4;
        } else if (letter != '+' || before == 'e' || before == 'E' || is_digit(at - 1)) {
            strict += letter;
        }
    }
    return strict;
}

Failure json_syntax_error(std::string_view text, std::string_view file, std::size_t byte) {
    if (byte == 0 || byte > text.size()) {
        return Failure(fmt::format("{}:{}: the file ends before its JSON does", file,
                                   std::max<std::ptrdiff_t>(std::count(text.begin(), text.end(), '\n'), 1)));
    }
    const std::string_view before = text.substr(0, byte - 1);
    const std::size_t start = before.rfind('\n') + 1;
    const std::string_view line = text.substr(start, text.find('\n', before.size()) + 1 - start);
    return Failure(fmt::format("{}:{}: {}", file, 1 + std::count(before.begin(), before.end(), '\n'),
                               explain_syntax(line, byte - start)));
}

Json parse_json_file(std::string_view text, std::string_view file) {
    const std::string respelled = as_strict_json(text);
    try {
        return Json::parse(respelled, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::parse_error& error) {
        throw json_syntax_error(respelled, file, error.byte);
    } catch (const Json::out_of_range&) {
        throw Failure(fmt::format("{}: a number is too large", file));
    }
}

Result<Json> parse_json_object(std::string_view typed) {
    const std::string line = as_strict_json(typed);
    // The parser would silently keep the last of two equal keys.
    std::vector<std::set<std::string>> open_objects;
    std::optional<std::string> repeated;
    const auto watch_keys = [&](int /*depth*/, Json::parse_event_t event, const Json& parsed) {
        if (event == Json::parse_event_t::object_start) {
            open_objects.emplace_back();
        } else if (event == Json::parse_event_t::object_end) {
            open_objects.pop_back();
        } else if (event == Json::parse_event_t::key && !open_objects.back().insert(parsed.get<std::string>()).second) {
            repeated = describe(parsed);
        }
        return true;
    };
    if (!trimmed(line).starts_with('{')) {
        return Error{fmt::format("each line must be one JSON object, {{...}}, not {}", describe(Json(trimmed(line))))};
    }
    try {
        Json object = Json::parse(line, watch_keys, /*allow_exceptions=*/true, /*ignore_comments=*/true);
        if (repeated) {
            return Error{fmt::format("the key {} is given twice", *repeated)};
        }
        return Result<Json>(std::move(object));
    } catch (const Json::parse_error& error) {
        return Error{explain_syntax(line, std::max<std::size_t>(error.byte, 1))};
    } catch (const Json::out_of_range&) {
        return Error{"a number is too large"};
    }
}

Result<bool> read_json_line(LineReader& lines, Json& object) try {
    while (const std::optional<std::string> line = lines.next().or_throw()) {
        const std::string_view content = trimmed(*line);
        if (content.empty() || content.starts_with('#') || content.starts_with("//")) {
            continue;
        }
        auto parsed = parse_json_object(*line);
        if (!parsed) {
            return lines.error(parsed.error().message);
        }
        object = std::move(*parsed);
        return true;
    }
    return false;
} catch (const Failure& fault) {
    return Error{fault.what()};
}

Result<double> read_number(const Json& value, std::string_view name) {
    if (!value.is_number() || !std::isfinite(value.get<double>())) {
        return Error{fmt::format("{} must be a number, not {}", name, describe(value))};
    }
    return value.get<double>();
}

Status read_numbers(const Json& value, std::string_view name, std::string_view shape, std::span<double> numbers) {
    if (!value.is_array() || value.size() != numbers.size()) {
        return Error{fmt::format("{} must be {} number{}, {}, not {}", name, numbers.size(),
                                 numbers.size() == 1 ? "" : "s", shape, describe(value))};
    }
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto number = read_number(value[i], name);
        if (!number) {
            return Error{fmt::format("{} must hold only numbers, not {}", name, describe(value[i]))};
        }
        numbers[i] = *number;
    }
    return success;
}

Result<Vec3> read_vec3(const Json& value, std::string_view name) {
    std::array<double, 3> xyz{};
    if (const Status status = read_numbers(value, name, "[x, y, z]", xyz); !status) {
        return status.error();
    }
    return Vec3{xyz[0], xyz[1], xyz[2]};
}

Result<Quat> read_quaternion(const Json& value, std::string_view name) {
    std::array<double, 4> xyzw{};
    if (const Status status = read_numbers(value, name, "[x, y, z, w]", xyzw); !status) {
        return status.error();
    }
    // Scaled first, so that the squares neither overflow nor vanish.
    const double largest = std::max({std::abs(xyzw[0]), std::abs(xyzw[1]), std::abs(xyzw[2]), std::abs(xyzw[3])});
    if (largest == 0) {
        return Error{fmt::format("{} is all zeros, which is no rotation; the identity is [0, 0, 0, 1]", name)};
    }
    return glm::normalize(Quat{xyzw[3], xyzw[0], xyzw[1], xyzw[2]} / largest);
}

Result<bool> read_flag(const Json& value, std::string_view name) {
    if (value.is_boolean()) {
        return value.get<bool>();
    }
    if (const double number = value.is_number() ? value.get<double>() : -1; number == 0 || number == 1) {
        return number == 1;
    }
    return Error{fmt::format("{} must be true, false, 1 or 0, not {}", name, describe(value))};
}

Status check_keys(const Json& value, std::string_view name, const std::vector<std::string_view>& known) {
    if (!value.is_object()) {
        return Error{fmt::format("{} must be an object, {{...}}, not {}", name, describe(value))};
    }
    for (const auto& item : value.items()) {
        if (std::find(known.begin(), known.end(), item.key()) == known.end()) {
            const auto nearest = nearest_name(item.key(), known);
            return Error{fmt::format("unknown key {} in {}; {}", describe(Json(item.key())), name,
                                     nearest ? fmt::format("did you mean \"{}\"?", *nearest)
                                             : fmt::format("the keys are {}", fmt::join(known, ", ")))};
        }
    }
    return success;
}

std::optional<std::string_view> nearest_name(std::string_view given, const std::vector<std::string_view>& known) {
    constexpr std::size_t longest_compared = 256;
    given = given.substr(0, longest_compared);
    std::optional<std::string_view> nearest;
    std::size_t least = given.size() / 2 + 1;
    for (const std::string_view name : known) {
        if (const std::size_t distance = edit_distance(given, name); distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

std::string describe(const Json& value) {
    if (value.is_array()) {
        return fmt::format("a list of {}", value.size());
    }
    if (value.is_object()) {
        return "an object";
    }
    const bool too_long = value.is_string() && value.get_ref<const std::string&>().size() > max_quoted_length;
    const Json shown = too_long ? Json(value.get<std::string>().substr(0, max_quoted_length) + "...") : value;
    return shown.dump(-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

} // namespace marionette::formats
