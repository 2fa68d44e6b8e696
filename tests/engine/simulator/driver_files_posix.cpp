#include "tests/engine/simulator/driver_files.hpp"

#include <fcntl.h>

namespace marionette {

std::string open_as_driver(const std::filesystem::path& requests, const std::filesystem::path& answers) {
    return std::to_string(open(requests.c_str(), O_RDONLY)) + "," + std::to_string(open(answers.c_str(), O_WRONLY));
}

} // namespace marionette
