#include "app/cli/output.hpp"

#include "engine/core/result.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <cstdio>
#include <cstring>

namespace marionette {

void print_result(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Failure(fmt::format("cannot write to standard output: {}", std::strerror(errno)));
    }
}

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
