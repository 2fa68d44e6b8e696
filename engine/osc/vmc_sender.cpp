#include "engine/osc/vmc_sender.hpp"

#include "engine/platform/log.hpp"
#include "ik/body/hand_fit.hpp"
#include "ik/body/sides.hpp"

#include <fmt/format.h>
#include <lo/lo.h>

#include <charconv>

namespace marionette::osc {
namespace {

/// Its messages are its own once they are added.
using Bundle = std::unique_ptr<void, void (*)(lo_bundle)>;

/// Unity's axes are ours with Z reversed, which also turns a figure that faces -Z to face +Z, as Unity's do.
void add_pose(const Bundle& bundle, const char* address, const std::string& name, const Rigid& pose) {
    lo_message message = lo_message_new();
    lo_message_add_string(message, name.c_str());
    const auto& [at, turn] = pose;
    for (const double number : {at.x, at.y, -at.z, -turn.x, -turn.y, turn.z, turn.w}) {
        lo_message_add_float(message, static_cast<float>(number));
    }
    lo_bundle_add_message(bundle.get(), address, message);
}

void add_bone(const Bundle& bundle, const std::string& name, const Rigid& local) {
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

void add_fingers(const Bundle& bundle, std::size_t side, const FingerTurns& fingers) {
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
    Bundle bundle(lo_bundle_new({0, 1}), lo_bundle_free_recursive); // That time tag means "at once".
    add_pose(bundle, "/VMC/Ext/Root/Pos", "root", {});
    for (std::size_t joint = 0; joint < joints.size(); ++joint) {
        const std::optional<BodyJoint> parent = parent_of(static_cast<BodyJoint>(joint));
        std::string name(body_joint_names[joint]);
        name.front() = static_cast<char>(std::toupper(name.front())); // As in Unity's HumanBodyBones.
        add_bone(bundle, name, parent ? inverse(joints[*parent]) * joints[joint] : joints[joint]);
    }
    add_fingers(bundle, 0, fingers[0]);
    add_fingers(bundle, 1, fingers[1]);
    lo_message loaded = lo_message_new();
    lo_message_add_int32(loaded, 1);
    lo_bundle_add_message(bundle.get(), "/VMC/Ext/OK", loaded);
    lo_message clock = lo_message_new();
    lo_message_add_float(clock, static_cast<float>(time));
    lo_bundle_add_message(bundle.get(), "/VMC/Ext/T", clock);
    return bundle;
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
    : name_(fmt::format("{}:{}", destination.host, destination.port)),
      address_(lo_address_new(destination.host.c_str(), destination.port.c_str()), lo_address_free),
      may_drop_(may_drop) {
    // This says that no figure is loaded yet, and has the host looked up before the first frame.
    const std::unique_ptr<void, void (*)(lo_message)> waiting(lo_message_new(), lo_message_free);
    lo_message_add_int32(waiting.get(), 0);
    if (lo_send_message(address_.get(), "/VMC/Ext/OK", waiting.get()) < 0) {
        throw Failure(fmt::format("--vmc {}: cannot send to it: {}", name_, lo_address_errstr(address_.get())));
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
        if (lo_send_bundle(address_.get(), frame_bundle(time, joints, fingers).get()) < 0 &&
            !std::exchange(has_warned_, true)) {
            platform::log_warning(
                fmt::format("--vmc {}: cannot send to it: {}", name_, lo_address_errstr(address_.get())));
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
