#pragma once

#include "engine/input/input.hpp"
#include "engine/xr/session.hpp"

namespace marionette::xr {

/// Both controllers as OpenXR actions, bound for Touch, Index, Vive, WMR and the simple profile.
class Controllers {
public:
    Controllers(const Runtime& runtime, const Session& session);

    /// Updates `hands` for `time`. Anything that the runtime does not report keeps its value.
    void read(XrSpace world, XrTime time, std::array<HandInput, 2>& hands) const;

    void vibrate(const Haptics& pulses) const;

private:
    enum Action : std::uint8_t { grip, aim, trigger, squeeze, stick, primary, secondary, menu, haptic, action_count };

    void create_actions();
    void suggest_bindings(XrInstance instance) const;
    void read_buttons(std::size_t side, Buttons& buttons) const;

    XrSession session_;
    std::array<XrPath, 2> hand_paths_;
    Owned<XrActionSet> set_;
    std::array<XrAction, action_count> actions_{}; ///< The set owns them.
    std::vector<Owned<XrSpace>> grip_spaces_;
    std::vector<Owned<XrSpace>> aim_spaces_;
};

} // namespace marionette::xr
