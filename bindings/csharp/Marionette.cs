// Marionette from C#, over its C library: put libmarionette.so where your runtime finds it.
//
// Everything here is in Unity's space: left-handed, with +Y up and +Z forward, in metres, seconds and radians. The
// library is right-handed with -Z forward, so each position, rotation and axis is mirrored in Z on its way in and out.
// In Unity, the vectors and quaternions below convert to and from Unity's own without a cast.
//
// An object must be used from one thread at a time. Errors throw ArgumentException, with the library's message.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Marionette
{
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
        public override string ToString() => FormattableString.Invariant($"{X:F4} {Y:F4} {Z:F4}");

        internal Vec3 Mirrored() => new Vec3(X, Y, -Z);
        // An axis of rotation mirrors the other way, so that angles about it keep their signs.
        internal Vec3 MirroredAxis() => new Vec3(-X, -Y, Z);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) =>
            new UnityEngine.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Quat
    {
        public double X, Y, Z, W;

        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }
        public static Quat Identity => new Quat(0, 0, 0, 1);

        internal Quat Mirrored() => new Quat(-X, -Y, Z, W);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Quat(UnityEngine.Quaternion q) => new Quat(q.x, q.y, q.z, q.w);
        public static implicit operator UnityEngine.Quaternion(Quat q) =>
            new UnityEngine.Quaternion((float)q.X, (float)q.Y, (float)q.Z, (float)q.W);
