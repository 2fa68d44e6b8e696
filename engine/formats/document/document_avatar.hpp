// What version 2 of the document added: materials, morph targets and VRM's data.
#pragma once

#include "engine/formats/io/field.hpp"

#include <marionette/model.hpp>

namespace marionette::formats {

// Each gives the JSON of one line.

[[nodiscard]] std::string material_text(const Material& material);
[[nodiscard]] std::string expression_text(const Expression& expression);
[[nodiscard]] std::string collider_text(const SpringCollider& collider, const Skeleton& skeleton);
[[nodiscard]] std::string spring_text(const Spring& spring, const Skeleton& skeleton);
[[nodiscard]] std::string constraint_text(const NodeConstraint& constraint, const Skeleton& skeleton);

// These check every index, and throw a Failure that names the field.

[[nodiscard]] Material material_in(const Field& field, std::size_t texture_count);

/// For a model that has its skeleton and morphs.
[[nodiscard]] Vrm vrm_in(const Field& field, const Model& model);

} // namespace marionette::formats
