<!-- Six links in space. Only the first hinge lies along an axis of the world. -->
<root name="turret" x1="0" y1="0" z1="0" x2="0" y2="0.3" z2="0" axis="0 1 0">
  <joint name="boom" x="0.1" y="0.72" z="0.04" axis="0.25 0.1 1" min="-1.3" max="1.3">
    <joint name="jib" x="0.36" y="1.02" z="0" axis="-0.5 0.4 1" min="-1.8" max="1.8">
      <joint name="forearm" x="0.68" y="1.12" z="0.1" axis="0.2 1 0.7" min="-2" max="2">
        <joint name="wrist" x="0.92" y="1.02" z="0.16" axis="0.1 -0.5 1" min="-2" max="2">
          <joint name="tip" x="1.06" y="0.84" z="0.16" axis="1 0.7 0.8" min="-2" max="2"/>
        </joint>
      </joint>
    </joint>
  </joint>
</root>
