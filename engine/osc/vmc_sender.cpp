#include "engine/osc/vmc_sender.hpp"

#include "engine/osc/packet.hpp"
#include "engine/platform/log.hpp"
#include "ik/body/hand_fit.hpp"
#include "ik/body/sides.hpp"

#include <fmt/format.h>

#include <charconv>

namespace marionette::osc {
namespace {

/// Unity's axes are ours with Z reversed, which also turns a figure that faces -Z to face +Z, as Unity's do.
void add_pose(Bundle& bundle, const char* address, const std::string& name, const Rigid& pose) {
    const glm::vec3 at = pose.position;
    const glm::quat turn = pose.orientation;
    bundle.add(address, {name, at.x, at.y, -at.z, -turn.x, -turn.y, turn.z, turn.w});
}

void add_bone(Bundle& bundle, const std::string& name, const Rigid& local) {
    add_pose(bundle, "/VMC/Ext/Bone/Pos", name, local);
}

/// From its parent to a joint of an average right hand in a T-pose.
Vec3 finger_offset(std::size_t digit, std::size_t bone) {
    constexpr std::array<Vec3, 5> knuckles{
        {{0.016, -0.006, -0.017}, {0.086, 0, -0.026}, {0.088, 0, -0.006}, {0.083, 0, 0.013}, {0.074, 0, 0.03}}};
    constexpr std::array lengths{0.042, 0.026};
    return bone == 0 ? knuckles[digit]
                     : lengths[bone - 1] * (digit == 0 ? glm::normalize(Vec3{1, 0, -1}) : Vec3{1, 0, 0});
}

ik::HandFit average_hand() {
    ik::RestingHand hand;
    for (std::size_t digit = 0; digit < hand.size(); ++digit) {
        Vec3 place{0};
        for (std::size_t bone = 0; bone < hand[digit].joints.size(); ++bone) {
            place += finger_offset(digit, bone);
            hand[digit].joints[bone] = ik::hanging_from_t_pose(1) * place;
        }
    }
    return ik::HandFit(hand);
}

void add_fingers(Bundle& bundle, std::size_t side, const FingerTurns& fingers) {
    constexpr std::array digits{"Thumb", "Index", "Middle", "Ring", "Little"};
    constexpr std::array bones{"Proximal", "Intermediate", "Distal"};
    static const ik::HandFit hand = average_hand();
    const FingerTurns turns = hand.turns_from_rest(fingers);
    const Quat hanging = ik::hanging_from_t_pose(1);
    for (std::size_t digit = 0; digit < digits.size(); ++digit) {
        for (std::size_t bone = 0; bone < bones.size(); ++bone) {
            const Quat turn = bone == 0 ? turns[digit][0] : glm::conjugate(turns[digit][bone - 1]) * turns[digit][bone];
            const Rigid local{finger_offset(digit, bone), glm::conjugate(hanging) * turn * hanging};
            add_bone(bundle, fmt::format("{}{}{}", side == 0 ? "Left" : "Right", digits[digit], bones[bone]),
                     ik::as_right(side, local));
        }
    }
}

Bundle frame_bundle(double time, const BodyJoints& joints, const std::array<FingerTurns, 2>& fingers) {
    Bundle bundle;
    add_pose(bundle, "/VMC/Ext/Root/Pos", "root", {});
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const std::optional<BodyJoint> parent = parent_of(static_cast<BodyJoint>(joint));
        std::string name(body_joint_names[joint]);
        name.front() = static_cast<char>(std::toupper(name.front())); // As in Unity's HumanBodyBones.
        add_bone(bundle, name, parent ? inverse(joints[*parent]) * joints[joint] : joints[joint]);
    }
    add_fingers(bundle, 0, fingers[0]);
    add_fingers(bundle, 1, fingers[1]);
    bundle.add("/VMC/Ext/OK", {1});
    bundle.add("/VMC/Ext/T", {static_cast<float>(time)});
    return bundle;
}

std::string cannot_send(const std::string& name, std::string_view cause) {
    return fmt::format("--vmc {}: cannot send to it: {}", name, cause);
}

} // namespace

Result<Destination> parse_destination(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    const std::string_view port = colon == std::string_view::npos ? "" : text.substr(colon + 1);
    std::uint16_t number = 0;
    if (std::from_chars(port.data(), port.data() + port.size(), number).ptr != port.data() + port.size() ||
        number == 0 || colon == 0) {
        return Error{fmt::format("'{}' is not HOST:PORT, such as localhost:39539", text)};
    }
    if (text.find(':') != colon) {
        return Error{fmt::format("'{}' looks like an IPv6 address; give a host's name or its IPv4 address", text)};
    }
    return Destination{std::string(text.substr(0, colon)), std::to_string(number)};
}

VmcSender::VmcSender(const Destination& destination, bool may_drop)
    : name_(fmt::format("{}:{}", destination.host, destination.port)), may_drop_(may_drop) {
    try {
        socket_.emplace(destination.host, destination.port, /*may_wait=*/true);
        socket_->send(message("/VMC/Ext/OK", {0})).or_throw(); // No figure is loaded yet.
    } catch (const Failure& cause) {
        throw Failure(cannot_send(name_, cause.what()));
    }
}

void VmcSender::send(double time, const BodyJoints& joints, const std::array<FingerTurns, 2>& fingers) {
    if (sending_.valid() && !jobs::is_ready(sending_)) {
        if (may_drop_) {
            ++dropped_;
            return;
        }
        sending_.wait();
    }
    sending_ = worker_.submit([this, time, joints, fingers] {
        const Status sent = socket_->send(frame_bundle(time, joints, fingers).bytes());
        if (!sent && !std::exchange(has_warned_, true)) {
            platform::log_warning(cannot_send(name_, sent.error().message));
        }
    });
}

void VmcSender::finish() {
    worker_.wait();
    if (dropped_ > 0) {
        platform::log_warning(fmt::format("--vmc {} fell behind, so {} frames were dropped", name_, dropped_));
    }
}

} // namespace marionette::osc
