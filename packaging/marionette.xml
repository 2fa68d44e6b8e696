<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-marionette">
    <comment>Marionette document</comment>
    <sub-class-of type="application/json"/>
    <icon name="marionette"/>
    <glob pattern="*.marionette"/>
  </mime-type>
  <mime-type type="application/x-vrm">
    <comment>VRM avatar or animation</comment>
    <sub-class-of type="model/gltf-binary"/>
    <glob pattern="*.vrm"/>
    <glob pattern="*.vrma"/>
  </mime-type>
</mime-info>
