#include "engine/formats/io/text_file.hpp"
#include "tests/engine/simulator/client.hpp"

#include <fmt/format.h>

#include <optional>

namespace marionette {
namespace {

using Steps = std::vector<std::string>;

struct DpadRun {
    const char* profile = touch_profile;
    std::string input = "thumbstick";
    std::optional<XrInteractionProfileDpadBindingEXT> settings; ///< Its binding and set are filled in.
    std::map<std::string, std::string> variables;
};

constexpr XrInteractionProfileDpadBindingEXT defaults{XR_TYPE_INTERACTION_PROFILE_DPAD_BINDING_EXT,
                                                      nullptr,
                                                      XR_NULL_PATH,
                                                      XR_NULL_HANDLE,
                                                      0.5F,
                                                      0.4F,
                                                      0.5F,
                                                      1.5708F,
                                                      XR_FALSE};

/// For each step, which has the left hand's keys of a take, the first letters of the directions that are on.
Steps directions_in(DpadRun run, const Steps& steps) {
    std::string take = R"({"rate": 1})";
    for (std::size_t step = 0; step < steps.size(); ++step) {
        take += fmt::format("\n{{\"t\": {}, \"left\": {{{}}}}}", step, steps[step]);
    }
    Client client({take + "\n{\"t\": 100}",
                   run.variables,
                   {XR_MND_HEADLESS_EXTENSION_NAME, XR_KHR_BINDING_MODIFICATION_EXTENSION_NAME,
                    XR_EXT_DPAD_BINDING_EXTENSION_NAME},
                   has_recent_validation()});
    Steps names{"up", "down", "left", "right"};
    if (run.input == "trackpad") {
        names.emplace_back("center");
    }
    Client::Bindings bindings;
    for (const std::string& name : names) {
        bindings.emplace_back(client.add_action(XR_ACTION_TYPE_FLOAT_INPUT),
                              fmt::format("left/input/{}/dpad_{}", run.input, name));
    }
    XrInteractionProfileDpadBindingEXT settings = run.settings.value_or(defaults);
    settings.binding = client.path("/user/hand/left/input/" + run.input);
    settings.actionSet = client.action_sets.back();
    const auto* header = reinterpret_cast<const XrBindingModificationBaseHeaderKHR*>(&settings);
    const XrBindingModificationsKHR modifications{XR_TYPE_BINDING_MODIFICATIONS_KHR, nullptr, 1, &header};
    ok(client.suggest(run.profile, bindings, run.settings ? &modifications : nullptr));
    client.start();
    Steps found(steps.size());
    for (std::string& on : found) {
        ok(client.run_frame());
        for (std::size_t i = 0; i < names.size(); ++i) {
            on += level_of(client, bindings[i].first).currentState == 1 ? names[i].substr(0, 1) : "";
        }
    }
    return found;
}

} // namespace

TEST_CASE("a thumbstick is a d-pad of four right-angled wedges, outside half its travel") {
    CHECK(directions_in({}, {R"("stick": [0, 0.49])", R"("stick": [0, 0.5])", R"("stick": [0.6, 0.5])",
                             R"("stick": [-0.6, -0.5])", R"("stick": [-0.5, -0.6])", R"("stick": [-1, 0])"}) ==
          Steps{"", "u", "r", "l", "d", "l"});
    CHECK(directions_in({}, {R"("stick": [0.7, 0.7])"}).front().size() == 1);
}

TEST_CASE("a trackpad is a d-pad only while it is clicked, and has a centre") {
    CHECK(directions_in({"/interaction_profiles/htc/vive_controller", "trackpad"},
                        {R"("stick": [0, 1])", R"("primary": true)", R"("stick": [0, 0.2])", R"("primary": false)"}) ==
          Steps{"", "u", "c", ""});
}

TEST_CASE("a d-pad's wedges may overlap, or stick until the thumb comes back to the centre") {
    XrInteractionProfileDpadBindingEXT settings = defaults;
    settings.wedgeAngle = 2.356F;
    CHECK(directions_in({.settings = settings}, {R"("stick": [0.7, 0.7])", R"("stick": [0.9, 0.2])"}) ==
          Steps{"ur", "r"});
    settings = defaults;
    settings.isSticky = XR_TRUE;
    CHECK(directions_in({.settings = settings}, {R"("stick": [0, 1])", R"("stick": [0, -1])", R"("stick": [0, 0])",
                                                 R"("stick": [0, -1])"}) == Steps{"u", "u", "", "d"});
}

TEST_CASE("a d-pad gives its pulse once, when a direction comes on") {
    const ScratchFile log("");
    const XrHapticVibration tick{XR_TYPE_HAPTIC_VIBRATION, nullptr, 10'000'000, 100, 0.25F};
    XrInteractionProfileDpadBindingEXT settings = defaults;
    settings.onHaptic = reinterpret_cast<const XrHapticBaseHeader*>(&tick);
    directions_in({.settings = settings, .variables = {{protocol::simulator_variable::log, log.path().string()}}},
                  {"", R"("stick": [0, 1])", "", R"("stick": [0, 0])"});
    const std::string lines = formats::read_text_file(log.path()).or_throw();
    CHECK_THAT(lines, mentions(R"({"t": 1, "type": "haptic", "hand": "left", "action": "1", "amplitude": 0.25)"));
    CHECK(lines.find("haptic") == lines.rfind("haptic"));
}

} // namespace marionette
