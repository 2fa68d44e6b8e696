// An avatar's name, authors and terms of use, which `Vrm::meta` holds as the JSON of VRM 1.0's `meta`.
#pragma once

#include "engine/formats/io/field.hpp"

namespace tinygltf {
class Value;
}

namespace marionette::formats {

// Both keep what is text, a flag or a list of texts. That leaves out the thumbnail, an index into the file's images.

[[nodiscard]] std::string meta_of_vrm_1(const Field& meta);

/// What 0.x does not state stays at the default of 1.0, which is always the strictest.
[[nodiscard]] std::string meta_of_vrm_0(const Field& meta);

/// For writing. Throws a Failure if it is no JSON object.
[[nodiscard]] tinygltf::Value meta_as_value(const std::string& meta);

/// `NAME, by AUTHORS`, as far as those are given.
[[nodiscard]] std::string meta_credit(const std::string& meta);

} // namespace marionette::formats