#endif
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Rigid
    {
        public Vec3 Position;
        public Quat Rotation;

        public Rigid(Vec3 position, Quat rotation) { Position = position; Rotation = rotation; }
        public Rigid(Vec3 position) : this(position, Quat.Identity) { }

        internal Rigid Mirrored() => new Rigid(Position.Mirrored(), Rotation.Mirrored());
    }

    /// <summary>A skeleton's pose is one of these for each joint, in its parent's frame.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct JointPose
    {
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Scale;

        public JointPose(Vec3 position, Quat rotation,
                         Vec3 scale) { Position = position; Rotation = rotation; Scale = scale; }
        public JointPose(Vec3 position) : this(position, Quat.Identity, new Vec3(1, 1, 1)) { }

        internal JointPose Mirrored() => new JointPose(Position.Mirrored(), Rotation.Mirrored(), Scale);
    }

    public enum JointKind { Fixed, Hinge, Slider, Ball, Free }

    public sealed class JointDefinition
    {
        public string Name;
        /// <summary>An earlier joint, or -1.</summary>
        public int Parent = -1;
        public JointKind Kind;
        public JointPose Origin = new JointPose(new Vec3());
        /// <summary>Of a hinge, a slider or a ball's cone, in the joint's own frame.</summary>
        public Vec3 Axis = new Vec3(1, 0, 0);
        /// <summary>The limits of a hinge or a slider, or of the twist of a ball that has a cone.</summary>
        public double Lower = double.NegativeInfinity, Upper = double.PositiveInfinity;
        /// <summary>If above zero, how far a ball may swing from its axis.</summary>
        public double ConeSwing;
        /// <summary>For a RobotController; zero if it is unknown.</summary>
        public double MaxSpeed;
        /// <summary>The joint that this one follows, or -1.</summary>
        public int MimicSource = -1;
        public double MimicMultiplier = 1, MimicOffset;
    }

    /// <summary>Owns an object of the library.</summary>
    public abstract class NativeObject : IDisposable
    {
        internal Native.Handle Handle;

        public void Dispose() => Handle.Dispose();
    }

    public sealed class Skeleton : NativeObject
    {
        public int JointCount { get; }

        public Skeleton(IReadOnlyList<JointDefinition> joints)
        {
            JointCount = joints.Count;
            var all = new Native.Joint[JointCount];
            using (var pins = new Native.Pins())
            {
                for (int i = 0; i < all.Length; ++i)
                {
                    JointDefinition joint = joints[i];
                    bool isBall = joint.Kind == JointKind.Ball;
                    if (isBall && joint.ConeSwing == 0 && !double.IsInfinity(joint.Upper - joint.Lower))
                    {
                        throw new ArgumentException($"ball {joint.Name} needs a ConeSwing for its limits to count");
                    }
                    const double far = double.PositiveInfinity;
                    all[i] = new Native.Joint
                    {
                        Name = pins.Add(Native.Utf8(joint.Name)),
                        Parent = joint.Parent,
                        Kind = joint.Kind,
                        Origin = joint.Origin.Mirrored(),
                        Axis = joint.Kind == JointKind.Slider ? joint.Axis.Mirrored() : joint.Axis.MirroredAxis(),
                        Lower = new Vec3(isBall ? -far : joint.Lower, -far, -far),
                        Upper = new Vec3(isBall ? far : joint.Upper, far, far),
                        ConeSwing = joint.ConeSwing,
                        TwistLower = joint.Lower,
                        TwistUpper = joint.Upper,
                        MaxSpeed = joint.MaxSpeed,
                        MimicMultiplier = joint.MimicMultiplier,
                        MimicOffset = joint.MimicOffset,
                        MimicSource = joint.MimicSource,
                    };
                }
                Native.Check(Native.marionette_skeleton_create(all, Native.Count(all), out IntPtr made));
                Handle = new Native.Handle(made, Native.marionette_skeleton_destroy);
            }
        }

        /// <summary>-1 if no joint has that name.</summary>
        public int Find(string name)
        {
            Native.Check(Native.marionette_skeleton_find(Handle, Native.Utf8(name), out int joint));
            return joint;
        }

        public JointPose[] RestPose()
        {
            var pose = new JointPose[JointCount];
            Native.Check(Native.marionette_skeleton_rest_pose(Handle, pose, Native.Count(pose)));
            return Native.Mirror(pose);
        }

        /// <summary>Each joint's transform in the skeleton's space.</summary>
        public JointPose[] ForwardKinematics(JointPose[] pose)
        {
            // Transforms multiply in the same way in either space, so nothing need be converted.
            var world = new JointPose[pose.Length];
            Native.Check(Native.marionette_forward_kinematics(Handle, pose, world, Native.Count(pose)));
            return world;
        }
    }

    /// <summary>An end effector's target, in the skeleton's space. It needs a position, a rotation or both.</summary>
    public struct Goal
    {
        public int Effector;
        public Vec3? Position;
        public Quat? Rotation;
        /// <summary>The way that the elbow or knee should point.</summary>
        public Vec3? Pole;
        /// <summary>Its priority when goals conflict; 1 by default.</summary>
        public double? Weight;
    }

    public enum SolverKind { Auto, Analytic, Ccd, Fabrik, Jacobian, CcdTextbook, FabrikTextbook }
    public enum SolveStatus { Reached, OutOfReach, Blocked, OutOfIterations }

    [StructLayout(LayoutKind.Sequential)]
    public struct Solution
    {
        public SolveStatus Status;
        public int Iterations;
        public double PositionError, AngleError;
    }

    public sealed class Solver : NativeObject
    {
        readonly Native.Goal[] goals;
        readonly Native.Pins pins = new Native.Pins();

        public Solver(Skeleton skeleton)
        {
            goals = new Native.Goal[skeleton.JointCount];
            Native.Check(Native.marionette_solver_create(skeleton.Handle, out IntPtr made));
            Handle = new Native.Handle(made, Native.marionette_solver_destroy);
        }

        /// <summary>Moves the pose to meet the goals. With search, it restarts when stuck, and may jump.</summary>
        public Solution Solve(JointPose[] pose, IReadOnlyList<Goal> wanted, bool search = false,
                              SolverKind kind = SolverKind.Auto, int[] locked = null)
        {
            for (int i = 0; i < Math.Min(wanted.Count, goals.Length); ++i)
            {
                Goal goal = wanted[i];
                goals[i] = new Native.Goal
                {
                    Effector = goal.Effector,
                    Parts = (goal.Position.HasValue ? 1 : 0) + (goal.Rotation.HasValue ? 2 : 0) +
                            (goal.Pole.HasValue ? 4 : 0),
                    Pose = new Rigid(goal.Position.GetValueOrDefault(), goal.Rotation.GetValueOrDefault()).Mirrored(),
                    Pole = goal.Pole.GetValueOrDefault().Mirrored(),
                    Weight = goal.Weight ?? 1,
                };
            }
            Native.Mirror(pose);
            try
            {
                var problem = new Native.Problem
                {
                    Goals = pins.Add(goals), GoalCount = (UIntPtr)wanted.Count,
                    Locked = pins.Add(locked), LockedCount = Native.Count(locked),
                    Solver = kind, Search = search ? 1 : 0,
                };
                Native.Check(Native.marionette_solver_solve(Handle, ref problem, pose, Native.Count(pose),
                                                            out Solution solution));
                return solution;
            }
            finally
            {
                pins.Dispose();
                Native.Mirror(pose);
            }
        }
    }

    /// <summary>One end effector, on the plain values of the hinges and sliders above it, root first.</summary>
    public sealed class Chain : NativeObject
    {
        public int[] Joints { get; }

        public Chain(Skeleton skeleton, int effector)
        {
            Native.Check(Native.marionette_chain_create(skeleton.Handle, effector, out IntPtr made));
            Handle = new Native.Handle(made, Native.marionette_chain_destroy);
            Native.Check(Native.marionette_chain_size(Handle, out UIntPtr n));
            Joints = new int[(int)n];
            Native.Check(Native.marionette_chain_joints(Handle, Joints, new double[(int)n], new double[(int)n], n));
        }

        public Rigid Forward(double[] values)
        {
            Native.Check(Native.marionette_chain_forward(Handle, values, Native.Count(values), (UIntPtr)1,
                                                         out Rigid pose));
            return pose.Mirrored();
        }

        /// <summary>Linear rows first, and then angular ones.</summary>
        public double[,] Jacobian(double[] values)
        {
            var matrix = new double[6, values.Length];
            Native.Check(Native.marionette_chain_jacobian(Handle, values, Native.Count(values), (UIntPtr)1, matrix));
            for (int row = 2; row <= 4; ++row) // Linear Z, and angular X and Y.
            {
                for (int column = 0; column < values.Length; ++column)
                {
                    matrix[row, column] *= -1;
                }
            }
            return matrix;
        }

        /// <summary>Searches from the given values, and overwrites them. False if it missed.</summary>
        public bool Solve(Rigid target, double[] values, double tolerance = 1e-5)
        {
            target = target.Mirrored();
            Native.Check(Native.marionette_chain_solve(Handle, ref target, values, Native.Count(values), (UIntPtr)1,
                                                       tolerance, values, out byte reached));
            return reached != 0;
        }
    }

    /// <summary>A person's measurements. One that is zero is estimated.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Measurements
    {
        public double EyeHeight, ShoulderWidth, UpperArm, Forearm, Thigh, Shin, Foot, HipWidth;

        /// <summary>Of someone who stands in a T-pose and looks ahead.</summary>
        public static Measurements Calibrate(Rigid head, Rigid leftGrip, Rigid rightGrip)
        {
            head = head.Mirrored();
            leftGrip = leftGrip.Mirrored();
            rightGrip = rightGrip.Mirrored();
            Native.Check(Native.marionette_calibrate(ref head, ref leftGrip, ref rightGrip,
                                                     out Native.Profile profile));
            return profile.Lengths;
        }
    }

    public struct TrackerPoses
    {
        public Rigid? Waist, Chest, LeftFoot, RightFoot, LeftKnee, RightKnee, LeftElbow, RightElbow;

        internal Native.Trackers ToNative() => new Native.Trackers
        {
            Waist = Waist, Chest = Chest, LeftFoot = LeftFoot, RightFoot = RightFoot,
            LeftKnee = LeftKnee, RightKnee = RightKnee, LeftElbow = LeftElbow, RightElbow = RightElbow,
        };
    }

    public enum BodyJoint
    {
        Hips, Spine, Chest, UpperChest, Neck, Head,
        LeftShoulder, LeftUpperArm, LeftLowerArm, LeftHand, RightShoulder, RightUpperArm, RightLowerArm, RightHand,
        LeftUpperLeg, LeftLowerLeg, LeftFoot, LeftToes, RightUpperLeg, RightLowerLeg, RightFoot, RightToes,
    }

    /// <summary>A whole person, from a headset, two controllers and any trackers.</summary>
    public sealed class Body : NativeObject
    {
        readonly Rigid[] joints = new Rigid[(int)BodyJoint.RightToes + 1];

        /// <param name="handInGrip">The right wrist in its grip's frame, if not that of a usual controller.</param>
        /// <param name="mounts">Each tracker's pose in the frame of its part of the body.</param>
        public Body(Measurements lengths = default(Measurements), bool seated = false, Rigid? handInGrip = null,
                    TrackerPoses mounts = default(TrackerPoses))
        {
            var profile = new Native.Profile
            {
                Lengths = lengths, HandInGrip = handInGrip, Mounts = mounts.ToNative(), Seated = seated ? 1 : 0,
            };
            Native.Check(Native.marionette_body_create(ref profile, out IntPtr made));
            Handle = new Native.Handle(made, Native.marionette_body_destroy);
        }

        /// <summary>As of the last step. None has a turn in a T-pose that faces +Z.</summary>
        public Rigid this[BodyJoint joint] => joints[(int)joint].Mirrored();

        /// <summary>The hands are OpenXR's grip poses, or null while they are not tracked.</summary>
        public void Step(Rigid head, Rigid? left, Rigid? right, double seconds, double floor = 0,
                         TrackerPoses trackers = default(TrackerPoses), Vec3 travel = default(Vec3))
        {
            var input = new Native.BodyInput
            {
                Head = head.Mirrored(), Left = left, Right = right, Trackers = trackers.ToNative(),
                Travel = travel.Mirrored(), Floor = floor,
            };
            Native.Check(Native.marionette_body_step(Handle, ref input, seconds, joints, Native.Count(joints)));
        }

        /// <summary>Says that later poses are moved by this, as after a snap turn.</summary>
        public void Teleport(Rigid newFromOld)
        {
            newFromOld = newFromOld.Mirrored();
            Native.Check(Native.marionette_body_teleport(Handle, ref newFromOld));
        }

        public void Reset() => Native.Check(Native.marionette_body_reset(Handle));
    }

    /// <summary>How far each hand's fingers are curled, from 0 to 1.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Fingers
    {
        public double LeftTrigger, RightTrigger, LeftSqueeze, RightSqueeze;
    }

    /// <summary>Any humanoid skeleton, posed as a body is.</summary>
    public sealed class HumanoidRig : NativeObject
    {
        readonly Body body;

        /// <summary>Where to put the skeleton's own space in the world. It scales and turns upright.</summary>
        public JointPose Placement { get; }

        /// <param name="body">It must have had a step, or have an eye height.</param>
        /// <param name="bones">Joints for any of VRM 1.0's bone names. The rest are found by name or shape.</param>
        /// <param name="stretch">The arms change length, so that the palms are always on the grips.</param>
        public HumanoidRig(Skeleton skeleton, Body body, IReadOnlyDictionary<string, int> bones = null,
                           bool stretch = false)
        {
            this.body = body;
            using (var pins = new Native.Pins())
            {
                var named = new List<Native.Bone>();
                foreach (KeyValuePair<string, int> bone in bones ?? new Dictionary<string, int>())
                {
                    named.Add(new Native.Bone { Name = pins.Add(Native.Utf8(bone.Key)), Joint = bone.Value });
                }
                Native.Check(Native.marionette_avatar_create(skeleton.Handle, named.ToArray(), (UIntPtr)named.Count,
                                                             body.Handle, stretch ? 1 : 0, out IntPtr made));
                Handle = new Native.Handle(made, Native.marionette_avatar_destroy);
            }
            Native.Check(Native.marionette_avatar_placement(Handle, out JointPose placement));
            Placement = placement.Mirrored();
        }

        /// <summary>Fills the pose for the body's last step.</summary>
        public void Step(JointPose[] pose, Fingers fingers = default(Fingers))
        {
            Native.Check(Native.marionette_avatar_step(Handle, body.Handle, ref fingers, pose, Native.Count(pose)));
            Native.Mirror(pose);
        }
    }

    /// <summary>A mesh, or with no triangles the convex hull of its points, grown by the radius.</summary>
    public sealed class CollisionShape
    {
        public int Joint;
        public Vec3[] Points;
        public int[] Triangles;
        public double Radius;
    }

    public enum Hindrance { None, Speed, Reach, JointLimit, Collision, Plane, Unwinding }

    [StructLayout(LayoutKind.Sequential)]
    public struct ToolStatus
    {
        public Rigid Pose;
        public double PositionError, AngleError;
        public Hindrance Hindrance;
        /// <summary>The one that is at its limit, or -1.</summary>
        public int Joint;
    }

    /// <summary>Moves a robot toward targets, within its limits. Its values are one number for each joint.</summary>
    public sealed class RobotController : NativeObject
    {
        readonly Native.OptionalPose[] targets;

        public double[] Values { get; }
        public double[] Velocities { get; }

        /// <param name="driven">Joints that follow a value of their own, as a gripper's do.</param>
        /// <param name="table">The Y that links stay above.</param>
        /// <param name="skipped">Two joints for each pair of links that needs no collision check.</param>
        public RobotController(Skeleton skeleton, int[] effectors, double[] start, int[] driven = null,
                               CollisionShape[] shapes = null, double? table = null, int[] skipped = null,
                               double acceleration = 10)
        {
            if (skipped?.Length % 2 > 0)
            {
                throw new ArgumentException("skipped must have two joints for each pair");
            }
            targets = new Native.OptionalPose[effectors.Length];
            Values = new double[skeleton.JointCount];
            Velocities = new double[skeleton.JointCount];
            using (var pins = new Native.Pins())
            {
                Native.Shape[] solids = Array.ConvertAll(shapes ?? new CollisionShape[0], shape => new Native.Shape
                {
                    Mesh = new Native.Mesh(shape.Points, null, shape.Triangles, pins), Radius = shape.Radius,
                                                         Joint = shape.Joint,
                });
                var setup = new Native.ControlSetup
                {
                    Tools = pins.Add(Array.ConvertAll(effectors, joint => new Native.Tool { Effector = joint })),
                    ToolCount = Native.Count(effectors),
                    Driven = pins.Add(driven), DrivenCount = Native.Count(driven),
                    Shapes = pins.Add(solids), ShapeCount = Native.Count(solids),
                    Planes = pins.Add(new[] { 0, 1, 0, table ?? 0 }), PlaneCount = (UIntPtr)(table.HasValue ? 1 : 0),
                    Skipped = pins.Add(skipped), SkippedCount = (UIntPtr)((skipped?.Length ?? 0) / 2),
                    Acceleration = acceleration,
                };
                Native.Check(Native.marionette_controller_create(skeleton.Handle, ref setup, start,
                                                                 Native.Count(start), out IntPtr made));
                Handle = new Native.Handle(made, Native.marionette_controller_destroy);
            }
            ReadState();
        }

        /// <summary>A tool whose target is null stops, and so do the driven joints if they have no values.</summary>
        public void Step(Rigid?[] tools, double seconds, double[] driven = null)
        {
            for (int i = 0; i < Math.Min(tools.Length, targets.Length); ++i)
            {
                targets[i] = tools[i];
            }
            Native.Check(Native.marionette_controller_step(Handle, targets, Native.Count(tools), driven,
                                                           Native.Count(driven), seconds));
            ReadState();
        }

        public ToolStatus Tool(int index)
        {
            Native.Check(Native.marionette_controller_tool(Handle, (UIntPtr)(uint)index, out ToolStatus status));
            status.Pose = status.Pose.Mirrored();
            return status;
        }

        public void Reset(double[] values)
        {
            Native.Check(Native.marionette_controller_reset(Handle, values, Native.Count(values)));
            ReadState();
        }

        void ReadState() => Native.Check(Native.marionette_controller_state(Handle, Values, Velocities,
                                                                            Native.Count(Values)));
    }

    public enum Weighting { Rigid, Distance, Smooth }
    public enum Skinning { Rigid, Linear, DualQuaternion }

    [StructLayout(LayoutKind.Sequential)]
    public struct Influence
    {
        public int Joint;
        public float Weight;
    }

    /// <summary>A mesh that is bound to a skeleton's rest pose.</summary>
    public sealed class Skin : NativeObject
    {
        readonly float[] positions, normals;
        readonly JointPose[] mirrored;

        /// <param name="normals">Null has them computed.</param>
        /// <param name="triangles">Clockwise from outside, as in Unity.</param>
        public Skin(Skeleton skeleton, Vec3[] positions, Vec3[] normals, int[] triangles,
                    Weighting method = Weighting.Smooth)
        {
            mirrored = new JointPose[skeleton.JointCount];
            this.positions = new float[3 * positions.Length];
            this.normals = new float[3 * positions.Length];
            using (var pins = new Native.Pins())
            {
                var mesh = new Native.Mesh(positions, normals, triangles, pins);
                Native.Check(Native.marionette_skin_create(skeleton.Handle, ref mesh, method, out IntPtr made));
                Handle = new Native.Handle(made, Native.marionette_skin_destroy);
            }
        }

        /// <summary>The largest weights of one vertex after another, for an engine that skins by itself.</summary>
        public Influence[] Weights(int perVertex = 4)
        {
            var all = new Influence[checked(positions.Length / 3 * perVertex)];
            Native.Check(Native.marionette_skin_weights(Handle, all, (UIntPtr)perVertex,
                                                        (UIntPtr)(positions.Length / 3)));
            return all;
        }

        public void Deform(JointPose[] pose, Vec3[] posedPositions, Vec3[] posedNormals = null,
                           Skinning method = Skinning.Linear)
        {
            if (pose.Length != mirrored.Length || (posedNormals ?? posedPositions).Length != posedPositions.Length)
            {
                throw new ArgumentException("there must be a pose for each joint, and a normal for each position");
            }
            pose.CopyTo(mirrored, 0); // Another skin may be reading the same pose.
            Native.Check(Native.marionette_skin_deform(Handle, method, Native.Mirror(mirrored), Native.Count(pose),
                                                       positions, normals, Native.Count(posedPositions)));
            for (int i = 0; i < posedPositions.Length; ++i)
            {
                posedPositions[i] = new Vec3(positions[3 * i], positions[3 * i + 1], -positions[3 * i + 2]);
                if (posedNormals != null)
                {
                    posedNormals[i] = new Vec3(normals[3 * i], normals[3 * i + 1], -normals[3 * i + 2]);
                }
            }
        }
    }

    // marionette.h, in its own right-handed space. Every struct is blittable, so a call copies nothing.
    static class Native
    {
        const string Library = "marionette";
        const int InvalidArgument = 1, OutOfMemory = 2;

        public static void Check(int error)
        {
            if (error == 0)
            {
                return;
            }
            var bytes = new List<byte>();
            for (IntPtr text = marionette_error_message(); Marshal.ReadByte(text, bytes.Count) != 0;)
            {
                bytes.Add(Marshal.ReadByte(text, bytes.Count));
            }
            string cause = Encoding.UTF8.GetString(bytes.ToArray());
            throw error == InvalidArgument ? new ArgumentException(cause)
                : error == OutOfMemory ? new OutOfMemoryException(cause)
                : (Exception)new InvalidOperationException(cause);
        }

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");
        public static UIntPtr Count(Array array) => (UIntPtr)(array?.Length ?? 0);

        public static JointPose[] Mirror(JointPose[] pose)
        {
            for (int i = 0; i < pose.Length; ++i)
            {
                pose[i] = pose[i].Mirrored();
            }
            return pose;
        }

        public sealed class Handle : SafeHandle
        {
            readonly Action<IntPtr> destroy;

            public Handle(IntPtr made, Action<IntPtr> destroy) : base(IntPtr.Zero, true)
            {
                this.destroy = destroy;
                SetHandle(made);
            }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                destroy(handle);
                return true;
            }
        }

        // Keeps arrays in place while a struct points at them.
        public sealed class Pins : IDisposable
        {
            readonly List<GCHandle> handles = new List<GCHandle>();

            public IntPtr Add(Array array)
            {
                if (array == null)
                {
                    return IntPtr.Zero;
                }
                handles.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
                return handles[handles.Count - 1].AddrOfPinnedObject();
            }

            public void Dispose()
            {
                handles.ForEach(one => one.Free());
                handles.Clear();
            }
        }

