#pragma once

#include "app/editor/document/document.hpp"
#include "engine/platform/status.hpp"

#include <marionette/wave.hpp>

namespace marionette::editor {

enum class WaveScope {
    joint, ///< The selected joint.
    chain, ///< That and all below it, or with none selected, every joint but a free root.
    ticked,
};

/// A wave that is being tried on a document. It changes nothing until it is baked.
class WaveTool {
public:
    bool is_open = false;
    bool is_paused = false;
    Wave settings; ///< Its joints come from `scope`.
    WaveScope scope = WaveScope::chain;
    int cycles = 2; ///< To bake.

    /// The settings, on the chosen joints, with a period of whole frames as baking gives it.
    [[nodiscard]] Wave wave(const Document& document) const;
    /// Adds a joint to those that wave, or takes it out. The scope becomes `ticked`.
    void toggle(const Document& document, int joint);

    void advance(double dt);
    /// The document's pose with the wave on it.
    [[nodiscard]] Pose preview(const Document& document) const;

    /// Keys the wave about the document's pose. That goes in the current clip if it is empty, and else in a new one.
    Status bake(Document& document) const;

private:
    std::set<std::string> ticked_; ///< By name, as an undo may renumber the joints.
    double cycle_share_ = 0;       ///< Not seconds, so that the preview does not jump as the period changes.
};

} // namespace marionette::editor
