"""Installing the build somewhere else."""

import re
import subprocess

from program import BUILD


def run(*command, **options):
    """What the command printed. It must succeed."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=1000, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def installed(folder):
    """A prefix that was moved after the installation."""
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def dead_links(folder):
    """In the README and the manual that are installed there."""
    links = [(page, link) for page in [folder / "README.md", *folder.glob("docs/*.md")]
             for link in re.findall(r"\]\(([^#):]+)[#)]", page.read_text())]
    assert len(links) > 100
    return [f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()]
