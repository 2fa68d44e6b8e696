#include "engine/formats/json_text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace marionette {

std::string json_string(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

std::string json_list(std::span<const double> numbers) {
    std::string text = "[";
    for (const double number : numbers) {
        // Adding zero turns -0 into 0.
        fmt::format_to(std::back_inserter(text), "{}{}", text.size() > 1 ? ", " : "", number + 0.0);
    }
    return text + "]";
}

} // namespace marionette
