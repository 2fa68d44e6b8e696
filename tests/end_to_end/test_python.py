"""The Python package. Expected values come from geometry, from NumPy on the URDF itself, or from the commands."""

import ast
import copy
import json
import pickle
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from installation import run
from people import BONES, T_POSE, walking_bvh
from program import BUILD, ROOT, environment, needs_shared
from program import marionette as command
from robots import ARM7, ROBOTS, matrix
from sandbox import HEAD, HELD_OUT, distance, write_take
from test_real_robots import frame

sys.path.insert(0, str(BUILD / "python"))
import marionette  # noqa: E402

Joint = marionette.Joint


def pose(position, orientation=(0, 0, 0, 1)):
    result = np.eye(4)
    result[:3, :3], result[:3, 3] = matrix(orientation), position
    return result


def example(name, *arguments):
    return run(sys.executable, "-B", ROOT / "examples/python" / name, *arguments,
               env=environment(PYTHONPATH=BUILD / "python", MPLBACKEND="agg"))


@pytest.fixture(scope="module")
def arm():
    return marionette.Chain(marionette.load(ARM7), "tool")


def random_values(chain, *shape):
    return np.random.default_rng(1).uniform(chain.lower, chain.upper, (*shape, len(chain.joints)))


def test_a_planar_arm_has_the_textbooks_kinematics():
    chain = marionette.Chain(marionette.Model([
        Joint("a", kind="hinge", limits=(-1, 2)), Joint("b", "a", "hinge", (0.5, 0, 0)),
        Joint("tip", "b", origin=(0.3, 0, 0))]),
        "tip")
    a, b = 0.4, 0.9
    x, y = 0.5 * np.cos(a) + 0.3 * np.cos(a + b), 0.5 * np.sin(a) + 0.3 * np.sin(a + b)
    assert (chain.joints, list(chain.lower), list(chain.upper)) == (["a", "b"], [-1, -np.inf], [2, np.inf])
    assert chain.forward([a, b]) == pytest.approx(pose([x, y, 0], [0, 0, np.sin(0.65), np.cos(0.65)]))
    assert chain.jacobian([a, b]) == pytest.approx(np.array(
        [[-y, -0.3 * np.sin(a + b)], [x, 0.3 * np.cos(a + b)], [0, 0], [0, 0], [0, 0], [1, 1]]))
    answer = chain.solve([[x, y, 0], [2, 0, 0]], start=[0.2, 0.5])
    assert answer.reached.tolist() == [True, False]
    assert answer.values == pytest.approx(np.array([[a, b], [0, 0]]), abs=1e-3)


@pytest.mark.parametrize("file, link, joint", [
    (ARM7, "hand", "joint7"),
    pytest.param(ROBOTS / "panda_description/urdf/panda.urdf", "panda_link8", "panda_joint8", marks=needs_shared),
    pytest.param(ROBOTS / "ur_description/urdf/ur5_robot.urdf", "tool0", "wrist_3_link-tool0_fixed_joint",
                 marks=needs_shared)])
def test_a_robots_poses_jacobians_and_solutions_agree_with_its_file(file, link, joint):
    chain = marionette.Chain(marionette.load(file), link)
    joints = {one.get("name"): one for one in ElementTree.parse(file).findall("joint")}

    def truth(q):
        return pose(*frame(joints, joint, dict(zip(chain.joints, q))))
    q = random_values(chain, 20)
    assert chain.forward(q) == pytest.approx(np.array([truth(one) for one in q]), abs=1e-9)
    for column, step in enumerate(np.eye(len(chain.joints)) * 1e-6):
        rate = (truth(q[0] + step) - truth(q[0] - step)) / 2e-6
        spin = rate[:3, :3] @ truth(q[0])[:3, :3].T
        assert chain.jacobian(q)[0, :, column] == pytest.approx([*rate[:3, 3], spin[2, 1], spin[0, 2], spin[1, 0]],
                                                                abs=1e-7)
    answer = chain.solve(chain.forward(q))
    assert answer.reached.all() and (chain.lower <= answer.values).all() and (answer.values <= chain.upper).all()
    assert np.array([truth(one) for one in answer.values]) == pytest.approx(chain.forward(q), abs=2e-5)


