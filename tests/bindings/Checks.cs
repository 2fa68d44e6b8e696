// Expected values are worked out in Unity's space, where a positive turn about +Y takes +Z toward +X.
using System;
using System.Reflection;
using Marionette;

static class Checks
{
    static void Near(Vec3 found, double x, double y, double z, double within = 1e-4)
    {
        if (!(Math.Abs(found.X - x) + Math.Abs(found.Y - y) + Math.Abs(found.Z - z) < within))
        {
            throw new Exception($"found {found}, and expected {new Vec3(x, y, z)}");
        }
    }

    // A turret about +Y with a boom that slides along +Z, and an arm that tips about +X.
    static Skeleton Crane() => new Skeleton(new[]
    {
        new JointDefinition { Name = "tourelle é", Kind = JointKind.Hinge, Axis = new Vec3(0, 1, 0), Lower = -0.2,
                                            Upper = 2 },
        new JointDefinition { Parent = 0, Kind = JointKind.Slider, Axis = new Vec3(0, 0, 1), Lower = 0, Upper = 1 },
        new JointDefinition { Parent = 1, Kind = JointKind.Hinge, Axis = new Vec3(1, 0, 0), Lower = -2, Upper = 2 },
        new JointDefinition { Parent = 2, Origin = new JointPose(new Vec3(0, 0, 0.3)) },
    });

    static void Kinematics()
    {
        var chain = new Chain(Crane(), 3);
        GC.Collect(); // The skeleton is no longer needed.
        GC.WaitForPendingFinalizers();
        Near(chain.Forward(new[] { Math.PI / 2, 0.5, 0 }).Position, 0.8, 0, 0);
        Near(chain.Forward(new[] { 0, 0.5, Math.PI / 2 }).Position, 0, -0.3, 0.5);
        double[,] j = chain.Jacobian(new[] { 0, 0.5, 0 });
        Near(new Vec3(j[0, 0], j[2, 1], j[1, 2]), 0.8, 1, -0.3);
        Near(new Vec3(j[4, 0], j[3, 2], j[5, 2]), 1, 1, 0);
        var values = new double[3];
        chain.Solve(chain.Forward(new[] { 1, 0.2, -0.4 }), values);
        Near(new Vec3(values[0], values[1], values[2]), 1, 0.2, -0.4);

        Skeleton crane = Crane();
        JointPose[] pose = crane.RestPose();
        Solution solution = new Solver(crane).Solve(pose, new[] { new Goal { Effector = 3,
                                                    Position = new Vec3(0.4, 0.1, 0.4) } }, true);
        Near(crane.ForwardKinematics(pose)[3].Position, 0.4, 0.1, 0.4);
        Near(new Vec3((int)solution.Status, crane.Find("tourelle é"), crane.Find("none")), 0, 0, -1);
    }

    static void Control()
    {
        var ball = new CollisionShape { Joint = 3, Points = new[] { new Vec3(0, 0, 0) }, Radius = 0.05 };
        var robot = new RobotController(Crane(), new[] { 3 }, new[] { 0, 0.5, 0, 0 }, shapes: new[] { ball },
                                        table: -0.2);
        for (int step = 0; step < 400; ++step)
        {
            robot.Step(new Rigid?[] { new Rigid(new Vec3(0.3, -0.25, 0.6)) }, 0.01);
        }
        Near(robot.Tool(0).Pose.Position, 0.3, -0.2 + 0.05 + 0.005, 0.6, 2e-3);
        Near(new Vec3(robot.Values[0], (int)robot.Tool(0).Hindrance, 0), Math.Atan2(0.3, 0.6), (int)Hindrance.Plane, 0,
             2e-3);
    }

    static void Skinning()
    {
        Skeleton crane = Crane();
        Vec3[] points = { new Vec3(0, 0.01, 0.2), new Vec3(0, 0.01, 0.3), new Vec3(0.1, 0.01,
                                                                                   0.3) }; // Clockwise from above.
        var skin = new Skin(crane, points, null, new[] { 0, 1, 2 }, Weighting.Rigid);
        JointPose[] pose = crane.RestPose();
        pose[0].Rotation = new Quat(0, 1, 0, 1);
        var normals = new Vec3[3];
        skin.Deform(pose, points, normals);
        Near(points[2], 0.3, 0.01, -0.1);
        Near(normals[0], 0, 1, 0);
        Near(new Vec3(skin.Weights(2).Length, skin.Weights(2)[0].Weight, 0), 6, 1, 0);
    }

    static void Trackers()
    {
        var body = new Body(new Measurements { EyeHeight = 1.6 });
        for (int step = 0; step < 90; ++step)
        {
            body.Step(new Rigid(new Vec3(0, 1.6, 0)), null, null, 0.02,
                      trackers: new TrackerPoses { RightFoot = new Rigid(new Vec3(0.1, 0.4, 0.3)) });
        }
        Near(body[BodyJoint.RightFoot].Position, 0.1, 0.4, 0.3, 0.01);
    }

    static void Component()
    {
        var avatar = new MarionetteAvatar();
        UnityEngine.Transform hips = avatar.transform.Add("Hips", 0, 92, 0), hand = null; // In centimetres.
        UnityEngine.Transform chest = hips.Add("Spine", 0, 12, 0).Add("Chest", 0, 16, 0);
        chest.Add("Neck", 0, 24, 0).Add("Head", 0, 9, 0);
        foreach (int x in new[] { -1, 1 })
        {
            string side = x < 0 ? "Left" : "Right";
            hand = chest.Add(side + "Shoulder", 3 * x, 19, 0).Add(side + "Arm", 15 * x, 0, 0)
                        .Add(side + "ForeArm", 30 * x, 0, 0).Add(side + "Hand", 25 * x, 0, 0);
            hips.Add(side + "UpLeg", 9 * x, -3, 0).Add(side + "Leg", 0, -41, 1).Add(side + "Foot", 0, -41, -1);
        }
        var room = new UnityEngine.Transform();
        avatar.head = room.Add("", 1, 1.6f, 2);
        avatar.leftHand = room.Add("", 0.8f, 1, 2.1f);
        avatar.rightHand = room.Add("", 1.25f, 1.2f, 2.3f);
        foreach (string message in new[] { "Start", "LateUpdate", "LateUpdate", "OnDestroy" })
        {
            typeof(MarionetteAvatar).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(avatar,
                                                                                                               null);
        }
        Near(hand.position, 1.25 + 0.03, 1.2 + 0.08, 2.3, 0.02); // The wrist is above an upright grip, and outside it.
    }

    static void Main()
    {
        Kinematics();
        Control();
        Skinning();
        Trackers();
        Component();
        try
        {
            new Body(new Measurements { EyeHeight = 160 });
        }
        catch (ArgumentException error)
        {
            Console.WriteLine(error.Message);
        }
    }
}
