#include "engine/platform/unfinished_files.hpp"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <random>

namespace marionette::platform {
namespace {

using Name = const std::filesystem::path::value_type*;

// A signal handler may take no lock, so this is a fixed table. An OBJ file has a temporary file for each texture.
std::array<std::atomic<Name>, 4096> names;

void replace_entry(Name from, Name to) {
    for (std::atomic<Name>& slot : names) {
        if (Name expected = from; slot.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

} // namespace

std::filesystem::path unfinished_name_beside(const std::filesystem::path& destination) {
    return destination.parent_path() / fmt::format(".marionette-{:08x}.part", std::random_device()());
}

void remove_if_killed(const std::filesystem::path& path) {
    replace_entry(nullptr, path.c_str());
}

void keep_if_killed(const std::filesystem::path& path) {
    replace_entry(path.c_str(), nullptr);
}

void for_each_unfinished_file(void (*visit)(Name path)) {
    for (const std::atomic<Name>& slot : names) {
        if (const Name path = slot.load()) {
            visit(path);
        }
    }
}

} // namespace marionette::platform
