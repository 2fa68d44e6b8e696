#include "app/sandbox/scenes/check/check.hpp"

#include "app/sandbox/controls.hpp"
#include "app/sandbox/scenes/check/steps.hpp"

#include <algorithm>

namespace marionette::sandbox::check {
namespace {

constexpr double touch_s = 0.3; // So that a hand that passes through does not answer.
constexpr std::array<Vec3, 2> choice_places{{{-0.13, -0.13, -0.5}, {0.13, -0.13, -0.5}}}; // From the eyes.
constexpr std::array<glm::vec3, 2> choice_colours{{{0.75F, 0.13F, 0.1F}, {0.13F, 0.6F, 0.2F}}};
constexpr Vec3 handle_size{0.034, 0.038, 0.125};
constexpr glm::vec3 handle_colour{0.05F, 0.05F, 0.06F};
constexpr glm::vec3 aim_colour{1.0F, 0.72F, 0.28F};
constexpr Rect table_area{{0, charts_top}, {360, 150}};

/// As people know them, in the order of `control_names`.
constexpr std::array<const char*, control_names.size()> control_titles{"Trigger",         "Grip",   "Stick",
                                                                       "A, X, pad click", "B or Y", "Menu"};

class CheckScene final : public Scene {
public:
    CheckScene(const SceneSetup& setup, std::shared_ptr<Findings> findings)
        : eyes_(setup.eyes), findings_(std::move(findings)), steps_(*findings_) {}

    void step(const SceneStep& step, Feedback& feedback) override {
        hands_ = step.input.hands;
        steps_.advance(step.input, touch_choices(step.dt), step.dt, feedback.haptics);
    }

    void draw(const scenery::Shapes& shapes, DrawList& list) const override {
        // First, or the clear margin of a nearer sign would cut a hole in it.
        if (steps_.current() == Step::buttons) {
            list.items.push_back(canvas_sheet(shapes, eyes_ * Rigid{{0, 0.05, -0.8}}, 0.62, table_area));
        }
        for (std::size_t choice = 0; choice < choice_places.size(); ++choice) {
            if (!steps_.text().choices[choice].empty()) {
                const Rigid place = eyes_ * Rigid{choice_places[choice]};
                const double swell = 1 + 0.4 * seconds_touched_[choice] / touch_s;
                list.items.push_back(shapes.ball(place.position, 0.06 * swell, choice_colours[choice]));
                list.items.push_back(canvas_sheet(shapes, place * Rigid{{0, 0.065, 0}}, 0.16, label_area(choice)));
            }
        }
        for (const std::size_t side : both_sides) {
            if (hands_[side].tracked && !steps_.bare_hands()[side]) {
                draw_controller(hands_[side], shapes, list);
            }
        }
    }

    void lay_out(Controls& controls) const override {
        for (std::size_t choice = 0; choice < choice_places.size(); ++choice) {
            if (const std::string_view text = steps_.text().choices[choice]; !text.empty()) {
                draw_sign(label_area(choice), text, ImGui::GetColorU32(ImGuiCol_Text), /*snug=*/true);
            }
        }
        if (steps_.current() == Step::buttons) {
            controls.charts([&] { lay_out_table(); }, {table_area.size.x, table_area.size.y});
        }
    }

    void move(const Rigid& new_from_old) override { eyes_ = new_from_old * eyes_; }

    [[nodiscard]] SceneStatus status() const override { return {.prompt = steps_.prompt()}; }

    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& /*events*/) const override {
        line.push_back({"check", steps_.text().name});
    }

private:
    /// True for yes. After an answer, both hands must leave before the next.
    std::optional<bool> touch_choices(double dt) {
        std::optional<bool> chosen;
        bool any_is_touched = false;
        for (std::size_t choice = 0; choice < choice_places.size(); ++choice) {
            const bool touched = std::ranges::any_of(hands_, [&](const HandInput& hand) {
                return hand.tracked && glm::distance(hand.grip.position, eyes_ * choice_places[choice]) < grab_radius;
            });
            any_is_touched = any_is_touched || touched;
            const bool counts = touched && !must_leave_ && !steps_.text().choices[choice].empty();
            seconds_touched_[choice] = counts ? seconds_touched_[choice] + dt : 0;
            chosen = seconds_touched_[choice] > touch_s ? choice == 1 : chosen;
        }
        must_leave_ = any_is_touched && (must_leave_ || chosen);
        return chosen;
    }

    /// A stand-in: a handle along the grip's Z axis, and a short ray along the aim.
    static void draw_controller(const HandInput& hand, const scenery::Shapes& shapes, DrawList& list) {
        DrawItem& handle = list.items.emplace_back(shapes.ball({}, 1, handle_colour));
        handle.world_from_mesh =
            glm::mat4(matrix_of({hand.grip.position, hand.grip.orientation, handle_size})) * handle.world_from_mesh;
        list.items.push_back(shapes.line(hand.aim.position, hand.aim * Vec3{0, 0, -0.2}, 0.002, aim_colour));
    }

    void lay_out_table() const {
        const ImVec4 pressed_colour{0.35F, 0.9F, 0.45F, 1};
        constexpr float column_width = 180;
        for (std::size_t control = 0; control < control_titles.size(); ++control) {
            for (const std::size_t side : both_sides) {
                const bool bare = steps_.bare_hands()[side];
                if (bare && control > 0) {
                    continue; // It has only the pinch, which counts as the trigger.
                }
                const bool pressed = findings_->pressed[side][control];
                ImGui::SetCursorPos(
                    {12 + column_width * static_cast<float>(side), 8 + 22 * static_cast<float>(control)});
                ImGui::TextColored(pressed ? pressed_colour : ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled), "%s%s",
                                   bare ? "Pinch" : control_titles[control], pressed ? ": ok" : "");
            }
        }
    }

    Rigid eyes_;
    std::shared_ptr<Findings> findings_;
    Steps steps_;
    std::array<HandInput, 2> hands_;
    std::array<double, 2> seconds_touched_{};
    bool must_leave_ = true;
};

} // namespace

std::unique_ptr<Scene> open(const SceneSetup& setup, std::shared_ptr<Findings> findings) {
    return std::make_unique<CheckScene>(setup, std::move(findings));
}

} // namespace marionette::sandbox::check
