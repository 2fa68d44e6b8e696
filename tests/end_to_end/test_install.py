"""The installed program and the .deb, away from the source and the build."""

import re
import subprocess

import numpy as np
import pytest
from PIL import Image

from installation import dead_links, installed, run
from program import BUILD, ROOT, environment


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return installed(tmp_path_factory.mktemp("install"))


@pytest.fixture(scope="module")
def deb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deb")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    return next(folder.glob("marionette_*.deb"))


def check_shows_arms(program, folder):
    """Hands held out before the eyes cover much that hands behind the back do not."""
    def picture(z):
        hands = ", ".join(f'"{side}": {{"position": [{x}, 1.5, {z}]}}'
                          for side, x in (("left", -0.15), ("right", 0.15)))
        (folder / "take.jsonl").write_text(f'{{"t": 0, {hands}}}\n{{"t": 0.1}}\n')
        run(program, "--headless", "--take", "take.jsonl", "--screenshot", "eyes.png", "--eye-size", "160x160",
            cwd=folder, env=environment())
        return np.asarray(Image.open(folder / "eyes.png").convert("RGB"), float)
    changed = np.abs(picture(-0.35) - picture(0.3)).max(axis=2) > 20
    for half_of_an_eye in np.hsplit(changed, 4):
        assert half_of_an_eye.mean() > 0.02


def test_a_moved_installation_runs_through_a_link_from_any_folder(prefix, tmp_path):
    (tmp_path / "link").symlink_to(prefix / "bin/marionette")
    check_shows_arms(tmp_path / "link", tmp_path)


def test_the_installed_manual_has_all_that_it_links_to(prefix):
    assert dead_links(prefix / "share/doc/marionette") == []


def test_the_installed_python_package_drives_the_installed_program(prefix):
    script = "import marionette_sim as sim; print(sim.Run('hello_xr', '-g', 'Vulkan2', eye_size=(8, 8)).close())"
    result = subprocess.run(["/usr/bin/python3", "-B", "-c", script], capture_output=True, text=True,
                            env={"PATH": "/usr/bin", "PYTHONPATH": prefix / "lib/python3/dist-packages"})
    assert result.stdout == "0\n", result.stderr


def test_nothing_installed_names_the_source_or_the_build(prefix):
    for file in prefix.rglob("*"):
        if file.is_file():
            content = file.read_bytes()
            assert bytes(ROOT) + b"/" not in content and bytes(BUILD) + b"/" not in content, file


def test_the_deb_runs_where_it_is_unpacked(deb, tmp_path):
    run("dpkg-deb", "--extract", deb, tmp_path)
    check_shows_arms(tmp_path / "usr/bin/marionette", tmp_path)


def test_a_c99_program_and_python_use_the_deb(deb, tmp_path):
    run("dpkg-deb", "--extract", deb, tmp_path)
    (library,) = tmp_path.glob("usr/**/libmarionette.so")
    env = {"PATH": "/usr/bin", "PKG_CONFIG_PATH": library.parent / "pkgconfig", "LD_LIBRARY_PATH": library.parent,
           "PYTHONPATH": tmp_path / "usr/lib/python3/dist-packages"}
    run("cc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror",
        tmp_path / "usr/share/doc/marionette/examples/reach.c",
        "-o", tmp_path / "reach", *run("pkg-config", "--cflags", "--libs", "marionette", env=env).split())
    assert run(tmp_path / "reach", env=env).split()[-3:] == ["0.3000", "0.5000", "-0.2000"]
    script = "import marionette, sys; print(marionette.Controller(marionette.load(sys.argv[1])).tools)"
    arm = tmp_path / "usr/share/marionette/assets/robots/arm7.urdf"
    assert run("/usr/bin/python3", "-B", "-c", script, arm, env=env) == "['tool']\n"


def test_the_deb_depends_on_what_is_linked_and_what_is_loaded(deb):
    depends = run("dpkg-deb", "--field", deb, "Depends")
    for package in ("libc6", "libglfw3", "libopenxr-loader1", "libopenal1", "libvulkan1", "vulkan-icd", "libassimp"):
        assert package in depends
    assert "-dev" not in depends


def test_the_desktop_entry_is_valid_and_has_its_icon(prefix):
    entry = prefix / "share/applications/marionette.desktop"
    assert run("desktop-file-validate", entry) == ""
    icon = re.search(r"^Icon=(.*)", entry.read_text(), re.M)[1]
    assert (prefix / f"share/icons/hicolor/scalable/apps/{icon}.svg").is_file()


def test_the_man_page_has_every_command_and_flag_that_help_has(prefix):
    shown = subprocess.run(["man", "--warnings", "-l", prefix / "share/man/man1/marionette.1"], text=True,
                           capture_output=True, env=environment(MANWIDTH=500, LC_ALL="C.UTF-8"))
    assert shown.stderr == ""
    program = prefix / "bin/marionette"
    commands = re.findall(r"^  (\w+) ", re.split("subcommands:", run(program, "--help"), flags=re.I)[1], re.M)
    assert {"run", "solve", "doctor"} <= set(commands)
    for command in commands:
        section = shown.stdout.split(f"\n   marionette {command}")[1].split("\n   marionette ")[0]
        for flag in set(re.findall(r"--[a-z-]+", run(program, command, "--help"))) - {"--help"}:
            assert flag in section


def bash_offers(prefix, line, folder):
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _marionette; echo "${COMPREPLY[@]}" """
    return run("bash", "-c", script, "bash", prefix / "share/bash-completion/completions/marionette",
               *line.split(" "), cwd=folder).split()


def fish_offers(prefix, line, folder):
    script = "source $argv[1]; complete --do-complete $argv[2]"
    offers = run("fish", "--no-config", "-c", script, prefix / "share/fish/vendor_completions.d/marionette.fish", line,
                 cwd=folder, env=environment(HOME=folder))
    return [offer.split("\t")[0] for offer in offers.splitlines()]


def zsh_offers(prefix, line, folder):
    """zsh completes only at a prompt, so this types the line and a tab, and lets the shell print what it became."""
    script = r"""
        zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; marionette() { print =\$@[-1]=; }"
        zpty -w shell "unsetopt equals"; zpty -w shell "$2"$'\t'; zpty -w shell exit; zpty -r shell"""
    shown = run("zsh", "-f", "-c", script, "zsh", prefix / "share/zsh/vendor-completions", line, cwd=folder)
    return re.findall(r"=([\w.-]+)=\s*$", shown, re.M)


@pytest.mark.parametrize("offers", [bash_offers, fish_offers, zsh_offers])
@pytest.mark.parametrize("line, word", [
    ("marionette doc", "doctor"),
    ("marionette --headl", "--headless"),
    ("marionette --scene du", "duel"),
    ("marionette solve arm.skel --solver ja", "jacobian"),
    ("marionette solve --targets wav", "waves.jsonl"),
    ("marionette body wav", "waves.jsonl"),
    ("marionette reference fi", "fish"),
])
def test_shells_complete_commands_flags_choices_and_files(prefix, tmp_path, offers, line, word):
    (tmp_path / "waves.jsonl").touch()
    assert offers(prefix, line, tmp_path) == [word]
