<ServerManagerConfiguration>
  <ProxyGroup name="kineflow_emitters">
    <Proxy name="KineflowEmitterBase" class="vtkKineflowEmitter">
      <InputProperty name="Input" is_internal="1" panel_visibility="never"/>
      <IntVectorProperty name="Count" command="SetCount" number_of_elements="1" default_values="10000">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>How many particles one release has.</Documentation>
      </IntVectorProperty>
    </Proxy>

    <Proxy name="KineflowSphereEmitter" label="Sphere" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="1"
                         panel_visibility="never"/>
      <DoubleVectorProperty name="Center" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>The sphere's centre.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Radius" command="SetRadius" number_of_elements="1" default_values="1">
        <Documentation>The sphere's radius.</Documentation>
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
    </Proxy>

    <Proxy name="KineflowBoxEmitter" label="Box" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="2"
                         panel_visibility="never"/>
      <DoubleVectorProperty name="Position" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>The box's first corner.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Rotation" command="SetSecond" number_of_elements="3" default_values="0 0 0">
        <Documentation>Degrees about x, y and z.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Length" command="SetThird" number_of_elements="3" default_values="1 1 1">
        <Documentation>The box's sides.</Documentation>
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
    </Proxy>

    <Proxy name="KineflowLineEmitter" label="Line" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="3"
                         panel_visibility="never"/>
      <DoubleVectorProperty name="Point1" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>One end.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Point2" command="SetSecond" number_of_elements="3" default_values="1 0 0">
        <Documentation>The other end.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Line" panel_widget="InteractiveLine">
        <Property function="Point1WorldPosition" name="Point1"/>
        <Property function="Point2WorldPosition" name="Point2"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
    </Proxy>

    <Proxy name="KineflowPlaneEmitter" label="Plane" class="vtkKineflowEmitter"
           base_proxygroup="kineflow_emitters" base_proxyname="KineflowEmitterBase">
      <IntVectorProperty name="Shape" command="SetShape" number_of_elements="1" default_values="4"
                         panel_visibility="never"/>
      <DoubleVectorProperty name="Origin" command="SetFirst" number_of_elements="3" default_values="0 0 0">
        <Documentation>The square's centre.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Normal" command="SetSecond" number_of_elements="3" default_values="1 0 0">
        <Documentation>The square's normal.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Size" command="SetSize" number_of_elements="1" default_values="1">
        <Documentation>The square's side.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Plane" panel_widget="InteractivePlane">
        <Property function="Origin" name="Origin"/>
        <Property function="Normal" name="Normal"/>
        <Property function="Input" name="Input"/>
      </PropertyGroup>
      <Hints>
        <ProxyList>
          <Link name="Input" with_property="Input"/>
        </ProxyList>
      </Hints>
    </Proxy>

    <Proxy name="KineflowNoEmitter" label="None" class="vtkKineflowEmitter"/>
  </ProxyGroup>
</ServerManagerConfiguration>
