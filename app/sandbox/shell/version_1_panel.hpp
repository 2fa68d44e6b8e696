#pragma once

#include "app/sandbox/scene.hpp"
#include "engine/formats/take/take.hpp"

namespace marionette::sandbox {

/// The frozen map from places on the panel to commands. A take of version 1 stores where the pointer was, not what it
/// did, so this holds that version's layout in plain numbers. It does not follow the real panel: never change it.
class Version1Panel {
public:
    explicit Version1Panel(const formats::RecordingSetup& setup) : setup_(setup) {}

    /// What one update of that panel did. `file` may be null.
    [[nodiscard]] std::vector<Command> update(const std::optional<glm::dvec2>& pointer, bool pressed,
                                              const Scene& scene, const OpenFile* file);

private:
    using Options = std::initializer_list<std::pair<std::string_view, CommandValue>>;

    void scene_rows(const std::string& scene);
    void view_rows(const std::string& scene);
    void clip_window(const Model& model);
    void joint_list();
    void scroll_joint_list(float content_height);
    void joint_sliders(const Joint& joint, float width);

    /// These place a control at the cursor and move the cursor past it.
    bool clicked(float width);
    std::optional<float> dragged(float width);
    void button(std::string_view text, const char* name, float width = 0);
    void checkbox(std::string_view text, const char* name, float gap);
    /// Each of these also ends its row.
    void choice(const char* name, Options options, float x = 396);
    void next_row(float x);

    void send_if_changed(const char* name, CommandValue value);
    [[nodiscard]] float text_width(std::string_view text) const;
    [[nodiscard]] float wrapped_height(std::string_view text) const;

    formats::RecordingSetup setup_;
    const Scene* scene_ = nullptr; ///< Of this update; null until the first with a pointer.
    std::vector<Command> sent_;
    glm::vec2 pointer_{0};
    bool pressed_ = false;
    bool was_pressed_ = false;
    bool reachable_ = true; ///< Whether the controls that are being placed can be clicked.
    glm::vec2 cursor_{0};
    int control_ = 0; ///< Counts the controls of this update.
    int held_ = 0;    ///< The one that the press began on.
    bool fault_menu_open_ = false;
    float scroll_ = 0;
    std::optional<float> scroll_grip_; ///< While the scroll bar is held: how far the pointer is from its grip's middle.
    std::optional<int> scrolled_to_;   ///< A joint.
};

} // namespace marionette::sandbox
