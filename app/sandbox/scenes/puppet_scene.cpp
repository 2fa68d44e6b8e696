#include "app/sandbox/scenes/puppet_scene.hpp"

#include "app/sandbox/puppet_look.hpp"

#include <algorithm>

namespace marionette {

void PuppetScene::step(const SceneStep& step, Feedback& /*feedback*/) {
    puppet_.solve(step.solver);
    puppet_.show(step.joint_speed, step.dt);
}

void PuppetScene::draw(const Shapes& shapes, DrawList& list) const {
    draw_targets(puppet_.targets(), shapes, list);
    draw_puppet(puppet_, puppet_blue, shapes, list);
    if (source_ == Source::chain) {
        draw_stand(puppet_.placement().rigid(), 0.11, shapes, list);
    }
}

int PuppetScene::joint_count(std::size_t target) const {
    return marionette::joint_count(puppet_.skeleton(), puppet_.limbs()[target]);
}

void PuppetScene::set_joint_count(std::size_t target, int joints) {
    if (source_ == Source::chain) {
        puppet_.reshape(make_chain(std::clamp(joints, fewest_joints, most_joints)));
    } else if (ends_in_leaf(puppet_.skeleton(), puppet_.limbs()[target])) {
        while (joint_count(target) < std::min(joints, most_joints)) {
            puppet_.reshape(with_bone_added(puppet_.skeleton(), puppet_.limbs()[target]));
        }
        while (joint_count(target) > std::max(joints, fewest_joints)) {
            puppet_.reshape(with_bone_removed(puppet_.skeleton(), puppet_.limbs()[target]));
        }
    }
}

} // namespace marionette
