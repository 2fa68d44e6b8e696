#include "app/sandbox/figure/avatar.hpp"

#include "app/sandbox/figure/first_person.hpp"
#include "engine/formats/lookup.hpp"
#include "engine/platform/log.hpp"
#include "ik/model/primitives.hpp"
#include "ik/model/surface.hpp"
#include "ik/retarget/humanoid.hpp"
#include "ik/skeleton/rotation.hpp"

namespace marionette::figure {
namespace {

constexpr RetargetOptions own_view{.stretch = true, .shrink_hands = true};

/// A pointed limb from each joint to each child, for a file that is only a skeleton.
void give_bones_shape(Model& model, std::span<const glm::dmat4> frames) {
    constexpr glm::vec3 bone_colour{0.03F, 0.22F, 0.62F};
    for (int joint = 0; joint < model.skeleton.size(); ++joint) {
        const int parent = model.skeleton[joint].parent;
        if (parent == no_joint || model.skeleton[parent].kind == JointKind::fixed) {
            continue;
        }
        const Vec3 tip = glm::inverse(frames[parent]) * frames[joint][3];
        if (const double length = glm::length(tip); std::isnormal(length)) {
            const Transform along{.orientation = shortest_arc({0, 1, 0}, tip), .scale = length * Vec3{0.2, 1, 0.2}};
            model.parts.push_back({parent, ik::transformed(ik::bone_mesh(), matrix_of(along)), bone_colour});
        }
    }
}

bool keeps_head(const Part& part) {
    return part.first_person == FirstPerson::both || part.first_person == FirstPerson::first_person_only;
}

/// The parts that keep their head are bound to a second set of frames, in which it never shrinks.
scenery::ModelView view_of(const Model& model, MeshLibrary& meshes) {
    if (std::ranges::none_of(model.parts, keeps_head)) {
        return {model, meshes};
    }
    const auto rebound = std::make_shared<Model>(model);
    std::map<std::size_t, std::size_t> second_skins;
    for (Part& part : rebound->parts) {
        if (keeps_head(part) && part.skin) {
            const auto [second, is_new] = second_skins.emplace(*part.skin, rebound->skins.size());
            if (is_new) {
                for (Binding& binding : rebound->skins.emplace_back(model.skins[*part.skin])) {
                    binding.joint += model.skeleton.size();
                }
            }
            part.skin = second->second;
        } else if (keeps_head(part) && part.joint != no_joint) {
            part.joint += model.skeleton.size();
        }
    }
    return {std::shared_ptr<const Model>(rebound), meshes};
}

/// Those that follow the wearer.
std::vector<int> worn_joints(const BoneMap& bones) {
    std::vector<int> joints;
    for (const std::string& name : bone_names()) {
        if (const auto bone = bones.find(name); bone != bones.end()) {
            joints.push_back(bone->second);
        }
    }
    return joints;
}

} // namespace

Result<Humanoid> as_humanoid(Model model, Dressing dressing) {
    Result<RestingFigure> figure = find_figure(model);
    if (!figure) {
        return Error{figure.error().message + "; name each with --bone BONE=JOINT"};
    }
    if (dressing == Dressing::as_it_is) {
        return Humanoid{std::move(model), std::move(*figure)};
    }
    if (model.parts.empty()) {
        give_bones_shape(model, world_matrices(model.skeleton, rest_pose(model.skeleton)));
    }
    std::erase_if(model.parts, [&](const Part& part) { return ik::is_prop(model, figure->bones, part); });
    return Humanoid{std::move(model), std::move(*figure)};
}

Result<Humanoid> as_humanoid(Model model, const std::string& path, std::span<const std::string> bones,
                             Dressing dressing) {
    const Status named = formats::name_bones(model, bones);
    Result<Humanoid> humanoid = named ? as_humanoid(std::move(model), dressing) : named.error();
    if (!humanoid) {
        return Error{path + ": " + humanoid.error().message};
    }
    if (const auto guesses = ik::describe_guesses(humanoid->model.skeleton, humanoid->figure)) {
        platform::log_warning(path + ": " + *guesses);
    }
    return humanoid;
}

Avatar::Avatar(const Humanoid& humanoid, MeshLibrary& meshes)
    : humanoid_(humanoid), hips_(humanoid.figure.bones.at("hips")), head_(humanoid.figure.bones.at("head")),
      view_(view_of(humanoid.model, meshes)), retarget_(humanoid.model.skeleton, humanoid.figure, {}),
      first_person_(humanoid.model.skeleton, humanoid.figure, {}, own_view),
      motion_(humanoid.model, worn_joints(humanoid.figure.bones)),
      resting_(world_matrices(humanoid.model.skeleton, rest_pose(humanoid.model.skeleton))),
      frames_((std::ranges::any_of(humanoid.model.parts, keeps_head) ? 2 : 1) * resting_.size()) {
    for (int joint = 0; joint < std::ssize(resting_); ++joint) {
        resting_[joint] = glm::mat4_cast(humanoid.figure.upright) * resting_[joint];
        in_head_.push_back(joint == head_ || is_below(humanoid.model.skeleton, joint, head_));
    }
}

void Avatar::fit(const Proportions& wearer) {
    retarget_ = Retarget(humanoid_.model.skeleton, humanoid_.figure, wearer);
    first_person_ = Retarget(humanoid_.model.skeleton, humanoid_.figure, wearer, own_view);
    motion_.skip_motion();
}

void Avatar::step(const Rigid& head, const BodyPose& body, const std::array<FingerTurns, 2>& fingers, double seconds) {
    retarget_.step(head, body, fingers, seconds);
    first_person_.step(head, drawn_back(body, setback(head, body)), fingers, seconds);
    if (motion_.has_springs()) {
        find_frames(retarget_);
        motion_.step_springs(joint_frames(), retarget_.placement(), seconds);
    }
    motion_.step_face(seconds);
}

glm::dmat4 Avatar::find_frames(const Retarget& posed) const {
    for (int joint = 0; joint < std::ssize(resting_); ++joint) {
        frames_[joint] = posed.world_from_rest(joint) * resting_[joint];
    }
    return posed.world_from_rest(hips_) * glm::mat4_cast(humanoid_.figure.upright);
}

glm::dmat4 Avatar::find_constrained_frames(const Retarget& posed) const {
    const glm::dmat4 hips = find_frames(posed);
    if (!humanoid_.model.vrm.constraints.empty()) {
        motion_.constrain(joint_frames(), ik::rotation_of(hips));
    }
    return hips;
}

void Avatar::draw_copy(const Retarget& posed, const glm::dmat4& place, DrawList& list) const {
    const glm::dmat4 hips = find_constrained_frames(posed);
    repeat_frames();
    view_.draw(frames_, place, hips, {.skinning = Skinning::dual_quaternion}, list);
}

void Avatar::draw(unsigned cameras, unsigned first_person, DrawList& list) const {
    const auto pose = [&](const Retarget& posed) {
        const glm::dmat4 hips = find_constrained_frames(posed);
        motion_.swing(joint_frames());
        repeat_frames();
        return hips;
    };
    scenery::ModelLook look{
        .skinning = Skinning::dual_quaternion, .cameras = cameras, .morph_weights = motion_.morph_weights()};
    view_.draw(frames_, glm::dmat4(1), pose(retarget_), look, list);
    if (first_person == 0) {
        return;
    }
    const glm::dmat4 own_hips = pose(first_person_);
    // The head shrinks to a point at its own joint, which closes the neck.
    const glm::dvec4 nape = frames_[head_][3];
    for (std::size_t joint = 0; joint < in_head_.size(); ++joint) {
        if (in_head_[joint]) {
            frames_[joint] = {glm::dvec4(0), glm::dvec4(0), glm::dvec4(0), nape};
        }
    }
    look.cameras = first_person;
    look.first_person = true;
    view_.draw(frames_, glm::dmat4(1), own_hips, look, list);
}

void Avatar::repeat_frames() const {
    std::copy_n(frames_.begin(), frames_.size() - resting_.size(), frames_.begin() + std::ssize(resting_));
}

} // namespace marionette::figure
