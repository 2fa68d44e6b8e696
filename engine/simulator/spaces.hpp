#pragma once

#include "engine/simulator/session.hpp"

namespace marionette::simulator {

/// What a space is fixed to: a reference space, or else a pose action.
struct Anchor {
    XrReferenceSpaceType reference = XR_REFERENCE_SPACE_TYPE_STAGE;
    std::shared_ptr<const ActionDefinition> action;
    XrPath subaction_path = XR_NULL_PATH;
};

struct Space : Object {
    Session* session = nullptr;
    Anchor anchor;
    Rigid anchor_from_space;
};

} // namespace marionette::simulator
