#pragma once

#include "app/sandbox/figure/avatar.hpp"
#include "app/sandbox/user/recent.hpp"

namespace marionette::sandbox {

/// An avatar that is ready to be put on, with its meshes in the library. An empty one is the mannequin.
struct Outfit {
    std::shared_ptr<const figure::Humanoid> humanoid;
    std::unique_ptr<figure::Avatar> avatar;
};

/// From the model that was read from `file`. It shows the model's warnings. This is too slow for a frame.
Result<Outfit> outfit_of(Model model, const AvatarFile& file, MeshLibrary& meshes);

} // namespace marionette::sandbox
