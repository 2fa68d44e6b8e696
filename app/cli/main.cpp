#include <CLI/CLI.hpp>

int main(int argc, char** argv) try {
    CLI::App app("Marionette, a VR inverse-kinematics sandbox.", "marionette");
    app.set_version_flag("--version", MARIONETTE_VERSION);
    CLI11_PARSE(app, argc, argv);
    return 0;
} catch (...) {
    return 1;
}
