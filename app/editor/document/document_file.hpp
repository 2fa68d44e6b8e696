#pragma once

#include "app/editor/document/document.hpp"
#include "engine/platform/output_file.hpp"

namespace marionette::editor {

/// A file's size and a hash of its bytes, as text. Its time would not do: copying or touching changes that, and some
/// file systems round it to seconds.
using Fingerprint = std::string;

/// Empty if there is no such regular file.
[[nodiscard]] Fingerprint fingerprint_of(const std::filesystem::path& path);

/// A document that is written whole under a temporary name, and replaces the file at `publish`.
/// Errors throw a Failure that names the file, and leave it as it was.
class DocumentFile {
public:
    DocumentFile(const Document& document, const std::filesystem::path& path);

    [[nodiscard]] Fingerprint fingerprint() const { return fingerprint_of(file_.written_path()); }
    void publish() { file_.publish(); }

private:
    platform::OutputFile file_;
};

} // namespace marionette::editor
