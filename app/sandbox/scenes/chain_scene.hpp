#pragma once

#include "app/sandbox/puppet.hpp"
#include "app/sandbox/scene.hpp"

namespace marionette::sandbox {

/// Our chain on its stand.
class ChainScene final : public Scene {
public:
    explicit ChainScene(Puppet puppet) : puppet_(std::move(puppet)) {}

    void step(const SceneStep& step, Feedback& feedback) override;
    void draw(const scenery::Shapes& shapes, DrawList& list) const override;
    void move(const Rigid& new_from_old) override { puppet_.move(new_from_old); }
    [[nodiscard]] bool eases() const override { return true; }
    [[nodiscard]] std::span<Target> targets() override { return puppet_.targets(); }
    [[nodiscard]] const Skeleton& skeleton(std::size_t /*target*/) const override { return puppet_.skeleton(); }
    [[nodiscard]] const Pose& pose(std::size_t /*target*/) const override { return puppet_.pose(); }
    [[nodiscard]] int joint_count(std::size_t target) const override;
    void set_joint_count(std::size_t target, int joints) override;

private:
    Puppet puppet_;
};

} // namespace marionette::sandbox
