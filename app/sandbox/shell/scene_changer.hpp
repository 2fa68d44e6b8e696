#pragma once

#include "app/sandbox/sandbox.hpp"
#include "app/sandbox/shell/scene_loader.hpp"
#include "engine/jobs/worker.hpp"

namespace marionette::sandbox {

/// Reads files, builds scenes and avatars and destroys the old ones on other threads, while the sandbox goes on with
/// its scene. A scene that it puts in is exactly the one that opening it on that frame would give, so a recording
/// replays the same.
class SceneChanger {
public:
    /// Both must outlive it.
    SceneChanger(Sandbox& sandbox, SceneLoader& scenes) : sandbox_(sandbox), scenes_(scenes) {}
    ~SceneChanger();
    SceneChanger(const SceneChanger&) = delete;
    SceneChanger& operator=(const SceneChanger&) = delete;

    /// Requests take effect in order, except that nothing waits for a file that is still being read but later files.
    void request_scene(std::string_view name);
    void request_file(const std::string& path);
    /// With no path, it takes the avatar off.
    void request_avatar(const AvatarFile& file);

    [[nodiscard]] bool busy() const { return current_ || !reading_.empty() || !waiting_.empty(); }

    /// Gives the command of a request that took effect in this call. That includes a file that could not be read, as
    /// its replay shows the same error. With `after_upload`, a scene waits until its meshes are on the GPU.
    [[nodiscard]] std::optional<Command> poll(bool after_upload);

    /// Waits for the one request that there is, and gives its command. Ctrl-C ends the wait for a file, which gives
    /// nothing. Throws the Failure of a scene that cannot be built, where `poll` only reports it.
    [[nodiscard]] std::optional<Command> finish();

private:
    struct Request {
        Command command;
        std::future<Result<Model>> model; ///< For a file.
        std::optional<AvatarFile> avatar; ///< If it is a change of avatar.
    };

    /// All that a new scene depends on and that may change while it is built.
    struct Circumstances {
        Rigid eyes;
        SolverKind solver = SolverKind::automatic;
    };

    struct Built {
        SceneLoader loader;
        std::unique_ptr<Scene> scene; ///< Null for an avatar, or if the file could not be read.
        std::string error;
        Circumstances circumstances;
        std::size_t revision = 0;         ///< Of the mesh library, with the scene in it.
        std::optional<AvatarFile> avatar; ///< If it is a change of avatar, to `outfit`.
        Outfit outfit;
    };

    static Built build(SceneLoader loader, std::string_view name, const Circumstances& circumstances);
    static Built dress(SceneLoader loader, Request request);
    [[nodiscard]] Circumstances circumstances() const { return {sandbox_.anchor(), sandbox_.options().solver}; }
    void start_next();
    [[nodiscard]] std::optional<Command> put_in();
    void offer_file();
    void show_progress();

    Sandbox& sandbox_;
    SceneLoader& scenes_;
    std::deque<Request> reading_;
    std::deque<Request> waiting_;
    std::optional<Command> current_; ///< The request that is being built, or has been.
    std::future<Built> building_;
    std::optional<Built> built_;
    jobs::Worker destroyer_; ///< Apart, as a scene that is left may have a long binding or a slow save to finish.
    jobs::Worker builder_;
};

} // namespace marionette::sandbox