@pytest.mark.parametrize("shape", [(), (0,), (1,), (2, 3)])
def test_a_batch_has_any_shape(arm, shape):
    q = random_values(arm, *shape)
    answer = arm.solve(arm.forward(q), start=q)
    assert (arm.forward(q).shape, arm.jacobian(q).shape) == ((*shape, 4, 4), (*shape, 6, 7))
    assert answer.reached.shape == shape and answer.reached.dtype == bool and answer.values == pytest.approx(q,
                                                                                                             abs=1e-9)


def test_starts_are_broadcast_and_arrays_may_have_any_layout(arm):
    q = random_values(arm, 6)
    assert arm.solve(arm.forward(q[0]), start=q).values.shape == (6, 7)
    assert (arm.forward(np.asfortranarray(q)[::-2]) == arm.forward(q)[::-2]).all()
    assert arm.solve(arm.forward(q).astype(np.float32).round(3), tolerance=1e-4).reached.all()


def test_answers_do_not_depend_on_threads_and_python_runs_meanwhile(arm):
    poses = arm.forward(random_values(arm, 20_000))
    alone = arm.solve(poses, threads=1)
    answers = []
    others = [threading.Thread(target=lambda: answers.append(arm.solve(poses, threads=3))) for _ in range(2)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # This thread now gets a turn only when another releases the GIL.
    try:
        others[0].start()
        assert answers == []
    finally:
        sys.setswitchinterval(interval)
    others[1].start()
    for other in others:
        other.join()
    assert [(answer.values == alone.values).all() for answer in answers] == [True, True]


@pytest.mark.parametrize("call, cause", [
    (lambda arm: arm.forward(np.zeros(6)), r"q must have the shape \(\.\.\., 7\), not \(6\)"),
    (lambda arm: arm.forward("abc"), "array of numbers"), (lambda arm: arm.forward(None), "shape"),
    (lambda arm: arm.jacobian([np.nan] * 7), "not finite"),
    (lambda arm: arm.forward(np.r_[np.zeros((9000, 7)), [[np.inf] * 7]]), "not finite"),
    (lambda arm: arm.solve(np.eye(5)), r"\(\.\.\., 4, 4\)"), (lambda arm: arm.solve(pose([1, 2, 3]).T), "last row"),
    (lambda arm: arm.solve(np.diag([1, 1, -1, 1])), "mirrors"),
    (lambda arm: arm.solve(np.diag([2, 2, 2, 1])), "scales"),
    (lambda arm: arm.solve(np.eye(4), tolerance=0), "tolerance"),
    (lambda arm: arm.solve(np.eye(4), threads=0), "threads"),
    (lambda arm: arm.solve([np.eye(4)] * 2, start=np.zeros((3, 7))), "broadcast"),
    (lambda arm: bool(arm.solve(np.eye(4))), "reached"), (lambda arm: marionette.Model([Joint("a", 0)]), "text"),
    (lambda arm: marionette.load(ARM7).pose({"right_finger_joint": 0}), "mimics left_finger_joint"),
    (lambda arm: marionette.Controller(marionette.load(ARM7), table=False), "table"),
    (lambda arm: marionette.Controller(marionette.load(ARM7), ["link3"]).reset({"joint7": 1}), "no arm"),
    (lambda arm: marionette.load("missing.urdf"), "missing.urdf"),
    (lambda arm: marionette.Chain(marionette.load(ARM7), "toll"), "tool"),
    (lambda arm: marionette.Chain(marionette.load(ARM7), "base"), "no joint moves"),
    (lambda arm: marionette.Model([Joint("a", "b")]), "after its parent"),
    (lambda arm: marionette.Model([Joint("a", kind="hinge", limits=(1, 0))]), "ends before it starts"),
    (lambda arm: marionette.Model.from_mesh(np.eye(3), [[0, 1, 3]]), "indices"),
    (lambda arm: marionette.Profile(eye_height=165), "metres"),
    (lambda arm: marionette.Profile(height=1), "eye_height"),
    (lambda arm: marionette.Body().step(np.eye(4), None, None, -1), "negative"),
    (lambda arm: marionette.Body().step(np.eye(4), None, None, 0, trackers={"hip": np.eye(4)}), "waist"),
    (lambda arm: marionette.Avatar(marionette.load(ARM7), marionette.Body()), "no humanoid"),
    (lambda arm: marionette.Controller(marionette.load(ARM7), start={"joint4": 3}), "joint4 is outside"),
    (lambda arm: marionette.Controller(marionette.load(ARM7), max_acceleration=-1), "acceleration"),
    (lambda arm: marionette.Controller(marionette.load(ARM7)).step([None, None], 0.01), "is 2, and must be 1"),
    (lambda arm: marionette.Controller(marionette.load(ARM7)).step(None, 0.01, 2), "from 0 to 1"),
    (lambda arm: marionette.load(ARM7).add_clip("a", [1, 0], []), "rising"),
    (lambda arm: marionette.load(ARM7).sample(0), "clip"), (lambda arm: marionette.load(ARM7).save("a.png"), "png")])
def test_bad_input_raises_value_error_with_the_cause(arm, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(arm)


def test_the_interpreter_can_exit_while_a_daemon_thread_solves():
    script = """import marionette, numpy, sys, threading, time
arm = marionette.Chain(marionette.load(sys.argv[1]), "tool")
poses = arm.forward(numpy.ones((50, 7)))
threading.Thread(target=lambda: all(arm.solve(poses).reached.size for _ in iter(int, 1)), daemon=True).start()
time.sleep(0.1)
print("done")"""
    assert run(sys.executable, "-B", "-c", script, ARM7, env=environment(PYTHONPATH=BUILD / "python")) == "done\n"


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_an_answer_is_pickled_and_a_chain_refuses(arm, protocol):
    answer = arm.solve(arm.forward(random_values(arm, 3)))
    assert (pickle.loads(pickle.dumps(answer, protocol)).values == answer.values).all()
    with pytest.raises(TypeError, match="from its file"):
        pickle.dumps(arm, protocol)


def test_a_clips_index_is_not_its_name_and_a_copy_keeps_its_clips():
    model = marionette.Model([Joint("lift", kind="slider")])
    for height in (1, 2):
        model.add_clip(str(height), [0], [model.pose({"lift": height})])
    kept = copy.deepcopy(model)
    model.clear_clips()
    assert (kept.sample(0, 1)[0, 2, 3], kept.sample(0, "1")[0, 2, 3]) == (2, 1)


def test_a_body_is_that_of_the_body_command(tmp_path):
    lines = [{"t": t, "head": HEAD, "left": {"position": [-0.2, 1.1 + t, -0.3], "orientation": HELD_OUT},
              "right": {"position": [0.3, 1.2, -0.2 - t]}, "waist": {"position": [t / 4, 0.88, 0.09]}}
             for t in np.arange(10) / 30]
    file = write_take(tmp_path / "take.jsonl", lines)
    take, body = marionette.load_take(file), marionette.Body()
    for index, line in enumerate(lines):
        now = take.at(line["t"])
        joints = body.step(now.head, now.left, now.right, 1 / 30 if index else 0, trackers=now.trackers)
    expected = json.loads(command("body", file).stdout.splitlines()[-1])["joints"]
    assert list(marionette.BODY_JOINTS) == BONES
    assert joints == pytest.approx(np.array([pose(**expected[name]) for name in BONES]), abs=1e-6)


def test_a_profile_is_calibrated_saved_and_read(tmp_path):
    profile = marionette.Profile.calibrate(*(pose(**T_POSE[device]) for device in ("head", "left", "right")))
    profile.save(tmp_path / "me.json")
    assert marionette.Profile.load(tmp_path / "me.json").eye_height == pytest.approx(1.6)
    with pytest.raises(ValueError, match="no T-pose"):
        marionette.Profile.calibrate(np.eye(4), np.eye(4), np.eye(4))


def test_an_avatars_wrist_is_the_bodys(tmp_path):
    model, body = marionette.load(walking_bvh(tmp_path)), marionette.Body(marionette.Profile(eye_height=1.65))
    avatar = marionette.Avatar(model, body)
    body.step(pose([0, 1.65, 0]), pose([-0.2, 1.2, -0.3], HELD_OUT), None, 0.01)
    world = avatar.placement @ model.world(avatar.step())
    assert world[model.index(avatar.bones["leftHand"]), :3, 3] == pytest.approx([-0.23, 1.2, -0.22], abs=1e-3)


def test_a_tube_is_bound_bent_saved_and_read_back(tmp_path):
    angle, height = np.meshgrid(np.arange(8) * np.pi / 4, np.linspace(0, 1, 21))
    points = np.stack([0.05 * np.cos(angle), height, -0.05 * np.sin(angle)], -1).reshape(-1, 3)
    triangles = [one for a in range(160) for b in [a // 8 * 8 + (a + 1) % 8]
                 for one in ([a, b, b + 8], [a, b + 8, a + 8])]
    rig = marionette.Model([Joint("root", kind="ball"), Joint("elbow", "root", "hinge", (0, 0.5, 0)),
                            Joint("tip", "elbow", origin=(0, 0.5, 0))])
    model = marionette.bind(marionette.Model.from_mesh(points, triangles), rig)
    weights = model.meshes()[0].weights
    assert weights.sum(1) == pytest.approx(1, abs=1e-5) and weights[0, 0] > 0.99 and weights[-1, 1] > 0.99
    model.add_clip("bend", [0, 1], [model.pose(), model.pose({"elbow": np.pi / 2})])
    model.save(tmp_path / "tube.glb")
    back = marionette.load(tmp_path / "tube.glb")
    assert back.clips == [("bend", 0, 1)]
    for method in ("linear", "dual-quaternion"):
        (bent,) = back.meshes(back.sample(1), method)
        assert bent.positions[:, 0].min() == pytest.approx(-0.5, abs=0.005) and bent.triangles.shape == (320, 3)


def test_the_controller_keeps_to_its_limits_and_its_table(arm):
    robot = marionette.Controller(marionette.load(ARM7), max_acceleration=5, start={"joint1": 0.5})
    assert robot.tools == ["tool"] and robot.joints == [*arm.joints, "left_finger_joint"] and robot.values[0] == 0.5
    target = pose([0, 0, -0.5]) @ robot.poses[0]
    values = np.array([robot.step(target, 0.01, grippers=1) for _ in range(300)])
    assert np.abs(np.diff(values, axis=0)).max() <= 0.02 and 4.9 < np.abs(np.diff(values, 2,
                                                                                  axis=0)).max() / 0.01 ** 2 <= 5
    assert robot.poses[0] == pytest.approx(arm.forward(values[-1, :7])) and 0 < robot.poses[0, 2, 3] < 0.03
    assert robot.hindrances == ["plane"] and values[-1, 7] == 0
    robot.reset(values[0])
    assert (robot.values == values[0]).all() and not robot.velocities.any()


def test_the_stubs_name_all_that_the_module_has_and_all_has_a_docstring():
    def public(names):
        return {name for name in names if not name.startswith("_")}
    stubs = ast.parse((Path(marionette.__file__).parent / "_native.pyi").read_text()).body
    assert public(node.name if hasattr(node, "name") else node.target.id for node in stubs
                  if not isinstance(node, (ast.Import, ast.ImportFrom))) == public(dir(marionette._native))
    for node in (node for node in stubs if isinstance(node, ast.ClassDef)):
        real = getattr(marionette, node.name)
        assert public(member.name for member in node.body) == public(dir(real))
        assert real.__doc__ and all(getattr(real, name).__doc__ for name in public(dir(real)))


def test_the_example_plots_a_workspace(tmp_path):
    reached, places, down = (int(word) for word in example("workspace.py", ARM7, "tool", tmp_path / "plot.png").split()
                             if word.isdigit())
    assert 0 < down < reached < np.pi / 4 * places  # A disc, at most, in a square.
    assert (np.asarray(Image.open(tmp_path / "plot.png").convert("RGB")) == [255, 140, 0]).all(-1).sum() > 5000


def test_the_example_turns_a_take_into_an_animated_glb(tmp_path):
    take = write_take(tmp_path / "take.jsonl", [{"t": 0, "head": HEAD, "right": {"position": [0.25, 1.1, -0.3]}},
                                                {"t": 1, "right": {"position": [0.25, 1.5, -0.3]}}])
    example("take_to_glb.py", take, walking_bvh(tmp_path), tmp_path / "out.glb")

    def hand(time):
        joints = json.loads(command("pose", tmp_path / "out.glb", "--time", time).stdout)["joints"]
        return next(np.array(joint["position"]) for joint in joints if joint["name"] == "RightHand")
    rise = hand(1) - hand(0)
    assert rise[1] / distance(hand(1), hand(0)) > 0.99 and rise[1] == pytest.approx(40, rel=0.15)  # In centimetres.


def test_the_example_leads_a_robot_round_a_circle():
    words = example("control_loop.py", ARM7).split()
    assert float(words[words.index("mm") - 1]) < 5 and 0 < float(words[-2]) <= 2 / 10
