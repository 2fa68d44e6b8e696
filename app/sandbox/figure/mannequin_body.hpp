// The mannequin from its neck down, without its arms.
#pragma once

#include <marionette/body.hpp>
#include <marionette/model.hpp>

namespace marionette::figure {

/// A shirt, trousers and shoes, in the T-pose of the default proportions. Their weights index BodyJoint. `torso` is the
/// shirt's mesh.
[[nodiscard]] std::vector<Part> mannequin_clothes(const Mesh& torso);

/// Appends a skinning matrix for each BodyJoint. The clothes stretch to the length of each bone of the legs.
void add_clothes_matrices(const BodyJoints& joints, std::vector<glm::mat4>& matrices);

} // namespace marionette::figure
