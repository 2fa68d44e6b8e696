#include "app/game/posture.hpp"

#include "ik/body/torso.hpp"

namespace marionette::game {
namespace {

constexpr std::array parts{&Posture::head, &Posture::sword, &Posture::off_hand, &Posture::chest, &Posture::hips};

} // namespace

Posture upright_posture(const Rigid& head, const Rigid& sword, const Rigid& off_hand) {
    constexpr Vec3 hips_in_chest{0, -0.5, 0};
    const Rigid chest{ik::chest_under(head), ik::levelled(head.orientation)};
    return {head, sword, off_hand, chest, chest * Rigid{hips_in_chest}};
}

Posture moved(const Rigid& new_from_old, Posture posture) {
    for (const auto part : parts) {
        posture.*part = new_from_old * posture.*part;
    }
    if (posture.feet) {
        posture.feet = {new_from_old * (*posture.feet)[0], new_from_old * (*posture.feet)[1]};
    }
    return posture;
}

Posture interpolate(const Posture& from, const Posture& to, double share) {
    Posture between = to;
    for (const auto part : parts) {
        between.*part = blend(from.*part, to.*part, share);
    }
    if (from.feet && to.feet) {
        between.feet = {blend((*from.feet)[0], (*to.feet)[0], share), blend((*from.feet)[1], (*to.feet)[1], share)};
    }
    return between;
}

} // namespace marionette::game
