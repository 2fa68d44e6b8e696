#pragma once

#include "app/sandbox/figure/secondary_motion.hpp"
#include "app/scenery/model_view.hpp"

#include <marionette/retarget.hpp>

namespace marionette::figure {

/// A model with its bones found.
struct Humanoid {
    Model model;
    RestingFigure figure;
};

enum class Dressing : std::uint8_t {
    to_wear, ///< It puts down the props in its hands, and a bare skeleton gets shapes for its bones.
    as_it_is
};

/// `model.humanoid` overrides what is found. The error lists the bones that are missing.
Result<Humanoid> as_humanoid(Model model, Dressing dressing = Dressing::to_wear);

/// The same, for a model that was read from `path`, and with `bones` as `--bone` gives them. It warns of bones that are
/// only a guess. Messages name the file.
Result<Humanoid> as_humanoid(Model model, const std::string& path, std::span<const std::string> bones,
                             Dressing dressing = Dressing::to_wear);

/// A humanoid that someone wears. One with no meshes is drawn as bones.
class Avatar {
public:
    /// Both must outlive it.
    Avatar(const Humanoid& humanoid, MeshLibrary& meshes);

    /// Sizes it to its wearer, and forgets the past.
    void fit(const Proportions& wearer);

    [[nodiscard]] Retarget& retarget() { return retarget_; }
    [[nodiscard]] const Retarget& retarget() const { return retarget_; }

    /// Poses it and the copy that first-person cameras see, swings its springs and blinks. Allocates nothing.
    void step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers, double seconds);

    /// The next step does not follow on from the last, as after a recentre.
    void skip_motion() { motion_.skip_motion(); }

    /// `cameras` see all of it. `first_person` ones, such as the wearer's eyes, see it without its head, but
    /// for the parts that a VRM marks otherwise.
    void draw(unsigned cameras, unsigned first_person, DrawList& list) const;

    /// Draws a whole copy at `place`, posed by another Retarget of the same humanoid. Its springs and its face are
    /// at rest.
    void draw_copy(const Retarget& posed, const glm::dmat4& place, DrawList& list) const;

private:
    /// Fills `frames_`, and gives the frame of meshes that no joint carries.
    glm::dmat4 find_frames(const Retarget& posed) const;
    /// The same, with the constraints applied.
    glm::dmat4 find_constrained_frames(const Retarget& posed) const;
    void repeat_frames() const;
    [[nodiscard]] std::span<glm::dmat4> joint_frames() const { return std::span(frames_).first(resting_.size()); }

    const Humanoid& humanoid_;
    int hips_;
    int head_;
    scenery::ModelView view_;
    Retarget retarget_;
    Retarget first_person_;
    SecondaryMotion motion_;
    std::vector<glm::dmat4> resting_; ///< Each joint's frame, in the figure's space.
    std::vector<bool> in_head_;
    /// Scratch. If any part always keeps its head, each joint has a second frame for it, after all the first ones.
    mutable std::vector<glm::dmat4> frames_;
};

} // namespace marionette::figure
