<!-- A branched figure in a plane. Its root is a free point, so the whole figure can travel. -->
<root name="hips" x="0" y="0.98" type="free">
  <joint name="waist" x="0" y="1.2" min="-0.5" max="0.5">
    <joint name="chest" x="0" y="1.44" min="-0.4" max="0.4">
      <joint name="neck" x="0" y="1.56" min="-0.5" max="0.5">
        <joint name="head" x="0" y="1.78" min="-0.5" max="0.5"/>
      </joint>
      <joint name="left_collar" x="0.18" y="1.46" min="-0.15" max="0.35">
        <joint name="left_arm" x="0.39" y="1.25" min="-0.9" max="2.5">
          <joint name="left_forearm" x="0.65" y="1.18" min="-0.5" max="2">
            <joint name="left_hand" x="0.78" y="1.17" min="-0.6" max="0.6"/>
          </joint>
        </joint>
      </joint>
      <joint name="right_collar" x="-0.18" y="1.46" min="-0.35" max="0.15">
        <joint name="right_arm" x="-0.39" y="1.25" min="-2.5" max="0.9">
          <joint name="right_forearm" x="-0.65" y="1.18" min="-2" max="0.5">
            <joint name="right_hand" x="-0.78" y="1.17" min="-0.6" max="0.6"/>
          </joint>
        </joint>
      </joint>
    </joint>
  </joint>
  <joint name="left_hip" x="0.11" y="0.92" type="fixed">
    <joint name="left_thigh" x="0.2" y="0.5" min="-0.6" max="1.9">
      <joint name="left_shin" x="0.2" y="0.07" min="-2.3" max="0.05">
        <joint name="left_foot" x="0.34" y="0" min="-1" max="1"/>
      </joint>
    </joint>
  </joint>
  <joint name="right_hip" x="-0.11" y="0.92" type="fixed">
    <joint name="right_thigh" x="-0.2" y="0.5" min="-1.9" max="0.6">
      <joint name="right_shin" x="-0.2" y="0.07" min="-0.05" max="2.3">
        <joint name="right_foot" x="-0.34" y="0" min="-1" max="1"/>
      </joint>
    </joint>
  </joint>
</root>
