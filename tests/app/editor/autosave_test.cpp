#include "app/editor/document/autosave.hpp"
#include "app/editor/document/skeleton_edits.hpp"
#include "engine/formats/export.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_file.hpp"

namespace marionette {
using namespace editor;
namespace {

namespace fs = std::filesystem;

struct RecoveryFolder {
    fs::path folder = fs::temp_directory_path() / ("marionette-recovery-" + std::to_string(std::random_device()()));

    ~RecoveryFolder() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }
};

Document one_joint(const Vec3& place) {
    Document document = document_of({});
    add_joint(document, no_joint, place);
    return document;
}

TEST_CASE("a fingerprint follows a file's bytes, and not its time") {
    std::string bytes(3'000'000, 'a');
    const ScratchFile file(bytes);
    const ScratchFile copy(bytes);
    fs::last_write_time(copy.path(), fs::last_write_time(file.path()) - std::chrono::hours(1));
    CHECK(fingerprint_of(copy.path()) == fingerprint_of(file.path()));

    bytes[GENERATE(0, 1'500'000, 2'999'999)] = 'b';
    const ScratchFile changed(bytes);
    fs::last_write_time(changed.path(), fs::last_write_time(file.path()));
    CHECK(fingerprint_of(changed.path()) != fingerprint_of(file.path()));
    CHECK(fingerprint_of(file.path() / "missing").empty());
}

TEST_CASE("a saved file holds the whole model, however the skeleton under its meshes was edited") {
    const std::filesystem::path assets = ASSETS_DIR;
    const Model robot = *load_model(assets / "robots/arm7.urdf");
    const Model arm =
        *bind_model(*load_model(assets / "meshes/arm.obj"), *load_model(assets / "meshes/arm.skel"), Weighting::rigid);
    for (const Model& model : {robot, arm}) {
        Document document = document_of(model);
        const std::array<std::function<void()>, 4> edits{[] {},
                                                         [&] {
                                                             move_joint(document, 2, {1, 1, 1}, false);
                                                         },
                                                         [&] { free_root(document); },
                                                         [&] { REQUIRE(delete_joint(document, 2)); }};
        for (const auto& edit : edits) {
            edit();
            const ScratchFile whole(formats::write_document(model_of(document)).bytes);
            CHECK(DocumentFile(document, whole.path()).fingerprint() == fingerprint_of(whole.path()));
        }
    }
}

TEST_CASE_METHOD(RecoveryFolder, "an autosave is abandoned only once its editor has gone, whatever it was saved as") {
    const Origin second{"/rigs/second.marionette", "12:34"};
    {
        Autosave autosave(folder);
        for (const Origin& origin : {Origin{"/rigs/first.marionette", "56:78"}, second}) {
            REQUIRE(autosave.start(one_joint({1, 2, 3}), origin));
            autosave.finish();
            CHECK_FALSE(autosave.take_error());
            CHECK_FALSE(find_abandoned_autosave(folder, {}));
        }
    }
    CHECK_FALSE(find_abandoned_autosave(folder, "/rigs/first.marionette"));
    const AbandonedAutosave found = find_abandoned_autosave(folder, second.path).value();
    CHECK(found.origin == second);
    CHECK(load_model(found.copy)->skeleton[0].origin.position == Vec3{1, 2, 3});
}

TEST_CASE_METHOD(RecoveryFolder, "an autosave of the first release, with no fingerprint, is found") {
    fs::create_directory(folder);
    DocumentFile(one_joint({}), folder / "1.marionette").publish();
    std::ofstream(folder / "1.origin") << "/rigs/old.marionette";
    CHECK(find_abandoned_autosave(folder, "/rigs/old.marionette").value().origin == Origin{"/rigs/old.marionette"});
}

TEST_CASE_METHOD(RecoveryFolder, "an autosave that could not be read back is reported, and keeps the last good one") {
    {
        Autosave autosave(folder);
        for (const double height : {1.0, 1e39}) {
            REQUIRE(autosave.start(one_joint({0, height, 0}), {}));
            autosave.finish();
        }
        CHECK_THAT(autosave.take_error().value_or(""), mentions("limit of 3e38"));
    }
    CHECK(load_model(find_abandoned_autosave(folder, {}).value().copy)->skeleton[0].origin.position.y == 1);
}

} // namespace
} // namespace marionette
