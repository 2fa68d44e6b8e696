// A Unity component that poses a humanoid from a headset and two controllers. Put it on the model's root, which should
// have no parent, and leave its Animator without a controller.
using System.Collections.Generic;
using Marionette;
using UnityEngine;

public sealed class MarionetteAvatar : MonoBehaviour
{
    // Tracked, with the floor at y = 0. The hands are grip poses; an inactive one counts as lost.
    public Transform head, leftHand, rightHand;
    public float eyeHeight = 1.6f;

    readonly List<Transform> bones = new List<Transform>();
    Body body;
    HumanoidRig rig;
    JointPose[] pose;

    void Start()
    {
        var joints = new List<JointDefinition>();
        AddChildren(transform, -1, joints);
        body = new Body(new Measurements { EyeHeight = eyeHeight });
        using (var skeleton = new Skeleton(joints))
        {
            rig = new HumanoidRig(skeleton, body);
            pose = skeleton.RestPose();
        }
        transform.localPosition = rig.Placement.Position;
        transform.localRotation = rig.Placement.Rotation;
        transform.localScale = rig.Placement.Scale;
    }

    void AddChildren(Transform parent, int parentIndex, List<JointDefinition> joints)
    {
        foreach (Transform bone in parent)
        {
            if (bone.localScale.x * bone.localScale.y * bone.localScale.z == 0)
            {
                continue; // A hidden prop.
            }
            var origin = new JointPose(bone.localPosition, bone.localRotation, bone.localScale);
            joints.Add(new JointDefinition { Name = bone.name, Parent = parentIndex, Origin = origin });
            bones.Add(bone);
            AddChildren(bone, joints.Count - 1, joints);
        }
    }

    static Rigid? Grip(Transform hand) =>
        hand.gameObject.activeInHierarchy ? new Rigid(hand.position, hand.rotation) : (Rigid?)null;

    void LateUpdate()
    {
        body.Step(new Rigid(head.position, head.rotation), Grip(leftHand), Grip(rightHand), Time.deltaTime);
        rig.Step(pose);
        for (int i = 0; i < pose.Length; ++i)
        {
            bones[i].localPosition = pose[i].Position;
            bones[i].localRotation = pose[i].Rotation;
        }
    }

    void OnDestroy()
    {
        rig?.Dispose();
        body?.Dispose();
    }
}
