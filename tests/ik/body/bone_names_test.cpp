#include "tests/support/catch.hpp"

#include <marionette/retarget.hpp>

namespace marionette {
namespace {

struct Scheme {
    const char* name;
    std::array<const char*, 2> sides;
    /// `a>b` is a child, and `a(b,c)` are several. What is in square brackets is there for each side, with `%` for that
    /// side's word. `=Bone` marks the joints that are bones, and no other may be taken for one.
    const char* tree;
};

struct Rig {
    Skeleton skeleton;
    std::map<std::string, std::string> bones;

    explicit Rig(const Scheme& scheme) {
        std::string text = scheme.tree;
        for (std::size_t open = text.find('['); open != std::string::npos; open = text.find('[')) {
            const std::string limb = text.substr(open + 1, text.find(']') - open - 1);
            const auto sided = [&](const char* word, const char* bone) {
                std::string filled;
                for (const char letter : limb) {
                    filled += letter == '%' ? word : letter == '=' ? bone : std::string(1, letter);
                }
                return filled;
            };
            text.replace(open, limb.size() + 2,
                         sided(scheme.sides[0], "=left") + "," + sided(scheme.sides[1], "=right"));
        }
        std::vector<int> forks{no_joint};
        int parent = no_joint;
        for (std::size_t at = 0; at < text.size();) {
            const std::size_t end = std::min(text.find_first_of(">(),", at), text.size());
            if (const std::string word = text.substr(at, end - at); !word.empty()) {
                const std::size_t mark = word.find('=');
                parent = skeleton.add({.name = word.substr(0, mark), .parent = parent});
                if (mark != std::string::npos) {
                    bones[word.substr(mark + 1)] = word.substr(0, mark);
                }
            }
            if (text[end] == '(') {
                forks.push_back(parent);
            } else if (text[end] == ')') {
                forks.pop_back();
            }
            parent = text[end] == ',' ? forks.back() : parent;
            at = end + 1;
        }
    }
};

constexpr auto schemes = std::to_array<Scheme>({
    {"Mixamo",
     {"Left", "Right"},
     "mixamorig7:Hips=hips(mixamorig7:Spine(mixamorig7:Neck>mixamorig7:Head=head>mixamorig7:HeadTop_End,"
     "[mixamorig7:%Shoulder>mixamorig7:%Arm=UpperArm>mixamorig7:%ForeArm=LowerArm>mixamorig7:%Hand=Hand>"
     "mixamorig7:%HandPinky1=LittleProximal>mixamorig7:%HandPinky2=LittleIntermediate>"
     "mixamorig7:%HandPinky3=LittleDistal>mixamorig7:%HandPinky4]),"
     "[mixamorig7:%UpLeg=UpperLeg>mixamorig7:%Leg=LowerLeg>mixamorig7:%Foot=Foot>mixamorig7:%ToeBase])"},
    {"Mixamo, with a prefix that seems to mean something",
     {"Left", "Right"},
     "R_TopHead_Hips=hips(R_TopHead_Spine(R_TopHead_Head=head,[R_TopHead_%Arm=UpperArm>R_TopHead_%ForeArm=LowerArm>"
     "R_TopHead_%Hand=Hand]),[R_TopHead_%UpLeg=UpperLeg>R_TopHead_%Leg=LowerLeg>R_TopHead_%Foot=Foot])"},
    {"a suffix, and meshes named as limbs",
     {"Left", "Right"},
     "Root(Head,[Arm%],Hips_Bob_01=hips(Spine_Bob_02(Head_Bob_03=head,[%Arm_Bob_04=UpperArm>%ForeArm_Bob_05=LowerArm>"
     "%Hand_Bob_06=Hand>%HandIndex1_Bob_07=IndexProximal])))"},
    {"VRoid",
     {"L", "R"},
     "Root>J_Bip_C_Hips=hips(J_Bip_C_Spine(J_Bip_C_Neck>J_Bip_C_Head=head,[J_Bip_%_Shoulder>J_Bip_%_UpperArm=UpperArm("
     "J_Sec_%_TopsUpperArmInside,J_Roll_%_UpperArm,J_Bip_%_LowerArm=LowerArm(J_Roll_%_Hand,J_Bip_%_Hand=Hand>"
     "J_Bip_%_Little1=LittleProximal))]),[J_Aim_%_UpperLeg,J_Bip_%_UpperLeg=UpperLeg>J_Bip_%_LowerLeg=LowerLeg>"
     "J_Bip_%_Foot=Foot])"},
    {"Unreal",
     {"l", "r"},
     "root(ik_hand_root([ik_hand_%]),ik_foot_root([ik_foot_%]),pelvis=hips(spine_01(neck_01>head=head,[clavicle_%>"
     "upperarm_%=UpperArm(upperarm_twist_01_%,lowerarm_%=LowerArm(lowerarm_twist_01_%,hand_%=Hand(wrist_inner_%,"
     "index_metacarpal_%>index_01_%=IndexProximal>index_02_%=IndexIntermediate>index_03_%=IndexDistal)))]),"
     "[thigh_%=UpperLeg(thigh_twist_01_%,calf_%=LowerLeg>foot_%=Foot>ball_%)]))"},
    {"VRM",
     {"left", "right"},
     "hips=hips(spine(head=head,[%Shoulder>%UpperArm=UpperArm>%LowerArm=LowerArm>%Hand=Hand>"
     "%ThumbMetacarpal=ThumbMetacarpal>%ThumbProximal=ThumbProximal>%ThumbDistal=ThumbDistal]),"
     "[%UpperLeg=UpperLeg>%LowerLeg=LowerLeg>%Foot=Foot>%Toes])"},
    {"Rigify's metarig",
     {"L", "R"},
     "spine=hips(spine.001>spine.003(spine.004>spine.005>spine.006=head,[shoulder.%>upper_arm.%=UpperArm>"
     "forearm.%=LowerArm>hand.%=Hand>palm.01.%>f_index.01.%=IndexProximal>f_index.02.%=IndexIntermediate]),"
     "[pelvis.%,thigh.%=UpperLeg>shin.%=LowerLeg>foot.%=Foot(toe.%,heel.02.%)])"},
    {"Rigify",
     {"L", "R"},
     "root([hand_ik.%],torso(hips,MCH-ROT-neck>neck>head,ORG-spine(ORG-spine.003(ORG-spine.006,[ORG-shoulder.%("
     "ORG-upper_arm.%>ORG-forearm.%>ORG-hand.%,upper_arm_fk.%>forearm_fk.%>hand_fk.%,DEF-upper_arm.%=UpperArm>"
     "DEF-upper_arm.%.001>DEF-forearm.%=LowerArm>DEF-forearm.%.001>DEF-hand.%=Hand>ORG-palm.01.%(ORG-f_ring.01.%,"
     "f_ring.01_master.%,DEF-f_ring.01.%=RingProximal))]),[DEF-thigh.%=UpperLeg>DEF-thigh.%.001>DEF-shin.%=LowerLeg>"
     "DEF-shin.%.001>DEF-foot.%=Foot])),DEF-spine=hips>DEF-spine.003>DEF-spine.006=head)"},
    {"Auto-Rig Pro",
     {"l", "r"},
     "c_traj>root.x=hips(spine_01.x(neck.x>head.x=head,[shoulder.%>arm_stretch.%=UpperArm(c_arm_twist_offset.%,"
     "forearm_stretch.%=LowerArm(forearm_twist.%,hand.%=Hand>c_index1_base.%>index1.%=IndexProximal>"
     "c_index2.%=IndexIntermediate))]),[thigh_stretch.%=UpperLeg(thigh_twist.%,leg_stretch.%=LowerLeg(leg_twist.%,"
     "foot.%=Foot))])"},
    {"3ds Max",
     {"L", "R"},
     "Bip001(Bip001 Footsteps,Bip001 Pelvis=hips>Bip001 Spine([Bip001 % Thigh=UpperLeg>Bip001 % Calf=LowerLeg>"
     "Bip001 % Foot=Foot],Bip001 Neck(Bip001 Head=head>Bip001 HeadNub,[Bip001 % Clavicle>Bip001 % UpperArm=UpperArm("
     "Bip001 % ForeTwist,Bip001 % Forearm=LowerArm>Bip001 % Hand=Hand(Bip001 % Finger0=ThumbMetacarpal>"
     "Bip001 % Finger01=ThumbProximal>Bip001 % Finger0Nub,Bip001 % Finger1=IndexProximal>"
     "Bip001 % Finger11=IndexIntermediate>Bip001 % Finger12=IndexDistal))])))"},
    {"Character Creator",
     {"L", "R"},
     "CC_Base_BoneRoot>CC_Base_Hip=hips(CC_Base_Pelvis([CC_Base_%_Thigh=UpperLeg(CC_Base_%_ThighTwist01,"
     "CC_Base_%_Calf=LowerLeg(CC_Base_%_KneeShareBone,CC_Base_%_Foot=Foot>CC_Base_%_IndexToe1))]),CC_Base_Waist("
     "CC_Base_NeckTwist01>CC_Base_Head=head,[CC_Base_%_Clavicle>CC_Base_%_Upperarm=UpperArm(CC_Base_%_UpperarmTwist01,"
     "CC_Base_%_Forearm=LowerArm(CC_Base_%_ElbowShareBone,CC_Base_%_Hand=Hand>CC_Base_%_Mid1=MiddleProximal))]))"},
    {"Daz Genesis 8",
     {"l", "r"},
     "hip=hips(pelvis([%ThighBend=UpperLeg>%ThighTwist>%Shin=LowerLeg>%Foot=Foot]),abdomenLower(neckLower>head=head,"
     "[%Collar>%ShldrBend=UpperArm>%ShldrTwist>%ForearmBend=LowerArm>%ForearmTwist>%Hand=Hand>%Carpal1>"
     "%Index1=IndexProximal]))"},
    {"Daz Genesis 9",
     {"l", "r"},
     "hip=hips(pelvis([%_thigh=UpperLeg(%_thightwist1,%_shin=LowerLeg>%_foot=Foot)]),spine1(head=head,[%_shoulder>"
     "%_upperarm=UpperArm(%_upperarmtwist1,%_forearm=LowerArm>%_hand=Hand>%_indexmetacarpal>%_index1=IndexProximal)])"
     ")"},
    {"MakeHuman",
     {"L", "R"},
     "root=hips(spine05(neck01>head=head,[clavicle.%>shoulder01.%>upperarm01.%=UpperArm>upperarm02.%>"
     "lowerarm01.%=LowerArm>lowerarm02.%>wrist.%=Hand(finger1-1.%=ThumbMetacarpal>finger1-2.%=ThumbProximal,"
     "metacarpal4.%>finger5-1.%=LittleProximal)]),[pelvis.%>upperleg01.%=UpperLeg>upperleg02.%>lowerleg01.%=LowerLeg>"
     "lowerleg02.%>foot.%=Foot])"},
    {"HumanIK",
     {"Left", "Right"},
     "Hero_Reference>Hero_Hips=hips(Hero_Spine(Hero_Head=head,[Hero_%Shoulder>Hero_%Arm=UpperArm>Hero_%ArmRoll>"
     "Hero_%ForeArm=LowerArm>Hero_%ForeArmRoll>Hero_%Hand=Hand>Hero_%InHandRing>Hero_%HandRing1=RingProximal]),"
     "[Hero_%UpLeg=UpperLeg>Hero_%UpLegRoll>Hero_%Leg=LowerLeg>Hero_%LegRoll>Hero_%Foot=Foot])"},
    {"SMPL",
     {"left", "right"},
     "pelvis=hips([%_hip=UpperLeg>%_knee=LowerLeg>%_ankle=Foot>%_foot],spine1(neck>head=head,[%_collar>"
     "%_shoulder=UpperArm>%_elbow=LowerArm>%_wrist=Hand>%_hand]))"},
    {"Source",
     {"L", "R"},
     "ValveBiped.Bip01_Pelvis=hips([ValveBiped.Bip01_%_Thigh=UpperLeg>ValveBiped.Bip01_%_Calf=LowerLeg>"
     "ValveBiped.Bip01_%_Foot=Foot],ValveBiped.Bip01_Spine(ValveBiped.Bip01_Head1=head,["
     "ValveBiped.Bip01_%_UpperArm=UpperArm(ValveBiped.Bip01_%_Elbow,ValveBiped.Bip01_%_Forearm=LowerArm("
     "ValveBiped.Bip01_%_Ulna,ValveBiped.Bip01_%_Hand=Hand(ValveBiped.Bip01_%_Finger4=LittleProximal,"
     "ValveBiped.Bip01_%_Finger0=ThumbMetacarpal)))]))"},
    {"Second Life",
     {"Left", "Right"},
     "mPelvis=hips(PELVIS,mTorso>mChest(mNeck>mHead=head(HEAD,mSkull),[mCollar%>mShoulder%=UpperArm(%_UPPER_ARM,"
     "mElbow%=LowerArm(%_LOWER_ARM,mWrist%=Hand(%_HAND,mHandMiddle1%=MiddleProximal)))]),[mHip%=UpperLeg>"
     "mKnee%=LowerLeg>mAnkle%=Foot>mFoot%>mToe%])"},
    {"Roblox",
     {"Left", "Right"},
     "HumanoidRootNode>LowerTorso=hips(UpperTorso(Head=head,[%UpperArm=UpperArm>%LowerArm=LowerArm>%Hand=Hand]),"
     "[%UpperLeg=UpperLeg>%LowerLeg=LowerLeg>%Foot=Foot])"},
    {"CMU's ASF",
     {"l", "r"},
     "root=hips([%hipjoint>%femur=UpperLeg>%tibia=LowerLeg>%foot=Foot>%toes],lowerback>thorax(upperneck>head=head,"
     "[%clavicle>%humerus=UpperArm>%radius=LowerArm>%wrist=Hand>%hand]))"},
    {"BioVision",
     {"LEFT", "RIGHT"},
     "HIPS=hips([%HIP=UpperLeg>%KNEE=LowerLeg>%ANKLE=Foot],CHEST(NECK>HEAD=head,[%COLLAR>%UPARM=UpperArm>"
     "%LOWARM=LowerArm>%HAND=Hand]))"},
    {"MMD",
     {"左", "右"},
     "全ての親([%足ＩＫ>%つま先ＩＫ],センター>グルーブ>腰=hips(上半身>上半身2(首>頭=head>頭先,[%肩P>%肩>%肩C>%腕="
     "UpperArm>%腕捩("
     "%腕捩1,%ひじ=LowerArm>%手捩>%手首=Hand(%ダミー,%親指０=ThumbMetacarpal>%親指１=ThumbProximal>%親指２=ThumbDistal>"
     "%親指先,%人指１=IndexProximal>%人指２=IndexIntermediate))]),下半身([腰キャンセル%(%足D>%ひざD>%足首D>%足先EX,"
     "%足=UpperLeg>%ひざ=LowerLeg>%足首=Foot>%つま先)])))"},
    {"MMD through Blender",
     {"L", "R"},
     "センター=hips(上半身(首>頭=head,[肩.%>腕.%=UpperArm>腕捩.%>ひじ.%=LowerArm>手捩.%>手首.%=Hand>薬指１.%="
     "RingProximal]),"
     "下半身([足D.%>ひざD.%>足首D.%,足.%=UpperLeg>ひざ.%=LowerLeg>足首.%=Foot]))"},
    {"MMD in English",
     {"L", "R"},
     "center=hips(upper body(neck>head=head,[shoulder_%>arm_%=UpperArm>arm twist_%>elbow_%=LowerArm>wrist twist_%>"
     "wrist_%=Hand>fore1_%=IndexProximal]),lower body([leg_%=UpperLeg>knee_%=LowerLeg>ankle_%=Foot]),[leg IK_%])"},
});

/// A figure 1.7 tall that faces -Z. It has a twist joint in the middle of each bone of its arms, and no toes.
struct Twisty {
    Skeleton skeleton;
    std::vector<Vec3> places;