#pragma warning disable 649 // Some fields are only ever zero, or are written by the library.
        public struct OptionalPose
        {
            public Rigid Pose;
            public int Present;

            public static implicit operator OptionalPose(Rigid? pose) =>
                new OptionalPose { Pose = pose.GetValueOrDefault().Mirrored(), Present = pose.HasValue ? 1 : 0 };
        }

        public struct Joint
        {
            public IntPtr Name;
            public int Parent;
            public JointKind Kind;
            public JointPose Origin;
            public Vec3 Axis, Lower, Upper, RestFirst, RestLast;
            public double ConeSwing, TwistLower, TwistUpper, MaxSpeed, MimicMultiplier, MimicOffset;
            public int MimicSource;
        }

        public struct Goal
        {
            public int Effector, Parts;
            public Rigid Pose;
            public Vec3 Pole;
            public double Weight;
        }

        public struct Problem
        {
            public IntPtr Goals;
            public UIntPtr GoalCount;
            public IntPtr Locked;
            public UIntPtr LockedCount;
            public IntPtr Preferred;
            public double Tolerance;
            public int MaxIterations;
            public SolverKind Solver;
            public int Search;
        }

        public struct Trackers
        {
            public OptionalPose Waist, Chest, LeftFoot, RightFoot, LeftKnee, RightKnee, LeftElbow, RightElbow;
        }

        public struct Profile
        {
            public Measurements Lengths;
            public OptionalPose HandInGrip;
            public Trackers Mounts;
            public int Seated;
        }

        public struct BodyInput
        {
            public Rigid Head;
            public OptionalPose Left, Right;
            public Trackers Trackers;
            public Vec3 Travel;
            public double Floor;
        }

        public struct Bone
        {
            public IntPtr Name;
            public int Joint;
        }

        public struct Mesh
        {
            public IntPtr Positions, Normals;
            public UIntPtr VertexCount;
            public IntPtr Indices;
            public UIntPtr TriangleCount;

            public Mesh(Vec3[] positions, Vec3[] normals, int[] triangles, Pins pins)
            {
                if ((normals != null && normals.Length != positions.Length) || triangles?.Length % 3 > 0)
                {
                    throw new ArgumentException("a mesh needs one normal a position, and three indices a triangle");
                }
                var indices = (int[])triangles?.Clone() ?? new int[0];
                for (int first = 0; first < indices.Length; first += 3)
                {
                    Array.Reverse(indices, first, 3); // A mirror turns a triangle's winding round.
                }
                Positions = pins.Add(Mirrored(positions));
                Normals = pins.Add(normals == null ? null : Mirrored(normals));
                VertexCount = Count(positions);
                Indices = pins.Add(indices);
                TriangleCount = (UIntPtr)(indices.Length / 3);
            }

            static float[] Mirrored(Vec3[] points)
            {
                var numbers = new float[3 * points.Length];
                for (int i = 0; i < points.Length; ++i)
                {
                    numbers[3 * i] = (float)points[i].X;
                    numbers[3 * i + 1] = (float)points[i].Y;
                    numbers[3 * i + 2] = (float)-points[i].Z;
                }
                return numbers;
            }
        }

        public struct Shape
        {
            public Mesh Mesh;
            public double Radius;
            public int Joint;
        }

        public struct Tool
        {
            public int Effector, PositionOnly;
        }

        public struct ControlSetup
        {
            public IntPtr Tools;
            public UIntPtr ToolCount;
            public IntPtr Driven;
            public UIntPtr DrivenCount;
            public IntPtr Shapes;
            public UIntPtr ShapeCount;
            public IntPtr Planes;
            public UIntPtr PlaneCount;
            public IntPtr Skipped;
            public UIntPtr SkippedCount;
            public IntPtr Posture, Accelerations;
            public double Acceleration, Clearance;
        }
