// Poses a humanoid's bones from a head and two hands, and prints where each bone is. It needs no engine.
using System;
using System.Collections.Generic;
using Marionette;

static class PoseHumanoid
{
    static void Main()
    {
        // A figure in a T-pose that faces +Z. In a game these come from the model.
        var joints = new List<JointDefinition>();
        Func<int, string, double, double, double, int> add = (parent, name, x, y, z) =>
        {
            joints.Add(new JointDefinition { Name = name, Parent = parent, Origin = new JointPose(new Vec3(x, y, z)) });
            return joints.Count - 1;
        };
        int hips = add(-1, "Hips", 0, 0.92, 0);
        int chest = add(add(hips, "Spine", 0, 0.12, 0), "Chest", 0, 0.16, 0);
        add(add(chest, "Neck", 0, 0.24, 0), "Head", 0, 0.09, 0);
        foreach (string side in new[] { "Left", "Right" })
        {
            double x = side == "Left" ? -1 : 1;
            int arm = add(add(chest, side + "Shoulder", 0.03 * x, 0.19, 0), side + "UpperArm", 0.15 * x, 0, 0);
            add(add(arm, side + "LowerArm", 0.3 * x, 0, 0), side + "Hand", 0.25 * x, 0, 0);
            int shin = add(add(hips, side + "UpperLeg", 0.09 * x, -0.03, 0), side + "LowerLeg", 0, -0.41, 0.01);
            add(add(shin, side + "Foot", 0, -0.41, -0.01), side + "Toes", 0, -0.05, 0.13);
        }

        using (var skeleton = new Skeleton(joints))
        using (var body = new Body(new Measurements { EyeHeight = 1.6 }))
        using (var rig = new HumanoidRig(skeleton, body))
        {
            // In a game these come from the headset. The grips are held out in front, with the thumbs up.
            var heldOut = new Quat(-Math.Sqrt(0.5), 0, 0, Math.Sqrt(0.5));
            var head = new Rigid(new Vec3(0, 1.6, 0));
            var left = new Rigid(new Vec3(-0.2, 1.1, 0.3), heldOut);
            var right = new Rigid(new Vec3(0.25, 1.35, 0.4), heldOut);
            JointPose[] pose = skeleton.RestPose();
            for (int frame = 0; frame < 90; ++frame)
            {
                body.Step(head, left, right, 1.0 / 90);
                rig.Step(pose); // Each bone's local rotation and position.
            }

            // An engine puts the model at rig.Placement, and does this part itself.
            JointPose[] frames = skeleton.ForwardKinematics(pose);
            double scale = rig.Placement.Scale.Y;
            for (int joint = 0; joint < frames.Length; ++joint)
            {
                Vec3 at = frames[joint].Position;
                Console.WriteLine($"{joints[joint].Name} {new Vec3(at.X * scale, at.Y * scale, at.Z * scale)}");
            }
        }
    }
}
