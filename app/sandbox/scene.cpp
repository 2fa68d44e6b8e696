#include "app/sandbox/scene.hpp"

namespace marionette::sandbox {

Setting Scene::setting(const Rigid& anchor) const {
    return {.centre = anchor * Vec3{0, -0.4, -0.5}};
}

const Skeleton& Scene::skeleton(std::size_t /*target*/) const {
    static const Skeleton none;
    return none;
}

const Pose& Scene::pose(std::size_t /*target*/) const {
    static const Pose none;
    return none;
}

} // namespace marionette::sandbox
