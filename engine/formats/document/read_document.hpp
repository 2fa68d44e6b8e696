#pragma once

#include <marionette/model.hpp>

namespace marionette::formats {

/// The editor's `.marionette` JSON. One from a newer version is refused before any of it is used.
Result<Model> read_document(const std::filesystem::path& path, const LoadOptions& options);

} // namespace marionette::formats
