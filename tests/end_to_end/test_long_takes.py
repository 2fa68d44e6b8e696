"""Takes that are read as they come, and takes whose writer was stopped."""

import json
import random
import select
import subprocess

import numpy as np
import pytest
from pytest import approx

from program import PROGRAM, marionette
from sandbox import HEAD, HELD_OUT, column, play, read_trace, write_take


def hand(x):
    return {"position": [x, 1.3, -0.3], "orientation": HELD_OUT}


def wrists(path):
    return column(read_trace(marionette("body", path).stdout), "right", "wrist")


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recording")
    play(folder, [{"t": 0, "head": HEAD, "right": hand(0.1)}, {"t": 0.1, "right": hand(0.3)}],
         "--record", folder / "recorded.jsonl")
    return (folder / "recorded.jsonl").read_bytes()


@pytest.mark.parametrize("after", [b"", b"\n", bytes(100_000)], ids=["nothing", "a line ending", "zeros"])
def test_a_recording_with_a_torn_last_line_plays_its_whole_lines(tmp_path, recording, after):
    *whole, last = recording.splitlines(keepends=True)
    (path := tmp_path / "torn.jsonl").write_bytes(b"".join(whole))
    expected = marionette("--no-render", "--take", path, "--trace", "-").stdout
    assert len(expected.splitlines()) == len(whole) - 1
    path.write_bytes(b"".join(whole) + last[:len(last) // 2] + after)
    result = marionette("--no-render", "--take", path, "--trace", "-")
    assert result.stdout == expected
    assert result.stderr.count(f"warning: {path}:{len(whole) + 1}: the last line is cut short") == 1


def test_a_line_may_be_torn_anywhere(tmp_path):
    last = '{"t": 1e-1, "head": {"tracked": false, "position": [-1.5, 0, 0]}, "desk": [{"drop": "é\\u00e9"}]}'.encode()
    for length in range(1, len(last)):
        (tmp_path / "torn.jsonl").write_bytes(b'{"t": 0}\n' + last[:length])
        result = marionette("body", tmp_path / "torn.jsonl")
        assert len(result.stdout.splitlines()) == 1 and "torn.jsonl:2: the last line is cut short" in result.stderr


@pytest.mark.parametrize("text", ['{"t": 0}\n{"t": 1\n', '{"t": 0', '{"t": 0}\n{"t": 1]', '{"t": 0}\n\0{"t": 1}',
                                  '{"recording": {}}\n{"t": 0}\n{"t": 1\n{"t": 2}\n'])
def test_other_broken_lines_are_still_errors(tmp_path, text):
    (tmp_path / "bad.jsonl").write_text(text)
    assert "cut short" not in marionette("body", tmp_path / "bad.jsonl", status=1).stderr


def test_body_answers_each_line_of_a_pipe_before_it_gets_the_next(tmp_path):
    lines = [{"t": frame / 10, "head": HEAD, "left": hand(-0.2), "right": hand(0.1 + frame / 50)} for frame in range(9)]
    answers = []
    with subprocess.Popen([PROGRAM, "body", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as body:
        for line in lines:
            print(json.dumps(line), file=body.stdin, flush=True)
            assert select.select([body.stdout], [], [], 60)[0]
            answers.append(body.stdout.readline())
    assert body.returncode == 0
    assert "".join(answers) == marionette("body", write_take(tmp_path / "take.jsonl", lines)).stdout


@pytest.mark.parametrize("keyed", [[0, 4999], [1500, 1501, 4200], [1023, 1024, 2047, 3072], [4999]])
def test_a_hand_in_a_file_moves_toward_its_next_position_however_far_ahead(tmp_path, keyed):
    places = random.Random(1).sample([0.1, 0.15, 0.2, 0.25, 0.3], len(keyed))
    lines = [{"t": frame / 100, "head": HEAD} for frame in range(5000)]
    for frame, x in zip(keyed, places):
        lines[frame]["right"] = hand(x)
    found = wrists(write_take(tmp_path / "take.jsonl", lines))[:, 0]
    expected = np.interp(range(5000), keyed, places)
    assert found - found[-1] == approx(expected - expected[-1], abs=1e-9)


def test_lines_with_one_time_get_one_answer_each_from_the_last_of_them(tmp_path):
    lines = [{"t": 0, "right": hand(0.1)}] + [{"t": 1, "right": hand(0.2)}] * 3000 + [{"t": 1, "right": hand(0.3)}]
    found = wrists(write_take(tmp_path / "take.jsonl", lines))[:, 0]
    assert found - found[0] == approx([0] + [0.2] * 3001, abs=1e-9)
