#include "engine/platform/output_file.hpp"

#include <marionette/result.hpp>

#include <fmt/format.h>

namespace marionette::platform {

void OutputFile::fail(std::string_view cause) const {
    throw Failure(fmt::format("{}: cannot be written: {}", path_ == "-" ? "standard output" : path_.string(), cause));
}

} // namespace marionette::platform
