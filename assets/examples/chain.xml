<!-- Six links in a plane. Each starts where its parent ends, with a hinge about Z. Limits are in radians. -->
<root name="base" x1="0" y1="0" x2="0" y2="0.36" min="-1.5" max="1.5">
  <joint name="link_2" x="0.06" y="0.7" min="-1.8" max="2.1">
    <joint name="link_3" x="0.21" y="0.98" min="-1.6" max="2.2">
      <joint name="link_4" x="0.44" y="1.17" min="-1.5" max="2.3">
        <joint name="link_5" x="0.7" y="1.23" min="-1.5" max="2.3">
          <joint name="tip" x="0.93" y="1.17" min="-1.5" max="2.3"/>
        </joint>
      </joint>
    </joint>
  </joint>
</root>
