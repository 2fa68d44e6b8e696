#pragma once

#include "app/sandbox/scene.hpp"

#include <marionette/wave.hpp>

namespace marionette::sandbox::skinning {

/// A sine wave on some of the subject's joints: its settings, their commands and their rows on the panel.
class WaveMotion {
public:
    bool is_on = false;

    /// For a new subject, which is `size` across. Only the `listed` joints, which are in order, are offered. They, the
    /// skeleton and `selected` must last until the next call.
    void reset(const Skeleton& skeleton, std::span<const int> listed, const int& selected, double size);
    /// All but `wave` and `bake_wave`, which concern the rest of the scene.
    void add_commands(CommandTable& commands);

    /// Chooses the joints again. Call it when the selected one has changed.
    void follow_selection();
    /// Advances the wave, and makes its `pose` about `centre`. Allocates nothing.
    void step(double dt, std::span<const JointValues> centre);

    [[nodiscard]] const Wave& wave() const { return wave_; }
    [[nodiscard]] const Pose& pose() const { return pose_; }
    [[nodiscard]] bool moves(int joint) const;
    void lay_out(Controls& controls) const;

private:
    enum class Scope : std::uint8_t { joint, chain, all, ticked };

    void tick_selected(bool waves);
    [[nodiscard]] bool has(JointKind kind) const;

    const Skeleton* skeleton_ = nullptr;
    std::span<const int> listed_;
    const int* selected_ = nullptr;
    int followed_ = no_joint; ///< The selected joint when the joints were last chosen.
    double size_ = 1;
    Scope scope_ = Scope::all;
    Wave wave_;
    double cycle_share_ = 0; ///< Not seconds, so that the pose does not jump as the period changes.
    std::vector<JointValues> values_;
    Pose pose_;
};

} // namespace marionette::sandbox::skinning
