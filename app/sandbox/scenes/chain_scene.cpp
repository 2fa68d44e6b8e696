#include "app/sandbox/scenes/chain_scene.hpp"

#include "app/sandbox/puppet_look.hpp"

#include <algorithm>

namespace marionette::sandbox {

void ChainScene::step(const SceneStep& step, Feedback& /*feedback*/) {
    puppet_.solve(step.solver);
    puppet_.show(step.joint_speed, step.dt);
}

void ChainScene::draw(const scenery::Shapes& shapes, DrawList& list) const {
    draw_targets(puppet_.targets(), shapes, list);
    draw_puppet(puppet_, puppet_blue, shapes, list);
    draw_stand(puppet_.placement().rigid(), 0.11, shapes, list);
}

int ChainScene::joint_count(std::size_t target) const {
    return sandbox::joint_count(puppet_.skeleton(), puppet_.limbs()[target]);
}

void ChainScene::set_joint_count(std::size_t /*target*/, int joints) {
    puppet_.reshape(make_chain(std::clamp(joints, fewest_joints, most_joints)));
}

} // namespace marionette::sandbox
