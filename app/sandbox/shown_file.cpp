#include "app/sandbox/shown_file.hpp"

#include "engine/formats/io/words.hpp"

namespace marionette::sandbox {

ShownFile::ShownFile(Model its_model, const std::filesystem::path& path)
    : model(std::move(its_model)), name(path.filename().string()) {
    // The clips of a .skel file were only found beside it, so they wait to be played.
    if (formats::lower_case(path.extension().string()) != ".skel") {
        clip = 0;
    }
}

} // namespace marionette::sandbox
