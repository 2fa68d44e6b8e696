#include "tests/engine/simulator/driver_files.hpp"

#include "engine/platform/channels/lent_handles.hpp"

namespace marionette {

std::string open_as_driver(const std::filesystem::path& requests, const std::filesystem::path& answers) {
    using namespace platform::win32;
    return lend(
        {open_shared(requests.c_str(), GENERIC_READ).release(), open_shared(answers.c_str(), GENERIC_WRITE).release()});
}

} // namespace marionette
