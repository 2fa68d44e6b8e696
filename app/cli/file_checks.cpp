#include "app/cli/file_checks.hpp"

#include "app/cli/commands.hpp"
#include "engine/platform/output_file.hpp"

#include <marionette/result.hpp>

#include <algorithm>

namespace marionette::cli {
namespace {

bool is_stream(const std::filesystem::path& path) {
    std::error_code missing;
    return path == "-" || std::filesystem::is_other(path, missing);
}

} // namespace

Paths given(std::initializer_list<std::optional<std::string>> flags) {
    Paths paths;
    for (const std::optional<std::string>& flag : flags) {
        if (flag) {
            paths.emplace_back(*flag);
        }
    }
    return paths;
}

void refuse_to_overwrite(const Paths& inputs, const Paths& outputs) {
    for (auto output = outputs.begin(); output != outputs.end(); ++output) {
        if (*output == "-" && std::find(outputs.begin(), output, "-") != output) {
            throw WrongCall("- is given for two outputs, whose lines would be mixed; give one of them a file");
        }
        if (output->empty() || is_stream(*output)) {
            continue;
        }
        const auto is_output = [&](const std::filesystem::path& path) { return platform::is_same_file(path, *output); };
        if (std::ranges::any_of(inputs, is_output)) {
            throw WrongCall(output->string() + " is read by this run, and would be overwritten; write to another file");
        }
        if (std::any_of(outputs.begin(), output, is_output)) {
            throw WrongCall(output->string() + " is given for two outputs, and one would be overwritten; "
                                               "give each its own file");
        }
    }
}

void require_take_file(const std::filesystem::path& path) {
    if (is_stream(path)) {
        throw Failure(path.string() + ": a take must be a file, not a pipe");
    }
}

} // namespace marionette::cli
