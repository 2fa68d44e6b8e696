#include "app/sandbox/scenes/chain/chain.hpp"

#include "app/sandbox/controls.hpp"
#include "app/sandbox/rig/drawing.hpp"
#include "app/sandbox/rig/joint_count.hpp"

namespace marionette::sandbox::chain {
namespace {

/// From the eyes, in metres. Each target is 0.28 m from its root, and the first two bones reach 0.47 m.
struct Layout {
    int joints;
    Vec3 root;
    Vec3 target;
    Vec3 pole; ///< It starts bent across the view, where its shape can be seen.
    bool mirror = false;
};
constexpr Layout aside{4, {0.36, -0.33, -0.60}, {0.16, -0.16, -0.50}, {1, 1, -0.2}, true};
constexpr Layout ahead{8, {-0.14, -0.34, -0.58}, {0.07, -0.18, -0.49}, {-1, 1, -0.4}};

class ChainScene final : public Scene {
public:
    ChainScene(const SceneSetup& setup, const Layout& layout)
        : rig_(make_chain(setup.joints.value_or(layout.joints)), {setup.eyes * layout.root, setup.eyes.orientation}) {
        rig_.steer(0, setup.eyes * layout.target);
        rig_.settle(layout.pole);
        traits = {.help = limb_help(), .eases = true, .reaches = true, .shows_mirror = layout.mirror};
        add_joint_count_command(*this, [this](int joints) { rig_.reshape(make_chain(joints)); });
    }

    void step(const SceneStep& step, Feedback& feedback) override {
        feedback.solve_seconds = step.timed([&] { rig_.solve(step.solver); });
        rig_.show(step.joint_speed, step.dt);
    }

    void draw(const scenery::Shapes& shapes, DrawList& list) const override {
        draw_targets(rig_.targets(), shapes, list);
        draw_rig(rig_, rig_blue, shapes, list);
        draw_stand(rig_.placement().rigid(), 0.11, shapes, list);
    }

    void lay_out(Controls& controls) const override {
        controls.solver_rows();
        controls.joint_count_row();
    }

    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override { return ui::Fingerprint(); }
    void move(const Rigid& new_from_old) override { rig_.move(new_from_old); }
    [[nodiscard]] SceneStatus status() const override { return {&rig_.skeleton(), &rig_.pose()}; }
    [[nodiscard]] std::span<Target> targets() override { return rig_.targets(); }

private:
    IkRig rig_;
};

} // namespace

std::unique_ptr<Scene> open_aside(const SceneSetup& setup) {
    return std::make_unique<ChainScene>(setup, aside);
}

std::unique_ptr<Scene> open_ahead(const SceneSetup& setup) {
    return std::make_unique<ChainScene>(setup, ahead);
}

} // namespace marionette::sandbox::chain
