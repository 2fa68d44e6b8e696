// marionette-reader.exe: see isolation_windows.cpp.
#include "engine/formats/isolated_work.hpp"

#include <array>

namespace marionette::reader {
namespace {

int serve(std::span<char* const> arguments) {
    return platform::serve_isolated(std::array{formats::reading_with_assimp, formats::decoding_draco}, arguments);
}

} // namespace
} // namespace marionette::reader

int main(int argc, char** argv) {
    return marionette::reader::serve({argv, static_cast<std::size_t>(argc)});
}
