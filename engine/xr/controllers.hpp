#pragma once

#include "engine/input/input.hpp"
#include "engine/xr/interaction_profiles.hpp"
#include "engine/xr/session.hpp"

namespace marionette::xr {

/// What a hand's actions come from. `unknown` is a controller that is asleep or put down, or no input focus.
enum class Holding : std::uint8_t { unknown, controller, bare };

/// Both hands as OpenXR actions, bound for Touch, Index, Vive, WMR, the simple profile and bare hands.
class Controllers {
public:
    Controllers(const Runtime& runtime, const Session& session);

    /// Other actions may join the set until `attach`, which comes before the first `read`.
    [[nodiscard]] XrActionSet action_set() const { return set_.get(); }
    void attach();

    /// Updates `hands` for `time`. A pose that the runtime does not report keeps its value, and so does everything
    /// while another program has the input focus.
    std::array<Holding, 2> read(XrSpace world, XrTime time, std::array<HandInput, 2>& hands);

    void vibrate(const Haptics& pulses) const;

    /// As of the last `read`. Null if the hand has none.
    [[nodiscard]] const InteractionProfile* profile(std::size_t side) const { return hands_[side].profile; }

    /// Whether the hand's palm pose is the runtime's own, and not from our table.
    [[nodiscard]] bool has_own_palm(std::size_t side) const { return hands_[side].has_own_palm; }

private:
    enum Action : std::uint8_t {
        grip,
        aim,
        palm,
        trigger,
        squeeze,
        force,
        stick,
        primary,
        secondary,
        menu,
        haptic,
        action_count
    };

    struct Hand {
        XrPath path = XR_NULL_PATH;
        std::vector<Owned<XrSpace>> spaces; ///< By Action, for the three poses.
        const InteractionProfile* profile = nullptr;
        bool has_own_palm = false;
    };

    void create_actions();
    void suggest_bindings(const Runtime& runtime, const InteractionProfile& profile);
    [[nodiscard]] const InteractionProfile* current_profile(const Hand& hand) const;
    void read_palm(std::size_t side, XrTime time, HandInput& hand);
    void read_buttons(const Hand& hand, Buttons& buttons) const;

    XrSession session_;
    std::array<Hand, 2> hands_;
    Owned<XrActionSet> set_;
    std::array<XrAction, action_count> actions_{}; ///< The set owns them.
    std::vector<std::pair<XrPath, const InteractionProfile*>> suggested_;
};

} // namespace marionette::xr