    Twisty(const std::array<const char*, 5>& arm, const std::array<const char*, 3>& leg) {
        const auto add = [&](const std::string& name, int parent, const Vec3& place) {
            places.push_back(place);
            return skeleton.add({.name = name, .parent = parent});
        };
        const int chest = add("Chest", add("Hips", no_joint, {0, 0.95, 0}), {0, 1.25, 0});
        add("Head", add("Neck", chest, {0, 1.45, 0}), {0, 1.55, 0});
        for (const auto& [side, x] : {std::pair("_L", -1.0), std::pair("_R", 1.0)}) {
            for (int bone = 0, joint = chest; bone < 5; ++bone) {
                joint = add(arm[bone] + std::string(side), joint, {x * (0.18 + 0.14 * bone), 1.4, 0});
            }
            for (int bone = 0, joint = 0; bone < 3; ++bone) {
                joint = add(leg[bone] + std::string(side), joint, {x * 0.1, 0.9 - 0.41 * bone, 0});
            }
        }
    }

    [[nodiscard]] std::string joint_of(const FoundBones& found, const char* bone) const {
        return skeleton[found.bones.at(bone)].name;
    }
};

} // namespace

TEST_CASE("each common scheme's bones are found by name alone, and none of its helpers") {
    for (const Scheme& scheme : schemes) {
        CAPTURE(scheme.name);
        const Rig rig(scheme);
        const FoundBones found = find_bones(rig.skeleton, std::vector(rig.skeleton.size(), Vec3(0)));
        std::map<std::string, std::string> names;
        for (const auto& [bone, joint] : found.bones) {
            names[bone] = rig.skeleton[joint].name;
            CAPTURE(bone, names[bone]);
            CHECK(rig.bones.contains(bone));
        }
        for (const auto& [bone, joint] : rig.bones) {
            CHECK(names[bone] == joint);
        }
        CHECK(found.guessed.empty());
    }
}

TEST_CASE("legs with unknown names are a guess, and leave the arms' names alone") {
    const Twisty rig({"arm", "a", "elbow", "b", "wrist"}, {"cuisse", "jambe", "pied"});
    const FoundBones found = find_bones(rig.skeleton, rig.places);
    CHECK(rig.joint_of(found, "leftLowerArm") == "elbow_L");
    CHECK(rig.joint_of(found, "rightHand") == "wrist_R");
    CHECK(rig.joint_of(found, "leftFoot") == "pied_L"); // Only the arms' names say which way it faces.
    CHECK(found.guessed == std::vector<std::string>{"leftUpperLeg", "leftLowerLeg", "leftFoot", "rightUpperLeg",
                                                    "rightLowerLeg", "rightFoot"});
}

TEST_CASE("a guess passes over joints that are named as twists, and fills only what is not known") {
    const Twisty unknown({"bras", "bras_twist", "coude", "coudeRoll", "main"}, {"thigh", "shin", "foot"});
    const FoundBones found = find_bones(unknown.skeleton, unknown.places);
    CHECK(unknown.joint_of(found, "leftLowerArm") == "coude_L");
    CHECK(unknown.joint_of(found, "leftHand") == "main_L");
    CHECK(found.guessed.size() == 6);

    const Twisty no_elbow({"upperarm", "a", "coude", "b", "hand"}, {"thigh", "shin", "foot"});
    const FoundBones between = find_bones(no_elbow.skeleton, no_elbow.places, {{"rightLowerArm", 13}});
    CHECK(no_elbow.joint_of(between, "leftLowerArm") == "coude_L");
    CHECK(no_elbow.joint_of(between, "rightLowerArm") == "a_R");
    CHECK(between.guessed == std::vector<std::string>{"leftLowerArm"});
}

TEST_CASE("a figure with hands but no arms or legs lacks only its arms") {
    const Rig rig({"", {"Left", "Right"}, "Hips>Spine(Head,[%Hand])"});
    CHECK(missing_bones(rig.skeleton, find_humanoid(rig.skeleton, std::vector(5, Vec3(0)))) ==
          std::vector<std::string>{"leftUpperArm", "leftLowerArm", "rightUpperArm", "rightLowerArm"});
}

} // namespace marionette
