#include "app/sandbox/figure/fencer_model.hpp"

#include "app/sandbox/figure/loft.hpp"
#include "ik/retarget/humanoid.hpp"

namespace marionette::figure {
namespace {

enum Surface : std::uint8_t { jacket, breeches, leather, brass, steel, gauze, linen };
constexpr std::array<glm::vec3, 7> colours{{{0.42F, 0.025F, 0.035F},
                                            {0.045F, 0.05F, 0.075F},
                                            {0.11F, 0.055F, 0.028F},
                                            {0.78F, 0.52F, 0.14F},
                                            {0.5F, 0.53F, 0.58F},
                                            {0.012F, 0.013F, 0.018F},
                                            {0.8F, 0.77F, 0.68F}}};

class FencerBuilder {
public:
    FencerBuilder() {
        for (const glm::vec3& colour : colours) {
            model_.parts.push_back({.colour = colour, .skin = 0});
        }
        hips_ = add_joint("hips", no_joint, {0, 0.96, 0});
        const int spine = add_joint("spine", hips_, {0, 1.1, 0});
        chest_ = add_joint("chest", spine, {0, 1.26, 0});
        const int neck = add_joint("neck", chest_, {0, 1.48, 0});
        add_trunk(spine, neck);
        add_head(neck, add_joint("head", neck, {0, 1.55, 0}));
        for (std::size_t side = 0; side < 2; ++side) {
            add_arm(side);
            add_leg(side);
        }
    }

    Model finish() && {
        model_.skeleton = Skeleton(joints_);
        model_.skins = {skin_at(world_matrices(model_.skeleton, rest_pose(model_.skeleton)))};
        return std::move(model_);
    }

private:
    int add_joint(const std::string& name, int parent, const Vec3& place) {
        const Vec3 from = parent == no_joint ? Vec3(0) : places_[parent].position;
        joints_.push_back(
            {.name = name, .parent = parent, .kind = JointKind::ball, .origin = {.position = place - from}});
        places_.push_back({.position = place});
        return model_.humanoid[name] = static_cast<int>(joints_.size()) - 1;
    }

    void tube(Surface surface, std::initializer_list<Ring> rings, int sides = 14) {
        add_tube(model_.parts[surface], {rings.begin(), rings.size()}, sides);
    }

    void ball(Surface surface, const glm::vec3& centre, const glm::vec3& radii, int joint) {
        add_ellipsoid(model_.parts[surface], centre, radii, joint);
    }

    void add_trunk(int spine, int neck) {
        tube(jacket,
             {{{0, 0.92, 0}, {0.16, 0.11}, hips_},
              {{0, 0.91, 0}, {0.19, 0.135}, hips_},
              {{0, 0.97, 0}, {0.172, 0.122}, hips_},
              {{0, 1.03, 0}, {0.148, 0.106}, hips_, spine, 0.4F},
              {{0, 1.12, -0.003}, {0.15, 0.11}, spine},
              {{0, 1.22, -0.008}, {0.166, 0.122}, spine, chest_, 0.6F},
              {{0, 1.32, -0.01}, {0.18, 0.126}, chest_},
              {{0, 1.4, -0.002}, {0.186, 0.108}, chest_},
              {{0, 1.455, 0.004}, {0.165, 0.082}, chest_},
              {{0, 1.495, 0.006}, {0.07, 0.06}, chest_}},
             22);
        ball(breeches, {0, 0.9, 0}, {0.165, 0.11, 0.112}, hips_);
        tube(brass, {{{0, 0.902, 0}, {0.193, 0.138}, hips_}, {{0, 0.92, 0}, {0.191, 0.136}, hips_}}, 22);
        tube(leather,
             {{{0, 1.0, 0}, {0.15, 0.108}, hips_, spine, 0.3F},
              {{0, 1.004, 0}, {0.162, 0.118}, hips_, spine, 0.3F},
              {{0, 1.052, 0}, {0.155, 0.114}, hips_, spine, 0.55F},
              {{0, 1.056, 0}, {0.145, 0.104}, hips_, spine, 0.55F}},
             22);
        ball(brass, {0, 1.028, -0.116}, {0.032, 0.028, 0.01}, hips_);
        for (const glm::vec2 button : {glm::vec2{1.12, -0.112}, {1.19, -0.124}, {1.26, -0.132}, {1.33, -0.133}}) {
            ball(brass, {0, button.x, button.y}, {0.011, 0.011, 0.007}, button.x < 1.2F ? spine : chest_);
        }
        tube(linen, {{{0, 1.44, -0.012}, {0.115, 0.098}, chest_},
                     {{0, 1.475, -0.004}, {0.098, 0.084}, chest_},
                     {{0, 1.51, 0}, {0.068, 0.068}, chest_, neck, 0.7F},
                     {{0, 1.56, -0.004}, {0.066, 0.07}, neck}});
    }

