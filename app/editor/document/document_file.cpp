#include "app/editor/document/document_file.hpp"

#include "engine/formats/export.hpp"

#include <fmt/format.h>

#include <fstream>

namespace marionette::editor {

Fingerprint fingerprint_of(const std::filesystem::path& path) {
    constexpr std::size_t block_size = std::size_t{1} << 20;
    constexpr std::uint64_t odd_multiplier = 0x100000001b3; // So that the order of the blocks counts.
    if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) {
        return {};
    }
    std::ifstream file(path, std::ios::binary);
    std::string block(block_size, '\0');
    std::uint64_t size = 0;
    std::uint64_t hash = 0;
    while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
        const auto count = static_cast<std::size_t>(file.gcount());
        size += count;
        hash = hash * odd_multiplier + std::hash<std::string_view>()({block.data(), count});
    }
    return fmt::format("{}:{:016x}", size, hash);
}

DocumentFile::DocumentFile(const Document& document, const std::filesystem::path& path) : file_(path) {
    try {
        const auto write = [&](std::string_view piece) { file_.write(piece); };
        if (const std::optional<Model> rest = model_beside_shapes(document)) {
            formats::stream_document(*rest, *document.shapes, write);
        } else {
            const Model model = model_of(document);
            formats::stream_document(model, model, write);
        }
    } catch (const Failure& fault) {
        // The file's own errors name it already.
        const std::string name = path.string() + ": ";
        throw Failure((std::string_view(fault.what()).starts_with(name) ? "" : name) + fault.what());
    }
}

} // namespace marionette::editor
