#include "ik/solvers/ccd_textbook.hpp"

namespace marionette::ik {

// From the last joint to the root, each brings the tip as near to the target as it can alone. A joint that turns does
// so by laying its line to the tip on its line to the target.
void iterate_textbook_ccd(TextbookChain& chain) {
    const Vec3 target = chain.target();
    Vec3 tip = chain.tip();
    for (int joint = chain.joint_count() - 1; joint >= 0; --joint) {
        if (chain.slides(joint)) {
            tip += chain.slide(joint, target - tip);
        } else {
            const Vec3 pivot = chain.pivot(joint);
            tip = pivot + chain.turn(joint, tip - pivot, target - pivot);
        }
    }
    chain.forward_kinematics();
}

} // namespace marionette::ik
