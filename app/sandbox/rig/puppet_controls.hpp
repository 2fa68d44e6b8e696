#pragma once

#include "app/sandbox/rig/clip_recorder.hpp"
#include "app/sandbox/rig/puppet.hpp"

namespace marionette::sandbox {

/// Gives a scene the commands `part`, `pinned` and `rest`, with the key U, and the help for handling a puppet. Call it
/// again for another puppet, and `remove_puppet_commands` if there is to be none.
void add_puppet_commands(Scene& scene, Puppet& puppet);
void remove_puppet_commands(Scene& scene);

/// Tells the user why `rig_puppet` found no parts in a file: as a warning, as a prompt for a while, and on the panel.
class PuppetRefusal {
public:
    PuppetRefusal() = default;
    PuppetRefusal(const OpenFile& file, const Skeleton& skeleton);

    void step(double dt) { prompt_left_s_ -= dt; }
    [[nodiscard]] std::string_view prompt() const { return prompt_left_s_ > 0 ? reason_ : std::string_view(); }
    void lay_out() const;

private:
    std::string reason_;
    double prompt_left_s_ = 0;
};

/// A row that pins the selected part, and one that resets the puppet.
void lay_out_puppet(const Puppet& puppet, std::size_t selected, Controls& controls);
[[nodiscard]] ui::Fingerprint puppet_fingerprint(const Puppet& puppet, std::size_t selected,
                                                 const ClipRecorder& recorder);

/// The commands `key_pose` and `record_clip`, with their keys, and their buttons.
void add_keying_commands(CommandTable& commands, ClipRecorder& recorder);
void lay_out_keying(const ClipRecorder& recorder, Controls& controls);

} // namespace marionette::sandbox
