#include "app/sandbox/scenes/puppet/puppet.hpp"

#include "app/sandbox/controls.hpp"
#include "app/sandbox/rig/puppet_controls.hpp"
#include "app/sandbox/scenes/puppet/lay_figure.hpp"
#include "app/sandbox/scenes/puppet/subject.hpp"

namespace marionette::sandbox::puppet {
namespace {

constexpr std::array<std::string_view, 2> subject_names{"figure", "file"};

std::unique_ptr<Subject> stand_lay_figure(SceneSetup setup) {
    setup.file = std::make_shared<OpenFile>(OpenFile{.model = make_lay_figure(), .name = "puppet"});
    return Subject::stand(setup);
}

class PuppetScene final : public Scene {
public:
    explicit PuppetScene(const SceneSetup& setup) {
        subjects_.push_back(stand_lay_figure(setup));
        if (std::unique_ptr<Subject> opened = setup.file ? Subject::stand(setup) : nullptr) {
            subjects_.push_back(std::move(opened));
        } else if (setup.file) {
            refusal_ = {*setup.file, setup.file->model.skeleton};
        }
        commands.add_choice(
            "subject", std::span(subject_names).first(subjects_.size()), [this](int index) { show(index); },
            [this] { return static_cast<int>(shown_); });
        show(subjects_.size() - 1);
    }

    void step(const SceneStep& step, Feedback& feedback) override {
        refusal_.step(step.dt);
        subject().step(step, feedback, selected);
    }

    void draw(const scenery::Shapes& shapes, DrawList& list) const override { subject().draw(shapes, list); }

    void move(const Rigid& new_from_old) override {
        for (const std::unique_ptr<Subject>& each : subjects_) {
            each->move(new_from_old);
        }
    }

    void lay_out(Controls& controls) const override {
        if (subjects_.size() > 1) {
            controls.choice("Puppet", "subject", {"Lay figure", "The file"});
        }
        refusal_.lay_out();
        lay_out_puppet(subject().puppet, selected, controls);
        lay_out_keying(subject().recorder, controls);
    }

    [[nodiscard]] std::optional<ui::Fingerprint> layout_fingerprint() const override {
        return puppet_fingerprint(subject().puppet, selected, subject().recorder);
    }

    [[nodiscard]] SceneStatus status() const override {
        const Puppet& puppet = subject().puppet;
        return {&puppet.skeleton(), &puppet.pose(), puppet.prompt().empty() ? refusal_.prompt() : puppet.prompt()};
    }

    [[nodiscard]] std::span<Target> targets() override { return subject().puppet.targets(); }

    void trace(formats::JsonObject& line, std::vector<formats::JsonObject>& /*events*/) const override {
        subject().puppet.trace(line);
    }

    void save_unsaved() override { subject().recorder.end_recording(); }

private:
    [[nodiscard]] Subject& subject() const { return *subjects_[shown_]; }

    void show(std::size_t index) {
        subject().recorder.wants_recording = false;
        subject().recorder.end_recording();
        drop_all(targets());
        shown_ = index;
        add_puppet_commands(*this, subject().puppet);
        add_keying_commands(commands, subject().recorder);
    }

    std::vector<std::unique_ptr<Subject>> subjects_; ///< In the order of `subject_names`.
    std::size_t shown_ = 0;
    PuppetRefusal refusal_;
};

} // namespace

std::unique_ptr<Scene> open(const SceneSetup& setup) {
    return std::make_unique<PuppetScene>(setup);
}

} // namespace marionette::sandbox::puppet
