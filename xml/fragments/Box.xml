      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="2"
                         panel_visibility="never">
        <Documentation>The number of this shape in Bursts.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Position" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>The coordinates of the box's first corner.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Rotation" command="SetSecond" number_of_elements="3" default_values="0 0 0">
        <Documentation>Degrees about x, y and z through that corner, applied in the order y, x,
          z.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Length" command="SetThird" number_of_elements="3" default_values="1 1 1">
        <Documentation>The box's sides, in the mesh's units.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Box" panel_widget="InteractiveBox">
        <Property function="Position" name="Position"/>
        <Property function="Rotation" name="Rotation"/>
        <Property function="Scale" name="Length"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
