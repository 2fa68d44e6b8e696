<!-- Written by scripts/make_meshes.py. -->
<robot name="arm7">
  <material name="shell">
    <color rgba="0.93 0.93 0.92 1" />
  </material>
  <material name="dark">
    <color rgba="0.2 0.21 0.24 1" />
  </material>
  <material name="accent">
    <color rgba="0.13 0.52 0.95 1" />
  </material>
  <material name="steel">
    <color rgba="0.66 0.68 0.72 1" />
  </material>
  <link name="base">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/foot.obj" scale="1 1 1" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/base.obj" scale="1 1 1" />
      </geometry>
      <material name="shell" />
    </visual>
  </link>
  <joint name="joint1" type="revolute">
    <parent link="base" />
    <child link="link1" />
    <origin xyz="0 0 0.105" />
    <axis xyz="0 0 1" />
    <limit lower="-2.96" upper="2.96" effort="60" velocity="2" />
  </joint>
  <link name="link1">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/collar.obj" scale="1 1 1" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0.135" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/housing.obj" scale="1 1 1" />
      </geometry>
      <material name="shell" />
    </visual>
    <visual>
      <origin xyz="0 0 0.135" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/halo.obj" scale="1 1 1" />
      </geometry>
      <material name="accent" />
    </visual>
    <visual>
      <origin xyz="0 0 0.135" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/cap.obj" scale="1 1 1" />
      </geometry>
      <material name="dark" />
    </visual>
  </link>
  <joint name="joint2" type="revolute">
    <parent link="link1" />
    <child link="link2" />
    <origin xyz="0 0 0.135" />
    <axis xyz="0 1 0" />
    <limit lower="-2.09" upper="2.09" effort="60" velocity="2" />
  </joint>
  <link name="link2">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/hub.obj" scale="1 1 1" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/housing.obj" scale="1 1 1" />
      </geometry>
      <material name="shell" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/halo.obj" scale="1 1 1" />
      </geometry>
      <material name="accent" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/cap.obj" scale="1 1 1" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0.132" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/sleeve.obj" scale="1 1 0.9484" />
      </geometry>
      <material name="shell" />
    </visual>
  </link>
  <joint name="joint3" type="revolute">
    <parent link="link2" />
    <child link="link3" />
    <origin xyz="0 0 0.2293" />
    <axis xyz="0 0 1" />
    <limit lower="-2.96" upper="2.96" effort="60" velocity="2" />
  </joint>
  <link name="link3">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/collar.obj" scale="0.82 0.82 0.82" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0.1107" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/housing.obj" scale="0.82 0.82 0.82" />
      </geometry>
      <material name="shell" />
    </visual>
    <visual>
      <origin xyz="0 0 0.1107" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/halo.obj" scale="0.82 0.82 0.82" />
      </geometry>
      <material name="accent" />
    </visual>
    <visual>
      <origin xyz="0 0 0.1107" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/cap.obj" scale="0.82 0.82 0.82" />
      </geometry>
      <material name="dark" />
    </visual>
  </link>
  <joint name="joint4" type="revolute">
    <parent link="link3" />
    <child link="link4" />
    <origin xyz="0 0 0.1107" />
    <axis xyz="0 1 0" />
    <limit lower="-0.2" upper="2.4" effort="60" velocity="2" />
  </joint>
  <link name="link4">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/hub.obj" scale="0.82 0.82 0.82" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/housing.obj" scale="0.82 0.82 0.82" />
      </geometry>
      <material name="shell" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/halo.obj" scale="0.82 0.82 0.82" />
      </geometry>
      <material name="accent" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/cap.obj" scale="0.82 0.82 0.82" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0.10824" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/sleeve.obj" scale="0.82 0.82 0.989688" />
      </geometry>
      <material name="shell" />
    </visual>
  </link>
  <joint name="joint5" type="revolute">
    <parent link="link4" />
    <child link="link5" />
    <origin xyz="0 0 0.209226" />
    <axis xyz="0 0 1" />
    <limit lower="-2.96" upper="2.96" effort="60" velocity="2" />
  </joint>
  <link name="link5">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/collar.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0.090774" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/housing.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="shell" />
    </visual>
    <visual>
      <origin xyz="0 0 0.090774" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/halo.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="accent" />
    </visual>
    <visual>
      <origin xyz="0 0 0.090774" rpy="3.141592653589793 0 0" />
      <geometry>
        <mesh filename="arm7/cap.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="dark" />
    </visual>
  </link>
  <joint name="joint6" type="revolute">
    <parent link="link5" />
    <child link="link6" />
    <origin xyz="0 0 0.090774" />
    <axis xyz="0 1 0" />
    <limit lower="-2.09" upper="2.09" effort="60" velocity="2" />
  </joint>
  <link name="link6">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/hub.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="dark" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/housing.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="shell" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/halo.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="accent" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/cap.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="dark" />
    </visual>
  </link>
  <joint name="joint7" type="revolute">
    <parent link="link6" />
    <child link="hand" />
    <origin xyz="0 0 0.090774" />
    <axis xyz="0 0 1" />
    <limit lower="-3.05" upper="3.05" effort="60" velocity="2" />
  </joint>
  <link name="hand">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/collar.obj" scale="0.6724 0.6724 0.6724" />
      </geometry>
      <material name="accent" />
    </visual>
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/palm.obj" scale="1 1 1" />
      </geometry>
      <material name="dark" />
    </visual>
  </link>
  <joint name="left_finger_joint" type="prismatic">
    <parent link="hand" />
    <child link="left_finger" />
    <origin xyz="0 0 0.058" />
    <axis xyz="0 1 0" />
    <limit lower="0" upper="0.03" effort="40" velocity="0.1" />
  </joint>
  <link name="left_finger">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 0" />
      <geometry>
        <mesh filename="arm7/finger.obj" scale="1 1 1" />
      </geometry>
      <material name="steel" />
    </visual>
  </link>
  <joint name="right_finger_joint" type="prismatic">
    <parent link="hand" />
    <child link="right_finger" />
    <origin xyz="0 0 0.058" />
    <axis xyz="0 -1 0" />
    <limit lower="0" upper="0.03" effort="40" velocity="0.1" />
    <mimic joint="left_finger_joint" />
  </joint>
  <link name="right_finger">
    <visual>
      <origin xyz="0 0 0" rpy="0 0 3.141592653589793" />
      <geometry>
        <mesh filename="arm7/finger.obj" scale="1 1 1" />
      </geometry>
      <material name="steel" />
    </visual>
  </link>
  <joint name="tool_joint" type="fixed">
    <parent link="hand" />
    <child link="tool" />
    <origin xyz="0 0 0.104" />
  </joint>
  <link name="tool" />
</robot>
