#pragma once

#include <marionette/skeleton.hpp>

#include <tiny_gltf.h>

namespace marionette::formats {

/// Joint data that glTF cannot express, as a node's `extras`: kind, axis, limits, rest values, box and mimic. A mimic's
/// source is the index of a node.
[[nodiscard]] tinygltf::Value extras_of(const Joint& joint);

/// The reverse, for a joint whose origin is its node's transform. Throws a Failure with the cause.
void apply_extras(const tinygltf::Value& extras, Joint& joint);

} // namespace marionette::formats
