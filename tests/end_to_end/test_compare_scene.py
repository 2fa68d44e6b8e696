import numpy as np
import pytest

from sandbox import column, cube, distance, play


@pytest.mark.parametrize("grabbed", range(4))
def test_every_solver_follows_whichever_cube_is_carried(tmp_path, grabbed):
    start = column(play(tmp_path, [{"t": 0}], "--scene", "compare")[0]["targets"], "position")
    move = np.array([-0.1, 0.08, 0.03])
    trace = play(tmp_path, [{"t": 0, "left": {"position": start[grabbed], "squeeze": 1}},
                            {"t": 0.5, "left": {"position": start[grabbed] + move}}], "--scene", "compare")
    last = trace[-1]
    assert column(last["compare"], "solver").tolist() == ["analytic", "ccd", "fabrik", "jacobian"]
    assert distance(column(last["targets"], "position"), start + move).max() < 1e-6
    assert distance(column(last["targets"], "effector"), start + move).max() < 1e-4
    assert column(last["compare"], "iterations").min() >= 1
    assert last["compare"][0]["error"] == pytest.approx(distance(last["targets"][0]["effector"], cube(last)), abs=1e-12)