#pragma warning restore 649

        [DllImport(Library)] public static extern IntPtr marionette_error_message();
        [DllImport(Library)] public static extern int marionette_skeleton_create(
            Joint[] joints, UIntPtr count, out IntPtr skeleton);
        [DllImport(Library)] public static extern void marionette_skeleton_destroy(IntPtr skeleton);
        [DllImport(Library)] public static extern int marionette_skeleton_find(
            Handle skeleton, byte[] name, out int joint);
        [DllImport(Library)] public static extern int marionette_skeleton_rest_pose(
            Handle skeleton, [Out] JointPose[] pose, UIntPtr count);
        [DllImport(Library)] public static extern int marionette_forward_kinematics(
            Handle skeleton, JointPose[] pose, [Out] JointPose[] world, UIntPtr count);
        [DllImport(Library)] public static extern int marionette_solver_create(Handle skeleton, out IntPtr solver);
        [DllImport(Library)] public static extern void marionette_solver_destroy(IntPtr solver);
        [DllImport(Library)] public static extern int marionette_solver_solve(
            Handle solver, ref Problem problem, [In, Out] JointPose[] pose, UIntPtr count, out Solution solution);
        [DllImport(Library)] public static extern int marionette_chain_create(
            Handle skeleton, int effector, out IntPtr chain);
        [DllImport(Library)] public static extern void marionette_chain_destroy(IntPtr chain);
        [DllImport(Library)] public static extern int marionette_chain_size(Handle chain, out UIntPtr n);
        [DllImport(Library)] public static extern int marionette_chain_joints(
            Handle chain, [Out] int[] joints, [Out] double[] lower, [Out] double[] upper, UIntPtr n);
        [DllImport(Library)] public static extern int marionette_chain_forward(
            Handle chain, double[] values, UIntPtr n, UIntPtr count, out Rigid pose);
        [DllImport(Library)] public static extern int marionette_chain_jacobian(
            Handle chain, double[] values, UIntPtr n, UIntPtr count, [Out] double[,] jacobian);
        [DllImport(Library)] public static extern int marionette_chain_solve(
            Handle chain, ref Rigid pose, double[] start, UIntPtr n, UIntPtr count, double tolerance,
            [Out] double[] values, out byte reached);
        [DllImport(Library)] public static extern int marionette_calibrate(
            ref Rigid head, ref Rigid left, ref Rigid right, out Profile profile);
        [DllImport(Library)] public static extern int marionette_body_create(ref Profile profile, out IntPtr body);
        [DllImport(Library)] public static extern void marionette_body_destroy(IntPtr body);
        [DllImport(Library)] public static extern int marionette_body_step(
            Handle body, ref BodyInput input, double seconds, [Out] Rigid[] joints, UIntPtr count);
        [DllImport(Library)] public static extern int marionette_body_teleport(Handle body, ref Rigid newFromOld);
        [DllImport(Library)] public static extern int marionette_body_reset(Handle body);
        [DllImport(Library)] public static extern int marionette_avatar_create(
            Handle skeleton, Bone[] bones, UIntPtr count, Handle body, int stretch, out IntPtr avatar);
        [DllImport(Library)] public static extern void marionette_avatar_destroy(IntPtr avatar);
        [DllImport(Library)] public static extern int marionette_avatar_placement(
            Handle avatar, out JointPose placement);
        [DllImport(Library)] public static extern int marionette_avatar_step(
            Handle avatar, Handle body, ref Fingers fingers, [Out] JointPose[] pose, UIntPtr count);
        [DllImport(Library)] public static extern int marionette_controller_create(
            Handle skeleton, ref ControlSetup setup, double[] start, UIntPtr count, out IntPtr controller);
        [DllImport(Library)] public static extern void marionette_controller_destroy(IntPtr controller);
        [DllImport(Library)] public static extern int marionette_controller_step(
            Handle controller, OptionalPose[] tools, UIntPtr toolCount, double[] driven, UIntPtr drivenCount,
            double seconds);
        [DllImport(Library)] public static extern int marionette_controller_state(
            Handle controller, [Out] double[] values, [Out] double[] velocities, UIntPtr count);
        [DllImport(Library)] public static extern int marionette_controller_tool(
            Handle controller, UIntPtr tool, out ToolStatus status);
        [DllImport(Library)] public static extern int marionette_controller_reset(
            Handle controller, double[] values, UIntPtr count);
        [DllImport(Library)] public static extern int marionette_skin_create(
            Handle skeleton, ref Mesh mesh, Weighting method, out IntPtr skin);
        [DllImport(Library)] public static extern void marionette_skin_destroy(IntPtr skin);
        [DllImport(Library)] public static extern int marionette_skin_weights(
            Handle skin, [Out] Influence[] influences, UIntPtr perVertex, UIntPtr count);
        [DllImport(Library)] public static extern int marionette_skin_deform(
            Handle skin, Skinning method, JointPose[] pose, UIntPtr jointCount, [Out] float[] positions,
            [Out] float[] normals, UIntPtr vertexCount);
    }
}
