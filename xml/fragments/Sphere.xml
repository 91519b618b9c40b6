      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="1"
                         panel_visibility="never">
        <Documentation>The number of this shape in Bursts.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Center" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>The coordinates of the sphere's centre.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Radius" command="SetRadius" number_of_elements="1" default_values="1">
        <Documentation>The sphere's radius, in the mesh's units.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Sphere" panel_widget="InteractiveSphere">
        <Property function="Center" name="Center"/>
        <Property function="Radius" name="Radius"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
