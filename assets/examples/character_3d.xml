<!-- A branched figure in space, facing +Z: balls at the spine, shoulders and hips, and hinges at the elbows and knees. -->
<root name="hips" x="0" y="0.98" z="0" type="free">
  <joint name="waist" x="0" y="1.2" z="0" type="ball" min="-0.5 -0.5 -0.5" max="0.5 0.5 0.5">
    <joint name="chest" x="0" y="1.44" z="0" type="ball" min="-0.4 -0.4 -0.4" max="0.4 0.4 0.4">
      <joint name="neck" x="0" y="1.56" z="0" axis="1 0 0" min="-0.5" max="0.5">
        <joint name="head" x="0" y="1.78" z="0.02" min="-0.5" max="0.5"/>
      </joint>
      <joint name="left_collar" x="0.18" y="1.46" z="0" min="-0.15" max="0.35">
        <joint name="left_arm" x="0.39" y="1.25" z="-0.03" type="ball">
          <joint name="left_forearm" x="0.57" y="1.07" z="0.07" axis="-1 -1 0" min="-0.35" max="2.1">
            <joint name="left_hand" x="0.65" y="0.99" z="0.13" min="-0.6" max="0.6"/>
          </joint>
        </joint>
      </joint>
      <joint name="right_collar" x="-0.18" y="1.46" z="0" min="-0.35" max="0.15">
        <joint name="right_arm" x="-0.39" y="1.25" z="-0.03" type="ball">
          <joint name="right_forearm" x="-0.57" y="1.07" z="0.07" axis="-1 1 0" min="-0.35" max="2.1">
            <joint name="right_hand" x="-0.65" y="0.99" z="0.13" min="-0.6" max="0.6"/>
          </joint>
        </joint>
      </joint>
    </joint>
  </joint>
  <joint name="left_hip" x="0.11" y="0.92" z="0" type="fixed">
    <joint name="left_thigh" x="0.14" y="0.5" z="0.05" type="ball" min="-2.1 -0.8 -1" max="0.8 0.8 1">
      <joint name="left_shin" x="0.16" y="0.07" z="0" axis="1 0 0" min="-0.2" max="2.3">
        <joint name="left_foot" x="0.18" y="0" z="0.17" axis="1 0 0" min="-1" max="1"/>
      </joint>
    </joint>
  </joint>
  <joint name="right_hip" x="-0.11" y="0.92" z="0" type="fixed">
    <joint name="right_thigh" x="-0.14" y="0.5" z="0.05" type="ball" min="-2.1 -0.8 -1" max="0.8 0.8 1">
      <joint name="right_shin" x="-0.16" y="0.07" z="0" axis="1 0 0" min="-0.2" max="2.3">
        <joint name="right_foot" x="-0.18" y="0" z="0.17" axis="1 0 0" min="-1" max="1"/>
      </joint>
    </joint>
  </joint>
</root>