    void add_head(int neck, int head) {
        ball(steel, {0, 1.635, -0.005}, {0.094, 0.115, 0.108}, head);
        ball(gauze, {0, 1.622, -0.05}, {0.078, 0.096, 0.082}, head);
        ball(brass, {0, 1.622, -0.056}, {0.088, 0.106, 0.03}, head);
        ball(jacket, {0, 1.68, 0.025}, {0.014, 0.095, 0.125}, head);
        ball(linen, {0, 1.525, -0.05}, {0.06, 0.05, 0.045}, neck);
        for (const float x : {-0.028F, 0.028F}) {
            ball(linen, {x, 1.643, -0.122}, {0.017, 0.005, 0.006}, head);
        }
    }

    void add_arm(std::size_t side) {
        const float out = side == 0 ? -1 : 1;
        const float x = 0.185F * out;
        const int collar = add_joint(ik::bone_name(side, "Shoulder"), chest_, {0.02 * out, 1.425, 0});
        const int upper = add_joint(ik::bone_name(side, "UpperArm"), collar, {x, 1.425, 0});
        const int lower = add_joint(ik::bone_name(side, "LowerArm"), upper, {x, 1.12, 0});
        const int hand = add_joint(ik::bone_name(side, "Hand"), lower, {x, 0.865, 0});
        ball(steel, {x + 0.004F * out, 1.412, 0}, {0.076, 0.078, 0.078}, upper);
        tube(brass, {{{x + 0.004F * out, 1.362, 0}, {0.068, 0.07}, upper},
                     {{x + 0.004F * out, 1.378, 0}, {0.073, 0.075}, upper}});
        ball(jacket, {0.13F * out, 1.415, 0}, {0.075, 0.062, 0.075}, collar);
        tube(jacket, {{{x, 0.92, 0}, {0.033, 0.033}, lower},
                      {{x, 1.04, 0}, {0.045, 0.046}, lower},
                      {{x, 1.09, 0}, {0.046, 0.047}, lower, upper, 0.2F},
                      {{x, 1.12, 0}, {0.047, 0.048}, lower, upper, 0.5F},
                      {{x, 1.16, 0}, {0.048, 0.05}, lower, upper, 0.85F},
                      {{x, 1.27, 0}, {0.057, 0.06}, upper},
                      {{x, 1.4, 0}, {0.058, 0.06}, upper}});
        tube(leather, {{{x, 0.835, 0}, {0.026, 0.034}, hand},
                       {{x, 0.868, 0}, {0.028, 0.032}, hand, lower, 0.5F},
                       {{x, 0.9, 0}, {0.036, 0.038}, lower},
                       {{x, 1.0, 0}, {0.054, 0.056}, lower},
                       {{x, 0.995, 0}, {0.04, 0.04}, lower}});
        ball(leather, {x - 0.006F * out, 0.808, 0}, {0.026, 0.052, 0.046}, hand);
        for (const float z : {-0.033F, -0.011F, 0.011F, 0.033F}) {
            ball(leather, {x - 0.03F * out, 0.776, z}, {0.036, 0.03, 0.014}, hand);
        }
        ball(leather, {x - 0.036F * out, 0.806, -0.04}, {0.022, 0.034, 0.015}, hand);
    }

    void add_leg(std::size_t side) {
        const float x = side == 0 ? -0.092F : 0.092F;
        const float foot_x = 1.9F * x;
        const auto at = [&](float y) { return glm::vec3{glm::mix(foot_x, x, (y - 0.08F) / 0.84F), y, 0}; };
        const int thigh = add_joint(ik::bone_name(side, "UpperLeg"), hips_, at(0.92F));
        const int shin = add_joint(ik::bone_name(side, "LowerLeg"), thigh, at(0.5F));
        const int foot = add_joint(ik::bone_name(side, "Foot"), shin, at(0.08F));
        tube(breeches, {{at(0.38F), {0.05, 0.052}, shin},
                        {at(0.46F), {0.056, 0.06}, shin, thigh, 0.2F},
                        {at(0.5F), {0.06, 0.064}, shin, thigh, 0.5F},
                        {at(0.55F), {0.066, 0.07}, shin, thigh, 0.85F},
                        {at(0.68F), {0.082, 0.088}, thigh},
                        {at(0.82F), {0.086, 0.094}, thigh, hips_, 0.15F},
                        {at(0.93F), {0.07, 0.085}, thigh, hips_, 0.7F}});
        tube(leather, {{{foot_x, 0, -0.05}, {0.046, 0.128}, foot},
                       {{foot_x, 0.025, -0.05}, {0.05, 0.132}, foot},
                       {{foot_x, 0.058, -0.038}, {0.046, 0.112}, foot},
                       {{foot_x, 0.095, -0.004}, {0.042, 0.062}, foot, shin, 0.3F},
                       {at(0.15F), {0.04, 0.046}, shin},
                       {at(0.3F), {0.056, 0.061}, shin},
                       {at(0.37F), {0.056, 0.06}, shin},
                       {at(0.375F), {0.066, 0.07}, shin},
                       {at(0.44F), {0.07, 0.075}, shin},
                       {at(0.435F), {0.05, 0.052}, shin}});
    }

    Model model_;
    std::vector<Joint> joints_;
    std::vector<Transform> places_;
    int hips_ = no_joint;
    int chest_ = no_joint;
};

} // namespace

Model fencer_model() {
    return FencerBuilder().finish();
}

} // namespace marionette::figure
