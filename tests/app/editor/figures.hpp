// Figures for the tests of editing, and where their joints are.
#pragma once

#include "app/editor/document/skeleton_edits.hpp"
#include "tests/support/catch.hpp"

#include <marionette/model.hpp>

namespace marionette::editor {

inline const NewLink hinged{Vec3{0, 0, 1}};

inline Document example(const char* name) {
    return document_of(load_model(std::filesystem::path(ASSETS_DIR) / name).or_throw());
}

inline int joint(const Document& document, std::string_view name) {
    return document.skeleton().find(name).value();
}

/// In the pose that is shown.
inline Vec3 place(const Document& document, std::string_view name) {
    return world_matrices(document.skeleton(), document.pose)[joint(document, name)][3];
}

inline void check_near(const Vec3& found, const Vec3& wanted, double tolerance = 1e-9) {
    CAPTURE(found.x, found.y, found.z, wanted.x, wanted.y, wanted.z);
    CHECK(glm::distance(found, wanted) <= tolerance);
}

inline void rename(Document& document, int index, const std::string& name) {
    Joint renamed = document.skeleton()[index];
    renamed.name = name;
    change_joint(document, index, renamed);
}

/// Clicks out a chain from the joint called `from`, or from nothing if that is empty.
inline void add_chain(Document& document, std::string_view from,
                      std::initializer_list<std::pair<const char*, Vec3>> joints, const NewLink& link = hinged) {
    document.selected = from.empty() ? no_joint : joint(document, from);
    for (const auto& [name, at] : joints) {
        add_joint(document, document.selected, at, link);
        rename(document, document.selected, name);
    }
}

/// A spine of two links that rises from (0, 1), and one leg on the +X side.
inline Document spine_and_leg(const NewLink& link = hinged) {
    Document document = document_of({});
    add_chain(document, "", {{"hip", {0, 1, 0}}, {"chest", {0, 1.4, 0}}, {"head", {0, 1.7, 0}}}, link);
    add_chain(document, "hip", {{"knee", {0.25, 0.5, 0}}, {"foot", {0.2, 0, 0}}}, link);
    return document;
}

} // namespace marionette::editor
